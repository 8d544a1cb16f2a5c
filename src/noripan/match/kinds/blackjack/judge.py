"""Judges blackjack decisions against basic strategy, or against a counter's indices and ramp."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from random import Random

from msgspec import Struct, json

from noripan.blackjack import (
    Action,
    Bet,
    Game,
    Hand,
    Move,
    Phase,
    Rules,
    Standing,
    View,
    coach,
    play,
)
from noripan.blackjack.chart import row_of
from noripan.blackjack.counting import load_system
from noripan.blackjack.engine.cards import VALUES
from noripan.blackjack.engine.moves import (
    HAND_ACTIONS,
    INSURANCE_ACTIONS,
    SURRENDER_ACTIONS,
    read_token,
)
from noripan.blackjack.engine.shoe import full_shoe, without
from noripan.blackjack.engine.view import newcomer
from noripan.core.errors import IllegalMove, ImpossiblePosition
from noripan.core.game import Advice
from noripan.core.steps import Step
from noripan.locale import _
from noripan.match.kinds.blackjack import COUNTED_LESSON, GRADES_FROM
from noripan.match.kinds.blackjack.trainer import CountedView, Trainer, before_the_bet
from noripan.match.kinds.judge import Decision, Detail, Grade, Judge, Review, Verdict, grade_of

_WORTH_NAMING = 0.01
"""From this lead in this shoe, a move is named as the best in place of basic strategy's."""

_BET_GRADES_FROM = (0, 0, 2, 4)
"""A bet that is this many times too large or too small."""
_KINDS_OF_ROW = {"H": "hard", "S": "soft", "P": "pairs"}
_BETS_IN_A_DRILL = 100
"""Chips enough for any move."""
_SHARE_OF_OFFERS_PASSED = 0.5
_STIFF_TOTALS = range(12, 17)
_DECISIONS = {
    Phase.SURRENDER: SURRENDER_ACTIONS,
    Phase.INSURANCE: INSURANCE_ACTIONS,
    Phase.PLAYING: HAND_ACTIONS,
}


class _Stored(Struct, omit_defaults=True):
    phase: Phase
    hands: tuple[Hand, ...]
    active: int
    upcard: str
    actions: tuple[Action, ...]
    system: str | None = None
    count: int = 0

    @property
    def is_a_decision(self) -> bool:
        hand = self.hands[self.active]
        is_open = len(hand.cards) >= 2 and not hand.is_bust
        return is_open and set() < set(self.actions) <= set(_DECISIONS.get(self.phase, ()))


class _Tally:
    """One seat's review, round by round."""

    def __init__(self) -> None:
        self.unsettled: list[tuple[Verdict[View, Move], bool]] = []
        """This round's moves, and whether a bot made each."""
        self._decisions: list[Decision[View, Move]] = []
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

    def review(self, seat: int, expected_per_round: float) -> Review[View, Move]:
        expected = self._rounds * expected_per_round
        cost = sum(decision.verdict.cost for decision in self._decisions)
        luck = self._result - expected + cost + self._bot_cost
        return Review(
            seat, self._result, expected, luck, cost, self._decisions, self._rounds, self._bot_cost
        )


class BlackjackJudge(Judge[Rules, Game, View, Move]):
    def __init__(self, trainer: Trainer | None = None) -> None:
        self._trainer = trainer

    def prepare(self, rules: Rules) -> None:
        coach.prepare(rules)
        if self._trainer:
            self._trainer.chart(rules)

    def read_token(self, token: str) -> Action:
        move = read_token(token)
        if not isinstance(move, Action):
            raise IllegalMove(_("That move is not open to you here."))
        return move

    def advise(self, view: View) -> list[Advice[Move]]:
        return [Advice(each.move, each.value) for each in coach.advise(view)]

    def position_of(self, game: Game) -> View | None:
        trainer = self._trainer
        if game.phase in _DECISIONS:
            return trainer.counted(game.view()) if trainer else game.view()
        if trainer and trainer.grades_bets and game.waiting:
            return trainer.counted(before_the_bet(game))
        return None

    def assess(self, view: View, move: Move) -> Verdict[View, Move]:
        """A move costs what basic strategy's beats it by, in this shoe. Better ones are free."""
        if isinstance(view, CountedView) and view.phase is Phase.BETTING:
            return _against_the_ramp(view, move)
        if not isinstance(move, Action) or move not in view.actions:
            raise IllegalMove(_("That move is not open to you here."))
        if isinstance(view, CountedView):
            return _against_the_indices(view, move)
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
        detail: Detail = Detail.ALL,
    ) -> list[Review[View, Move]]:
        """Covers the settled rounds."""
        tallies = {seat: _Tally() for seat in seats}
        for step in steps:
            before, after = step.before, step.after
            view = self.position_of(before) if step.move is not None else None
            if view and view.phase is Phase.BETTING:
                is_own_bet = isinstance(step.move, Bet) and not step.by_bot
                view = view if is_own_bet and detail >= Detail.GRADES else None
            if view and view.seat in tallies:
                if detail < Detail.ALL and _is_by_the_book(view, step.move):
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
        plain = self._plain_lesson(view)
        if counted := _index_lesson(view):
            return f"{COUNTED_LESSON} {counted.trainer.system.name} {plain}: {counted.by_the_count}"
        return plain

    def is_drilled(self, lesson: str, topic: str | None) -> bool:
        kind, _space, rest = lesson.partition(" ")
        if kind == COUNTED_LESSON:
            return False
        if kind == Phase.SURRENDER:
            kind = _KINDS_OF_ROW.get(rest[:1], kind)
        return topic in (None, "hard" if kind in ("low", "stiff", "high") else kind)

    def _plain_lesson(self, view: View) -> str:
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
        if counted := _index_lesson(view):
            stored.system, stored.count = counted.trainer.system.name, counted.count
        return json.encode(stored).decode()

    def from_text(self, rules: Rules, text: str) -> View:
        """The position off a full shoe, with the count if the move turns on it."""
        stored = json.decode(text, type=_Stored)
        if not stored.is_a_decision:  # it may come from an imported file
            raise ImpossiblePosition(_("There is nothing to decide just now."))
        cards = [stored.upcard, *(card for hand in stored.hands for card in hand.cards)]
        bet = newcomer(rules).bet
        view = View(
            rules=rules,
            phase=stored.phase,
            hands=stored.hands,
            active=stored.active,
            dealer=Hand((stored.upcard,)),
            unseen=without(rules, full_shoe(rules), cards),
            actions=stored.actions,
            hole_is_down=rules.dealer_peeks,
            standing=Standing(Fraction(_BETS_IN_A_DRILL * bet), bet),
        )
        if stored.system is None:
            return view
        system = load_system(stored.system)
        system.start(rules)  # which refuses an infinite deck
        return Trainer(system).counted(view, stored.count)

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


def _index_lesson(view: View) -> CountedView | None:
    """A counter's other mistakes are those of basic strategy, and are practised as such."""
    if isinstance(view, CountedView) and (counted := view.with_all_indices).turns_on_the_count:
        return counted
    return None


def _is_by_the_book(view: View, move: Move) -> bool:
    if isinstance(view, CountedView):
        return view.phase is not Phase.BETTING and move in view.right_moves
    return move is coach.basic_move(view)


def _against_the_indices(view: CountedView, move: Action) -> Verdict[View, Move]:
    """A missed index is a slip however little it costs, even if these very cards forgive it."""
    if move in view.right_moves:
        return Verdict(view, move, move, 0.0, 0.0, Grade.BEST, _topic(view))
    values = {each.move: each.value for each in coach.advise(view)}
    cost = max(values[view.by_the_count] - values[move], 0.0)
    grade = grade_of(cost, GRADES_FROM)
    by_plan = view.turns_on_the_count and grade is Grade.BEST
    if view.turns_on_the_count:
        grade = max(grade, Grade.INACCURACY)
    best = move if grade is Grade.BEST else view.by_the_count
    return Verdict(view, move, best, cost, cost, grade, _topic(view), by_plan=by_plan)


def _against_the_ramp(view: CountedView, move: Move) -> Verdict[View, Move]:
    """Nobody reads the discard tray exactly, so the bet for a count that is one out is fine."""
    best: Move = move
    grade = Grade.BEST
    if isinstance(move, Bet) and move != (wanted := view.bet_at(view.count)):
        near = [view.bet_at(view.count + step).chips for step in (-1, 0, 1)]
        times = max(move.chips, wanted.chips) / max(min(move.chips, wanted.chips), 1)
        is_near = min(near) <= move.chips <= max(near)
        best, grade = wanted, Grade.FINE if is_near else grade_of(times, _BET_GRADES_FROM)
    return Verdict(view, move, best, 0.0, 0.0, grade, "bets", by_plan=True)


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
