"""Judges Yacht decisions against perfect solo play."""

from collections import Counter
from collections.abc import Iterable, Sequence
from random import Random

from msgspec import Struct, json

from noripan.core.game import CHANCE, Advice
from noripan.core.steps import Step
from noripan.match.kinds.judge import Decision, Grade, Judge, Review, Verdict, grade_of
from noripan.yacht import Box, Card, Game, Move, Position, Rules, Score, coach, play
from noripan.yacht.bots import bot_move
from noripan.yacht.moves import read_token

# In points. The first is the solver's precision: moves closer than that are equal.
GRADES_FROM = (1e-4, 1.0, 3.0, 8.0)


class _Stored(Struct):
    filled: dict[Box, int]
    extra_bonus: int
    dice: tuple[int, ...]
    rerolls: int


class YachtJudge(Judge[Rules, Game, Position, Move]):
    equal_within = GRADES_FROM[0]

    def prepare(self, rules: Rules) -> None:
        coach.prepare(rules)

    def read_token(self, token: str) -> Move:
        return read_token(token)

    def advise(self, position: Position) -> list[Advice[Move]]:
        return coach.advise(position)

    def position_of(self, game: Game) -> Position | None:
        return game.position if isinstance(game.turn, int) else None

    def assess(self, position: Position, move: Move) -> Verdict[Position, Move]:
        if refusal := position.refusal(move):
            raise refusal.error()
        return _verdict(position, move, coach.advise(position))

    def review(
        self, rules: Rules, steps: Iterable[Step[Game]], seats: Sequence[int]
    ) -> list[Review[Position, Move]]:
        """An unfinished game's result is its expected final score as it stands."""
        expected = coach.points_to_come(Card(rules))
        outlook = dict.fromkeys(seats, expected)
        luck = dict.fromkeys(seats, 0.0)
        decisions: dict[int, list[Decision[Position, Move]]] = {seat: [] for seat in seats}
        advice: list[Advice[Move]] = []
        for step in steps:
            before, after = step.before, step.after
            seat, card = before.seat, before.cards[before.seat]
            if seat not in outlook:
                continue
            if step.move is not None:
                if isinstance(step.move, Score):
                    written = after.cards[seat]
                    outlook[seat] = written.total + coach.points_to_come(written)
                else:
                    outlook[seat] = card.total + _value_of(step.move, advice)
                verdict = _verdict(before.position, step.move, advice)
                decisions[seat].append(Decision(verdict, len(card.filled) + 1, outlook[seat]))
            elif after.turn is not CHANCE:
                advice = coach.advise(after.position)
                rolled = card.total + advice[0].value
                luck[seat] += rolled - outlook[seat]
                outlook[seat] = rolled
        return [
            Review(
                seat=seat,
                result=outlook[seat],
                expected=expected,
                luck=luck[seat],
                cost=sum(decision.verdict.cost for decision in decisions[seat]),
                decisions=decisions[seat],
            )
            for seat in seats
        ]

    def to_text(self, position: Position) -> str:
        card = position.card
        stored = _Stored(dict(card.filled), card.extra_bonus, position.dice, position.rerolls)
        return json.encode(stored, order="deterministic").decode()

    def from_text(self, rules: Rules, text: str) -> Position:
        stored = json.decode(text, type=_Stored)
        return Position(Card(rules, stored.filled, stored.extra_bonus), stored.dice, stored.rerolls)

    def fresh_position(self, rules: Rules, random: Random) -> Position:
        """One of the positions in a well-played game where a beginner would lose most."""
        table = play(rules, seed=random.getrandbits(64))
        beginners = []
        while not table.is_over:
            position = table.view.position
            beginners.append(self.assess(position, bot_move("easy", position)))
            table.play(beginners[-1].best)
        costliest = sorted(beginners, key=lambda verdict: -verdict.cost)[:3]
        return random.choice([v for v in costliest if v.is_costly] or costliest[:1]).position


def _value_of(move: Move, advice: list[Advice[Move]]) -> float:
    return next(each.value for each in advice if each.move == move)


def _verdict(position: Position, move: Move, advice: list[Advice[Move]]) -> Verdict[Position, Move]:
    cost = advice[0].value - _value_of(move, advice)
    grade = grade_of(cost, GRADES_FROM)
    best = move if grade is Grade.BEST else advice[0].move
    return Verdict(position, move, best, cost, grade, _topic(position, best))


def _topic(position: Position, best: Move) -> str:
    if isinstance(best, Score):
        if position.rerolls:
            return "stopping"
        return "boxes" if position.card.points(best.box, position.dice) else "sacrifices"
    shape = sorted(Counter(best.dice).values(), reverse=True)
    if shape == [2, 2]:
        return "two-pairs"
    if shape and shape[0] > 1:
        return "alike"
    return "straights" if len(shape) > 2 else "poor-rolls"
