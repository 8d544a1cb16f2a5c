"""Yacht in words."""

from collections.abc import Iterable, Sequence
from typing import Self

from msgspec.structs import asdict, replace

from noripan.core.game import Advice
from noripan.core.steps import Step
from noripan.locale import N_, _
from noripan.match.kinds.judge import Decision, Review, Verdict
from noripan.match.kinds.yacht.goals import Situation
from noripan.match.saved import Saved
from noripan.match.setup import Seat, Setup
from noripan.present import words
from noripan.present.chances import how_often
from noripan.present.figures import Figures
from noripan.present.hints import FEW, Hint
from noripan.present.presenter import BoxRule, Moment, Presenter, Summary
from noripan.present.scenes import Frame
from noripan.present.study.sums import Sum
from noripan.present.yacht import board, boxes, coaching, figures, reasons
from noripan.present.yacht.scene import YachtScene
from noripan.yacht import Game, Move, Rules

_TOPICS = {
    "alike": N_("Collecting dice of one face"),
    "two-pairs": N_("Holding two pairs"),
    "straights": N_("Going for a straight"),
    "poor-rolls": N_("Starting over from a poor roll"),
    "stopping": N_("Knowing when to stop rolling"),
    "boxes": N_("Choosing a box"),
    "sacrifices": N_("Choosing where to take a zero"),
}


class YachtPresenter(Presenter[Rules, Game, Situation, Move, YachtScene]):
    decimals = 2
    topics = _TOPICS

    def __init__(self, target: int | None = None) -> None:
        self._target = target

    def of(self, setup: Setup) -> Self:
        return type(self)(setup.habits.target)

    def box_rules(self, rules: Rules) -> list[BoxRule]:
        return boxes.box_rules(rules)

    def tagline(self) -> str:
        return _("five dice, three rolls, thirteen boxes")

    def scene(self, game: Game, seats: Sequence[Seat]) -> YachtScene:
        return board.scene(game, seats, self._target)

    def frames(
        self, steps: Sequence[Step[Game]], seats: Sequence[Seat]
    ) -> Iterable[Frame[YachtScene]]:
        return board.frames(steps, seats, self._target)

    def slip_warning(self, game: Game, move: Move) -> str | None:
        return board.slip_warning(game.position, move)

    def position_scene(self, situation: Situation, seats: Sequence[Seat]) -> YachtScene:
        return board.position_scene(situation, seats)

    def label_in(self, situation: Situation, move: Move) -> str:
        return reasons.move_label(move, situation.rules)

    def hint(
        self, situation: Situation, *, most: int | None = FEW, including: Move | None = None
    ) -> Hint:
        return coaching.hint(situation, most, including)

    def objection(self, verdict: Verdict[Situation, Move]) -> str:
        return coaching.objection(verdict)

    def gap(self, verdict: Verdict[Situation, Move]) -> str:
        return coaching.gap_figure(verdict.gap, by_chance=verdict.by_chance, exact=verdict.exact)

    def gap_in_words(self, verdict: Verdict[Situation, Move]) -> str:
        gap = self.gap(verdict)
        return gap if verdict.by_chance else _("{gap} points", gap=gap)

    def advice_figures(self, situation: Situation, advice: Sequence[Advice[Move]]) -> Figures:
        return figures.advice(advice)

    def moment(self, decision: Decision[Situation, Move]) -> Moment:
        position = decision.verdict.position.position
        roll = position.rules.rolls - position.rerolls
        return Moment(
            _("Turn {turn}, roll {roll}", turn=decision.round, roll=roll),
            f"{decision.round}.{roll}",
            words.faces(sorted(position.dice)),
        )

    def summary(self, game: Saved, review: Review[Situation, Move]) -> Summary:
        parts = Sum.of(review, 1)
        if game.finished:
            parts = replace(parts, result=parts.result.removesuffix(".0"))
            sentence = _(
                "Perfect play averages {expected}, your dice were worth {luck}, "
                "your choices cost {cost}: {result}.",
                **asdict(parts),
            )
        else:
            sentence = _(
                "Perfect play averages {expected}. So far your dice were worth {luck} "
                "and your choices cost {cost}: you are on course for {result}.",
                **asdict(parts),
            )
        return Summary(
            parts.with_bots_part(sentence),
            parts.tiles(),
            _("Expected final score"),
            review.expected,
            "" if review.rarity is None else _rarity(round(review.result), review.rarity),
        )


def _rarity(score: int, share: float) -> str:
    if share > 1 / 2:
        often = how_often(1 - share, exact=False)
        return _("Perfect play scores under {score} {often}.", score=score, often=often)
    often = how_often(share, exact=False)
    return _("Perfect play scores {score} or more {often}.", score=score, often=often)
