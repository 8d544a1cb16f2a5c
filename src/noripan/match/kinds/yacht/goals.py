"""What a Yacht player may be trying to maximise.

A goal ranks the moves and says how large a loss is. The one judge does the rest for all of them.
"""

from collections.abc import Sequence
from typing import Self

from msgspec import Struct

from noripan import yacht
from noripan.core.game import Advice
from noripan.yacht import Box, Card, Game, Move, Position, Rules
from noripan.yacht.positions import check_position, check_target, read_opponents

# The loss at which each grade after the best begins. Below the first, moves are equal.
# In an even game of two a point is worth nearly 1%, so a move gets much the same grade by either.
POINT_GRADES_FROM = (1e-4, 1.0, 3.0, 8.0)
_CHANCE_GRADES_FROM = (1e-12, 0.01, 0.03, 0.08)
_ESTIMATE_GRADES_FROM = (0.0005, *_CHANCE_GRADES_FROM[1:])


class MostPoints(Struct, frozen=True, tag="points"):
    """The highest score on average."""


class Target(Struct, frozen=True, tag="target"):
    """The best chance of a final total of at least this many points."""

    points: int


class _Entries(Struct, frozen=True):
    """A card without its rules."""

    filled: tuple[tuple[Box, int], ...]
    extra_bonus: int


class Win(Struct, frozen=True, tag="win"):
    """The best chance of winning, where a tie is a share of a win."""

    opponents: tuple[_Entries, ...]
    """In their order of play."""

    @classmethod
    def against(cls, cards: Sequence[Card]) -> Self:
        return cls(
            tuple(_Entries(tuple(sorted(card.filled.items())), card.extra_bonus) for card in cards)
        )


Goal = MostPoints | Target | Win
"""They are tagged, since a drill stores the goal with the position."""


class Ranking(Struct, frozen=True):
    """Every legal move, best first, by the measure that decides between them."""

    advice: Sequence[Advice[Move]]
    by_chance: bool = False
    exact: bool = True
    settled_at: float | None = None
    """The chance that every move gives, where that leaves the choice to points."""

    @property
    def grades_from(self) -> Sequence[float]:
        if not self.by_chance:
            return POINT_GRADES_FROM
        return _CHANCE_GRADES_FROM if self.exact else _ESTIMATE_GRADES_FROM

    def of(self, move: Move) -> Advice[Move]:
        return next(each for each in self.advice if each.move == move)

    def gap(self, move: Move) -> float:
        return self.advice[0].value - self.of(move).value

    def is_best(self, move: Move) -> bool:
        return self.gap(move) < self.grades_from[0]


class Situation(Struct, frozen=True):
    """A position, and what the player in it is trying to do."""

    position: Position
    goal: Goal = MostPoints()

    @property
    def rules(self) -> Rules:
        return self.position.rules

    @property
    def target(self) -> int | None:
        return self.goal.points if isinstance(self.goal, Target) else None

    @property
    def opponents(self) -> list[Card]:
        entries = self.goal.opponents if isinstance(self.goal, Win) else ()
        return [Card(self.rules, dict(each.filled), each.extra_bonus) for each in entries]

    def check(self) -> None:
        check_position(self.position)
        read_opponents(self.position.card, self.opponents)
        if self.target is not None:
            check_target(self.target)

    def advise(self) -> Sequence[Advice[Move]]:
        return yacht.advise(self.position, target=self.target, against=self.opponents)

    def ranking(self) -> Ranking:
        advice = self.advise()
        best = advice[0]
        if not isinstance(best, yacht.ChanceAdvice):
            return Ranking(advice)
        by_chance = Ranking(advice, by_chance=True, exact=best.exact)
        is_decided = best.exact and best.value in (0, 1)
        if (len(advice) > 1 or is_decided) and by_chance.is_best(advice[-1].move):
            return Ranking(yacht.advise(self.position), exact=best.exact, settled_at=best.value)
        return by_chance

    def aims(self, move: Move) -> Sequence["yacht.Aim"]:
        return yacht.aims(self.position, move, target=self.target, against=self.opponents)

    def prospect(self, move: Move) -> "yacht.Prospect":
        return yacht.prospect(self.position, move, target=self.target, against=self.opponents)


def situation_in(game: Game, target: int | None = None) -> Situation:
    """That of the player on turn."""
    if game.opponents:
        return Situation(game.position, Win.against(game.opponents))
    return Situation(game.position, MostPoints() if target is None else Target(target))
