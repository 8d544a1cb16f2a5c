"""Blackjack in words."""

from collections.abc import Iterable, Sequence

from msgspec.structs import asdict

from noripan import blackjack
from noripan.blackjack import Action, Game, Rules, View
from noripan.blackjack.notation import title
from noripan.core.steps import Step
from noripan.locale import N_, _, ngettext
from noripan.match.kinds.blackjack import GRADES_FROM
from noripan.match.kinds.judge import Decision, Review, Verdict
from noripan.match.saved import Saved
from noripan.match.setup import Seat
from noripan.present.blackjack import board, edge, news, reasons
from noripan.present.blackjack.scene import BlackjackScene
from noripan.present.hints import FEW, Hint, HintLine, losses
from noripan.present.presenter import Edge, Moment, Presenter, Summary
from noripan.present.scenes import Frame
from noripan.present.sums import Sum

_TOPICS = {
    "surrender": N_("Early surrender"),
    "insurance": N_("Insurance"),
    "pairs": N_("Pairs"),
    "soft": N_("Soft hands"),
    "low": N_("Hard 11 or less"),
    "stiff": N_("Hard 12 to 16"),
    "high": N_("Hard 17 or more"),
}


class BlackjackPresenter(Presenter[Rules, Game, View, Action, BlackjackScene]):
    decimals = 3
    topics = _TOPICS

    def house_edge(self, rules: Rules, preset: str | None) -> Edge:
        return edge.house_edge(rules, preset)

    def tagline(self) -> str:
        return _("get nearer to 21 than the dealer")

    def scene(self, game: Game, seats: Sequence[Seat]) -> BlackjackScene:
        return board.table_scene(game, seats)

    def frames(
        self, steps: Sequence[Step[Game]], seats: Sequence[Seat]
    ) -> Iterable[Frame[BlackjackScene]]:
        return news.frames(steps, seats)

    def position_scene(self, view: View) -> BlackjackScene:
        return board.scene(view)

    def label_in(self, view: View, move: Action) -> str:
        return title(move, view.phase)

    def hint(self, view: View, *, most: int | None = FEW, including: Action | None = None) -> Hint:
        """Always every move, since a hand has few."""
        advice, outlook = blackjack.advise(view), blackjack.outlook(view)
        lost = losses(advice, GRADES_FROM[0])
        lines = [
            HintLine(
                move=each.move,
                label=title(each.move, view.phase),
                value=self.amount(each.value, signed=True),
                gives_up=f"-{self.amount(lost[each.move])}" if each.move in lost else "",
                why=reasons.why(view, outlook, each.move),
            )
            for each in advice
        ]
        return Hint(lines, _("Per bet"), reasons.notes(view, outlook, advice))

    def objection(self, verdict: Verdict[View, Action]) -> str:
        move, cost = title(verdict.played, verdict.position.phase), self.amount(verdict.cost)
        return _("Coach: “{move}” gives up {cost} of your bet on average.", move=move, cost=cost)

    def moment(self, decision: Decision[View, Action]) -> Moment:
        view = decision.verdict.position
        return Moment(
            _("Round {number}", number=decision.round),
            str(decision.round),
            _("{hand} vs {card}", hand=" ".join(view.hand.cards), card=view.upcard),
        )

    def summary(self, game: Saved, review: Review[View, Action]) -> Summary:
        parts = Sum.of(review, 2, signed=True)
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
