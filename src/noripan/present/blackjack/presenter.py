"""Blackjack in words."""

from collections.abc import Iterable, Sequence
from typing import Self

from msgspec.structs import asdict, replace

from noripan.blackjack import Action, Bet, Game, Move, Phase, Rules, View
from noripan.blackjack.notation import title
from noripan.core.steps import Step
from noripan.locale import N_, _, ngettext
from noripan.match.kinds.blackjack.trainer import CountedView, Trainer
from noripan.match.kinds.judge import Decision, Review, Verdict
from noripan.match.saved import Saved
from noripan.match.setup import Seat, Setup
from noripan.present.blackjack import coaching, edge
from noripan.present.blackjack.counting import labels, trainer
from noripan.present.blackjack.table import board, news
from noripan.present.blackjack.table.scene import BlackjackScene
from noripan.present.hints import FEW, Hint
from noripan.present.presenter import Edge, Moment, Presenter, Summary
from noripan.present.scenes import Frame
from noripan.present.study.sums import Sum

_LARGE_SUM = 500
"""From here on, decimals say nothing and would not fit a phone's tile."""
_TOPICS = {
    "surrender": N_("Early surrender"),
    "insurance": N_("Insurance"),
    "pairs": N_("Pairs"),
    "soft": N_("Soft hands"),
    "low": N_("Hard 11 or less"),
    "stiff": N_("Hard 12 to 16"),
    "high": N_("Hard 17 or more"),
}
_DRILL_TOPICS = {"hard": N_("Hard hands"), "soft": N_("Soft hands"), "pairs": N_("Pairs")}


class BlackjackPresenter(Presenter[Rules, Game, View, Move, BlackjackScene]):
    decimals = 3
    topics = _TOPICS
    drill_topics = _DRILL_TOPICS
    skills = labels.SKILL_TITLES

    def __init__(self, trained_by: Trainer | None = None) -> None:
        self._trainer = trained_by

    def of(self, setup: Setup) -> Self:
        return type(self)(Trainer.of(setup))

    def house_edge(self, rules: Rules, preset: str | None) -> Edge:
        return edge.house_edge(rules, preset)

    def tagline(self) -> str:
        return _("get nearer to 21 than the dealer")

    def scene(self, game: Game, seats: Sequence[Seat]) -> BlackjackScene:
        return self._with_trainer(board.table_scene(game, seats), game, seats)

    def frames(
        self, steps: Sequence[Step[Game]], seats: Sequence[Seat]
    ) -> Iterable[Frame[BlackjackScene]]:
        for step, frame in zip(steps, news.frames(steps, seats), strict=True):
            yield replace(frame, scene=self._with_trainer(frame.scene, step.after, seats))

    def _with_trainer(
        self, scene: BlackjackScene, game: Game, seats: Sequence[Seat]
    ) -> BlackjackScene:
        return trainer.at_the_table(scene, game, seats, self._trainer) if self._trainer else scene

    def position_scene(self, view: View, seats: Sequence[Seat]) -> BlackjackScene:
        return board.scene(view)

    def label_in(self, view: View, move: Move) -> str:
        if isinstance(move, Bet):
            return trainer.bet_label(move)
        return title(Action(str(move)), view.phase)

    def hint(self, view: View, *, most: int | None = FEW, including: Move | None = None) -> Hint:
        if not isinstance(view, CountedView):
            return coaching.hint(view, including)
        if view.phase is Phase.BETTING:
            return trainer.bet_hint(view, including)
        return trainer.play_hint(view, coaching.hint(view, including))

    def objection(self, verdict: Verdict[View, Move]) -> str:
        if by_the_count := trainer.objection(verdict):
            return by_the_count
        return coaching.objection(verdict.position, Action(str(verdict.played)), verdict.cost)

    def gap_in_words(self, verdict: Verdict[View, Move]) -> str:
        return coaching.amount_in_words(verdict.gap, verdict.position.rules)

    def moment(self, decision: Decision[View, Move]) -> Moment:
        view = decision.verdict.position
        parts = []
        if view.phase is not Phase.BETTING:
            parts.append(_("{hand} vs {card}", hand=" ".join(view.hand.cards), card=view.upcard))
        if isinstance(view, CountedView):
            parts.append(_("count {count}", count=labels.signed(view.count)))
        when = _("Round {number}", number=decision.round)
        return Moment(when, str(decision.round), ", ".join(parts))

    def skills_title(self, system: str) -> str:
        return _("Counting · {system}", system=labels.SYSTEM_TITLES.get(system, system))

    def summary(self, game: Saved, review: Review[View, Move]) -> Summary:
        is_large = max(abs(review.result), review.cost) >= _LARGE_SUM
        parts = Sum.of(review, 0 if is_large else 2, signed=True)
        sentence = ngettext(
            "Over {count} round, in opening bets: best play averages {expected}, your cards were "
            "worth {luck}, your choices cost {cost}: {result}.",
            "Over {count} rounds, in opening bets: best play averages {expected}, your cards were "
            "worth {luck}, your choices cost {cost}: {result}.",
            review.rounds,
            **asdict(parts),
        )
        return Summary(
            parts.with_bots_part(sentence), parts.tiles(), _("Winnings, in opening bets"), 0
        )
