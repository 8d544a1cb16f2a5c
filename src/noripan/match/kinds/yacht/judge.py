"""Judges Yacht decisions by the player's goal, and counts their cost in points."""

from collections import Counter
from collections.abc import Iterable, Sequence
from random import Random

from noripan.core.game import CHANCE, Advice
from noripan.core.steps import Step
from noripan.match.kinds.judge import (
    Chances,
    Decision,
    Detail,
    Grade,
    Judge,
    Review,
    Verdict,
    grade_of,
)
from noripan.match.kinds.yacht import stored
from noripan.match.kinds.yacht.goals import MostPoints, Ranking, Situation, situation_in
from noripan.match.kinds.yacht.swings import chances_in, swings_of
from noripan.yacht import Card, Game, Move, Position, Rules, Score, coach, play, rarity
from noripan.yacht.bots import bot_move
from noripan.yacht.engine.moves import read_token


class YachtJudge(Judge[Rules, Game, Situation, Move]):
    def __init__(self, for_a_chance: bool = False, target: int | None = None) -> None:
        self._for_a_chance, self._target = for_a_chance, target

    def prepare(self, rules: Rules) -> None:
        coach.prepare(rules, chances=self._for_a_chance)
        coach.bonus_chance(Card(rules))
        coach.box_averages(Card(rules))

    def read_token(self, token: str) -> Move:
        return read_token(token)

    def advise(self, situation: Situation) -> Sequence[Advice[Move]]:
        return situation.advise()

    def position_of(self, game: Game) -> Situation | None:
        return situation_in(game, self._target) if isinstance(game.turn, int) else None

    def chances(self, game: Game) -> Chances | None:
        return chances_in(game, self._target) if self._for_a_chance else None

    def assess(self, situation: Situation, move: Move) -> Verdict[Situation, Move]:
        if refusal := situation.position.refusal(move):
            raise refusal.error()
        return _verdict(situation, move, Ranking(coach.advise(situation.position)))

    def review(
        self,
        rules: Rules,
        steps: Iterable[Step[Game]],
        seats: Sequence[int],
        *,
        detail: Detail = Detail.ALL,
    ) -> list[Review[Situation, Move]]:
        """An unfinished game's result is its expected final score as it stands."""
        expected = coach.points_to_come(Card(rules))
        outlook = dict.fromkeys(seats, expected)
        luck, bot_cost = dict.fromkeys(seats, 0.0), dict.fromkeys(seats, 0.0)
        turns = dict.fromkeys(seats, 0)
        decisions: dict[int, list[Decision[Situation, Move]]] = {seat: [] for seat in seats}
        by_points, steps = Ranking([]), list(steps)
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
                    outlook[seat] = card.total + by_points.of(step.move).value
                verdict = _verdict(situation_in(before, self._target), step.move, by_points)
                if step.by_bot:
                    bot_cost[seat] += verdict.cost
                else:
                    decisions[seat].append(Decision(verdict, len(card.filled) + 1, outlook[seat]))
            elif after.turn is not CHANCE:
                by_points = Ranking(coach.advise(after.position))
                rolled = card.total + by_points.advice[0].value
                luck[seat] += rolled - outlook[seat]
                outlook[seat] = rolled
        swings = (
            list(swings_of(steps, self._target))
            if self._for_a_chance and detail is Detail.ALL
            else []
        )
        is_rated = bool(steps) and steps[-1].after.turn is None and detail is Detail.ALL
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
                swings=swings,
                rarity=rarity(rules, round(outlook[seat])) if is_rated else None,
            )
            for seat in seats
        ]

    def lesson(self, situation: Situation) -> str:
        """Without the goal, so that one decision is one lesson however it was judged."""
        return self.to_text(Situation(situation.position))

    def to_text(self, situation: Situation) -> str:
        return stored.to_text(situation)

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


def _verdict(situation: Situation, move: Move, by_points: Ranking) -> Verdict[Situation, Move]:
    ranking = by_points if situation.goal == MostPoints() else situation.ranking()
    grade = grade_of(ranking.gap(move), ranking.grades_from)
    best = move if grade is Grade.BEST else ranking.advice[0].move
    return Verdict(
        position=situation,
        played=move,
        best=best,
        gap=ranking.gap(move),
        cost=by_points.gap(move),
        grade=grade,
        topic=_topic(situation.position, best),
        by_chance=ranking.by_chance,
        exact=ranking.exact or not ranking.by_chance,
    )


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
