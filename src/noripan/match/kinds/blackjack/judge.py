"""Judges blackjack decisions against basic strategy, or against a counter's indices and ramp."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from random import Random

from noripan.blackjack import (
    Action,
    Bet,
    Game,
    Move,
    Phase,
    Rules,
    View,
    coach,
    play,
)
from noripan.blackjack.chart import Chart, row_of
from noripan.blackjack.engine.cards import VALUES
from noripan.blackjack.engine.moves import (
    read_token,
)
from noripan.blackjack.engine.round import QUESTIONS
from noripan.core.errors import IllegalMove
from noripan.core.game import Advice
from noripan.core.steps import Step
from noripan.locale import _
from noripan.match.kinds.blackjack import CONVERSION_LESSON, COUNTED_LESSON, GRADES_FROM, stored
from noripan.match.kinds.blackjack.trainer import Conversion, CountedView, Trainer, before_the_bet
from noripan.match.kinds.judge import Decision, Detail, Grade, Judge, Review, Verdict, grade_of

_WORTH_NAMING = 0.01
"""From this lead in this shoe, a move is named as the best in place of basic strategy's."""

_BET_GRADES_FROM = (0, 0, 2, 4)
"""A bet that is this many times too large or too small."""
_KINDS_OF_ROW = {"H": "hard", "S": "soft", "P": "pairs"}
_SHARE_OF_OFFERS_PASSED = 0.5
_STIFF_TOTALS = range(12, 17)


class _Tally:
    """One seat's review, round by round."""

    def __init__(self) -> None:
        self.unsettled: list[tuple[Verdict[View, Move], bool]] = []
        """This round's moves, and whether a bot made each."""
        self._decisions: list[Decision[View, Move]] = []
        self._result, self._bot_cost, self._rounds = 0.0, 0.0, 0

    def settle(self, number: int, net: Fraction) -> None:
        self._result += net.numerator / net.denominator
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
        if game.phase in QUESTIONS:
            return trainer.counted(game.view()) if trainer else game.view()
        if trainer and trainer.grades_bets and game.waiting:
            return trainer.counted(before_the_bet(game))
        return None

    def assess(self, view: View, move: Move) -> Verdict[View, Move]:
        if isinstance(view, CountedView) and view.phase is Phase.BETTING:
            return _against_the_ramp(view, move)
        if not isinstance(move, Action) or move not in view.actions:
            raise IllegalMove(_("That move is not open to you here."))
        if isinstance(view, CountedView):
            return _against_the_indices(view, move)
        return _against_basic_strategy(view, move, coach.basic_move(view))

    def review(
        self,
        rules: Rules,
        steps: Iterable[Step[Game]],
        seats: Sequence[int],
        *,
        detail: Detail = Detail.ALL,
    ) -> list[Review[View, Move]]:
        """Covers the settled rounds."""
        tallies, chart = {seat: _Tally() for seat in seats}, coach.basic_chart(rules)
        for step in steps:
            view = None if step.move is None else self.position_of(step.before)
            if view and view.seat in tallies and (verdict := _verdict(view, step, chart, detail)):
                tallies[view.seat].unsettled.append((verdict, step.by_bot))
            after = step.after
            if after.rounds > step.before.rounds:
                for player in after.round.players:
                    if player.seat in tallies and player.net is not None:
                        tallies[player.seat].settle(after.rounds, player.net)
        per_round = coach.expected_return(rules)
        return [tally.review(seat, per_round) for seat, tally in tallies.items()]

    def lesson(self, view: View | Conversion) -> str:
        if isinstance(view, Conversion):
            return f"{CONVERSION_LESSON} {view.system.name} {view.running} {view.unseen}"
        plain = self._plain_lesson(view)
        if counted := _index_lesson(view):
            return f"{COUNTED_LESSON} {counted.trainer.system.name} {plain}: {counted.by_the_count}"
        return plain

    def is_drilled(self, lesson: str, topic: str | None) -> bool:
        kind, _space, rest = lesson.partition(" ")
        if kind in (COUNTED_LESSON, CONVERSION_LESSON):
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

    def to_text(self, view: View | Conversion) -> str:
        if isinstance(view, Conversion):
            return stored.conversion_to_text(view)
        return stored.to_text(view, _index_lesson(view))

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
                return stored.off_a_full_shoe(view)


def _index_lesson(view: View) -> CountedView | None:
    """A counter's other mistakes are those of basic strategy, and are practised as such."""
    if isinstance(view, CountedView) and (counted := view.with_all_indices).turns_on_the_count:
        return counted
    return None


def _verdict(
    view: View, step: Step[Game], chart: Chart, detail: Detail
) -> Verdict[View, Move] | None:
    move = step.move
    if not isinstance(view, CountedView):
        if move is (basic := chart.answer(view)) and detail is not Detail.ALL:
            return _by_the_book(view, move)
        return _against_basic_strategy(view, move, basic)
    if view.phase is not Phase.BETTING:
        return _against_the_indices(view, move)
    is_own_bet = isinstance(move, Bet) and not step.by_bot
    return _against_the_ramp(view, move) if is_own_bet and detail >= Detail.GRADES else None


def _by_the_book(view: View, move: Action) -> Verdict[View, Move]:
    return Verdict(view, move, move, 0.0, 0.0, Grade.BEST, _topic(view))


def _against_basic_strategy(view: View, move: Action, basic: Action) -> Verdict[View, Move]:
    """A move costs what basic strategy's beats it by, in this shoe. Better ones are free."""
    values = coach.values_of(view)
    cost = max(values[basic] - values[move], 0.0)
    grade = grade_of(cost, GRADES_FROM)
    best = move if grade is Grade.BEST else basic
    if max(values.values()) - values[best] >= _WORTH_NAMING:
        best = max(values, key=values.__getitem__)
    return Verdict(view, move, best, values[best] - values[move], cost, grade, _topic(view))


def _against_the_indices(view: CountedView, move: Action) -> Verdict[View, Move]:
    """A missed index is a slip however little it costs, even if these very cards forgive it."""
    if move in view.right_moves:
        return _by_the_book(view, move)
    values = coach.values_of(view)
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
    hand = view.hand
    if hand.is_soft:
        return "soft"
    if (total := hand.total) in _STIFF_TOTALS:
        return "stiff"
    return "low" if total < _STIFF_TOTALS.start else "high"
