"""Yacht in words."""

from collections.abc import Iterable, Sequence

from msgspec.structs import asdict, replace

from noripan import yacht
from noripan.core.game import Advice
from noripan.core.steps import Step
from noripan.locale import N_, _
from noripan.match.kinds.judge import Decision, Review, Verdict
from noripan.match.kinds.yacht.goals import Goal, MostPoints, Situation, Target, Win
from noripan.match.saved import Saved
from noripan.match.setup import Seat
from noripan.present import words
from noripan.present.figures import Figures
from noripan.present.hints import FEW, Hint, HintLine, losses
from noripan.present.presenter import BoxRule, Moment, Presenter, Summary
from noripan.present.scenes import Frame
from noripan.present.sums import Sum
from noripan.present.yacht import board, boxes, figures, reasons
from noripan.present.yacht.scene import YachtScene
from noripan.yacht import Game, Move, Rules, Score
from noripan.yacht.boxes import TITLES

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

    def box_rules(self, rules: Rules) -> list[BoxRule]:
        return boxes.box_rules(rules)

    def tagline(self) -> str:
        return _("five dice, three rolls, thirteen boxes")

    def scene(self, game: Game, seats: Sequence[Seat]) -> YachtScene:
        return board.scene(game, seats)

    def frames(
        self, steps: Sequence[Step[Game]], seats: Sequence[Seat]
    ) -> Iterable[Frame[YachtScene]]:
        return board.frames(steps, seats)

    def slip_warning(self, game: Game, move: Move) -> str | None:
        return board.slip_warning(game.position, move)

    def position_scene(self, situation: Situation) -> YachtScene:
        return board.position_scene(situation.position)

    def move_label(self, move: Move) -> str:
        if isinstance(move, Score):
            return _("Score {box}", box=_(TITLES[move.box]))
        return _("Keep {dice}", dice=words.faces(move.dice)) if move.dice else _("Roll all five")

    def hint(
        self, situation: Situation, *, most: int | None = FEW, including: Move | None = None
    ) -> Hint:
        position, goal = situation.position, situation.goal
        advice = goal.advise(position)
        lost = losses(advice, goal.grades_from[0])
        leading = advice[:most]
        shown = [*leading, *(each for each in advice[len(leading) :] if each.move == including)]
        lines = [
            HintLine(
                move=str(each.move),
                label=self.move_label(each.move),
                value=self._value(each),
                gives_up=f"-{self._difference(goal, lost[each.move])}" if each.move in lost else "",
                why=_why(situation, each),
            )
            for each in shown
        ]
        return Hint(lines, _value_title(goal), _notes(advice))

    def objection(self, verdict: Verdict[Situation, Move]) -> str:
        move, cost = self.move_label(verdict.played), self.gap(verdict)
        if not isinstance(verdict.position.goal, MostPoints):
            return _("Coach: “{move}” takes {cost} off your chance.", move=move, cost=cost)
        return _("Coach: “{move}” gives up {cost} points on average.", move=move, cost=cost)

    def gap(self, verdict: Verdict[Situation, Move]) -> str:
        return self._difference(verdict.position.goal, verdict.gap)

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
        )

    def _value(self, advice: Advice[Move]) -> str:
        if not isinstance(advice, yacht.ChanceAdvice):
            return self.amount(advice.value)
        return f"{advice.value:.2%}" if advice.exact else f"~{advice.value:.1%}"

    def _difference(self, goal: Goal, amount: float) -> str:
        return self.amount(amount) if isinstance(goal, MostPoints) else f"{amount:.2%}"


def _value_title(goal: Goal) -> str:
    match goal:
        case Target(points=points):
            return _("Reach {points}", points=points)
        case Win():
            return _("Win chance")
    return _("To come")


def _why(situation: Situation, advice: Advice[Move]) -> str:
    why = reasons.why(situation, advice.move)
    if not isinstance(advice, yacht.ChanceAdvice):
        return why
    return _("{why} · {points:.1f} points to come", why=why, points=advice.points)


def _notes(advice: Sequence[Advice[Move]]) -> list[str]:
    is_estimate = isinstance(advice[0], yacht.ChanceAdvice) and not advice[0].exact
    return [_("~ marks an estimate. The last turns are exact.")] if is_estimate else []
