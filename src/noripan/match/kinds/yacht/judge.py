"""Judges Yacht decisions by the player's goal, and counts their cost in points."""

from collections import Counter
from collections.abc import Iterable, Sequence
from random import Random

from msgspec import Struct, json

from noripan.core.game import CHANCE, Advice
from noripan.core.steps import Step
from noripan.match.kinds.judge import Decision, Grade, Judge, Review, Verdict, grade_of
from noripan.match.kinds.yacht.goals import Goal, MostPoints, Situation, situation_in
from noripan.yacht import Box, Card, Game, Move, Position, Rules, Score, coach, play
from noripan.yacht.bots import bot_move
from noripan.yacht.engine.moves import read_token
from noripan.yacht.positions import check_position


class _Stored(Struct, omit_defaults=True):
    filled: dict[Box, int]
    extra_bonus: int
    dice: tuple[int, ...]
    rerolls: int
    goal: Goal | None = None
    """None for points."""


class YachtJudge(Judge[Rules, Game, Situation, Move]):
    def prepare(self, rules: Rules) -> None:
        coach.prepare(rules)

    def read_token(self, token: str) -> Move:
        return read_token(token)

    def advise(self, situation: Situation) -> Sequence[Advice[Move]]:
        return situation.goal.advise(situation.position)

    def position_of(self, game: Game) -> Situation | None:
        return situation_in(game) if isinstance(game.turn, int) else None

    def assess(self, situation: Situation, move: Move) -> Verdict[Situation, Move]:
        if refusal := situation.position.refusal(move):
            raise refusal.error()
        return _verdict(situation, move, coach.advise(situation.position))

    def review(
        self,
        rules: Rules,
        steps: Iterable[Step[Game]],
        seats: Sequence[int],
        *,
        costs_only: bool = False,
    ) -> list[Review[Situation, Move]]:
        """An unfinished game's result is its expected final score as it stands."""
        expected = coach.points_to_come(Card(rules))
        outlook = dict.fromkeys(seats, expected)
        luck, bot_cost = dict.fromkeys(seats, 0.0), dict.fromkeys(seats, 0.0)
        turns = dict.fromkeys(seats, 0)
        decisions: dict[int, list[Decision[Situation, Move]]] = {seat: [] for seat in seats}
        advice: list[Advice[Move]] = []
        for step in steps:
            before, after = step.before, step.after
            seat, card = before.seat, before.cards[before.seat]
            if seat not in outlook:
                continue
            if step.move is not None:
                if isinstance(step.move, Score):
                    written = after.cards[seat]
                    turns[seat] += 1
                    outlook[seat] = written.total + coach.points_to_come(written)
                else:
                    outlook[seat] = card.total + _value_of(step.move, advice)
                verdict = _verdict(situation_in(before), step.move, advice)
                if step.by_bot:
                    bot_cost[seat] += verdict.cost
                else:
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
                rounds=turns[seat],
                bot_cost=bot_cost[seat],
            )
            for seat in seats
        ]

    def to_text(self, situation: Situation) -> str:
        position, card = situation.position, situation.position.card
        goal = None if situation.goal == MostPoints() else situation.goal
        stored = _Stored(dict(card.filled), card.extra_bonus, position.dice, position.rerolls, goal)
        return json.encode(stored, order="deterministic").decode()

    def from_text(self, rules: Rules, text: str) -> Situation:
        stored = json.decode(text, type=_Stored)
        card = Card(rules, stored.filled, stored.extra_bonus)
        position = Position(card, stored.dice, stored.rerolls)
        check_position(position)  # it may come from an imported file
        return Situation(position, stored.goal or MostPoints())

    def fresh_position(self, rules: Rules, random: Random) -> Situation:
        """One of the positions in a well-played game where a beginner would lose most."""
        table = play(rules, seed=random.getrandbits(64))
        beginners = []
        while not table.is_over:
            position = table.view.position
            beginners.append(self.assess(Situation(position), bot_move("easy", position)))
            table.play(beginners[-1].best)
        costliest = sorted(beginners, key=lambda verdict: -verdict.cost)[:3]
        return random.choice([v for v in costliest if v.is_costly] or costliest[:1]).position


def _value_of(move: Move, advice: Sequence[Advice[Move]]) -> float:
    return next(each.value for each in advice if each.move == move)


def _verdict(
    situation: Situation, move: Move, by_points: Sequence[Advice[Move]]
) -> Verdict[Situation, Move]:
    position, goal = situation.position, situation.goal
    by_goal = by_points if goal == MostPoints() else goal.advise(position)
    gap = by_goal[0].value - _value_of(move, by_goal)
    cost = by_points[0].value - _value_of(move, by_points)
    grade = grade_of(gap, goal.grades_from)
    best = move if grade is Grade.BEST else by_goal[0].move
    return Verdict(situation, move, best, gap, cost, grade, _topic(position, best))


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
