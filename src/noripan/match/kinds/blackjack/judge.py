"""Judges blackjack decisions against basic strategy."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from random import Random

from msgspec import Struct, json

from noripan.blackjack import Action, Bet, Game, Hand, Phase, Rules, View, coach, play
from noripan.blackjack.chart import row_of
from noripan.blackjack.engine.cards import VALUES
from noripan.blackjack.engine.moves import (
    HAND_ACTIONS,
    INSURANCE_ACTIONS,
    SURRENDER_ACTIONS,
    read_token,
)
from noripan.blackjack.engine.shoe import full_shoe, without
from noripan.core.errors import IllegalMove, ImpossiblePosition
from noripan.core.game import Advice
from noripan.core.steps import Step
from noripan.locale import _
from noripan.match.kinds.blackjack import GRADES_FROM
from noripan.match.kinds.judge import Decision, Grade, Judge, Review, Verdict, grade_of

_WORTH_NAMING = 0.01
"""From this lead in this shoe, a move is named as the best in place of basic strategy's."""

_SHARE_OF_OFFERS_PASSED = 0.5
_STIFF_TOTALS = range(12, 17)
_DECISIONS = {
    Phase.SURRENDER: SURRENDER_ACTIONS,
    Phase.INSURANCE: INSURANCE_ACTIONS,
    Phase.PLAYING: HAND_ACTIONS,
}


class _Stored(Struct):
    phase: Phase
    hands: tuple[Hand, ...]
    active: int
    upcard: str
    actions: tuple[Action, ...]

    @property
    def is_a_decision(self) -> bool:
        hand = self.hands[self.active]
        is_open = len(hand.cards) >= 2 and not hand.is_bust
        return is_open and set() < set(self.actions) <= set(_DECISIONS.get(self.phase, ()))


class _Tally:
    """One seat's review, round by round."""

    def __init__(self) -> None:
        self.unsettled: list[tuple[Verdict[View, Action], bool]] = []
        """This round's moves, and whether a bot made each."""
        self._decisions: list[Decision[View, Action]] = []
        self._result, self._bot_cost, self._rounds = 0.0, 0.0, 0

    def settle(self, number: int, net: Fraction) -> None:
        self._result += float(net)
        self._rounds += 1
        for verdict, by_bot in self.unsettled:
            if by_bot:
                self._bot_cost += verdict.cost
            else:
                self._decisions.append(Decision(verdict, number, self._result))
        self.unsettled.clear()

    def review(self, seat: int, expected_per_round: float) -> Review[View, Action]:
        expected = self._rounds * expected_per_round
        cost = sum(decision.verdict.cost for decision in self._decisions)
        luck = self._result - expected + cost + self._bot_cost
        return Review(
            seat, self._result, expected, luck, cost, self._decisions, self._rounds, self._bot_cost
        )


class BlackjackJudge(Judge[Rules, Game, View, Action]):
    def prepare(self, rules: Rules) -> None:
        coach.prepare(rules)

    def read_token(self, token: str) -> Action:
        move = read_token(token)
        if not isinstance(move, Action):
            raise IllegalMove(_("That move is not open to you here."))
        return move

    def advise(self, view: View) -> list[Advice[Action]]:
        return coach.advise(view)

    def position_of(self, game: Game) -> View | None:
        view = game.view()
        return view if view.phase in _DECISIONS else None

    def assess(self, view: View, move: Action) -> Verdict[View, Action]:
        """A move costs what basic strategy's beats it by, in this shoe. Better ones are free."""
        if move not in view.actions:
            raise IllegalMove(_("That move is not open to you here."))
        advice = coach.advise(view)
        values = {each.move: each.value for each in advice}
        basic = coach.basic_move(view)
        cost = max(values[basic] - values[move], 0.0)
        grade = grade_of(cost, GRADES_FROM)
        best = move if grade is Grade.BEST else basic
        if advice[0].value - values[best] >= _WORTH_NAMING:
            best = advice[0].move
        return Verdict(view, move, best, values[best] - values[move], cost, grade, _topic(view))

    def review(
        self,
        rules: Rules,
        steps: Iterable[Step[Game]],
        seats: Sequence[int],
        *,
        costs_only: bool = False,
    ) -> list[Review[View, Action]]:
        """Covers the settled rounds."""
        tallies = {seat: _Tally() for seat in seats}
        for step in steps:
            before, after = step.before, step.after
            view = self.position_of(before) if step.move is not None else None
            if view and view.seat in tallies:
                if costs_only and step.move is coach.basic_move(view):
                    verdict = Verdict(view, step.move, step.move, 0, 0, Grade.BEST, _topic(view))
                else:
                    verdict = self.assess(view, step.move)
                tallies[view.seat].unsettled.append((verdict, step.by_bot))
            if after.rounds > before.rounds:
                for player in after.round.players:
                    if player.seat in tallies and player.net is not None:
                        tallies[player.seat].settle(after.rounds, player.net)
        per_round = coach.expected_return(rules)
        return [tally.review(seat, per_round) for seat, tally in tallies.items()]

    def lesson(self, view: View) -> str:
        if view.phase is Phase.INSURANCE:
            return "insurance"
        hand = f"{view.hand.total}"
        if view.phase is Phase.SURRENDER:
            hand = row_of(view.hand)
        elif view.rules.charlie:
            hand += f"/{len(view.hand.cards)}"
        return f"{_topic(view)} {hand} {VALUES[view.upcard]} {' '.join(view.actions)}"

    def to_text(self, view: View) -> str:
        stored = _Stored(view.phase, view.hands, view.active, view.upcard, view.actions)
        return json.encode(stored).decode()

    def from_text(self, rules: Rules, text: str) -> View:
        """The position off a full shoe, since a drill cannot ask anyone to recall the count."""
        stored = json.decode(text, type=_Stored)
        if not stored.is_a_decision:  # it may come from an imported file
            raise ImpossiblePosition(_("There is nothing to decide just now."))
        cards = [stored.upcard, *(card for hand in stored.hands for card in hand.cards)]
        return View(
            rules=rules,
            phase=stored.phase,
            hands=stored.hands,
            active=stored.active,
            dealer=Hand((stored.upcard,)),
            unseen=without(rules, full_shoe(rules), cards),
            actions=stored.actions,
            hole_is_down=rules.dealer_peeks,
        )

    def fresh_position(self, rules: Rules, random: Random) -> View:
        """An early decision, leaving out the high hard totals and the low ones that just draw."""
        while True:
            table = play(rules, seed=random.getrandbits(64))
            if table.view.phase is Phase.BETTING:
                table.play(Bet(rules.min_bet))
            if table.view.phase is Phase.SURRENDER and random.random() < _SHARE_OF_OFFERS_PASSED:
                table.play(Action.DECLINE)
            # Under Charlie the number of cards matters, so longer hands need practice too.
            for _hit in range(random.randrange(rules.charlie - 1) if rules.charlie else 0):
                if Action.HIT in table.view.actions:
                    table.play(Action.HIT)
            if _is_worth_asking(view := table.view):
                return self.from_text(rules, self.to_text(view))


def _is_worth_asking(view: View) -> bool:
    if view.phase is not Phase.PLAYING:
        return view.phase is Phase.SURRENDER
    topic = _topic(view)
    return topic != "high" and (topic != "low" or coach.basic_move(view) is not Action.HIT)


def _topic(view: View) -> str:
    if view.phase is not Phase.PLAYING:
        return view.phase.value
    if Action.SPLIT in view.actions:
        return "pairs"
    if view.hand.is_soft:
        return "soft"
    if view.hand.total in _STIFF_TOTALS:
        return "stiff"
    return "low" if view.hand.total < _STIFF_TOTALS.start else "high"
