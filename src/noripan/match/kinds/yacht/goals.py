"""What a Yacht player may be trying to maximise.

A goal ranks the moves and says how large a loss is. The one judge does the rest for all of them.
"""

from collections.abc import Sequence
from typing import ClassVar, Self

from msgspec import Struct

from noripan import yacht
from noripan.core.game import Advice
from noripan.yacht import Box, Card, Game, Keep, Move, Position, Rules

_CHANCE_GRADES_FROM = (1e-6, 0.005, 0.02, 0.05)


class MostPoints(Struct, frozen=True, tag="points"):
    """The highest score on average."""

    grades_from: ClassVar[Sequence[float]] = (1e-4, 1.0, 3.0, 8.0)
    """The first is the solver's precision: moves closer than that are equal."""

    def advise(self, position: Position) -> Sequence[Advice[Move]]:
        return yacht.advise(position)

    def aims(self, position: Position, keep: Keep) -> list["yacht.Aim"]:
        return yacht.aims(position, keep)


class Target(Struct, frozen=True, tag="target"):
    """The best chance of a final total of at least this many points."""

    points: int
    grades_from: ClassVar[Sequence[float]] = _CHANCE_GRADES_FROM

    def advise(self, position: Position) -> Sequence[Advice[Move]]:
        return yacht.advise(position, target=self.points)

    def aims(self, position: Position, keep: Keep) -> list["yacht.Aim"]:
        return yacht.aims(position, keep, target=self.points)


class _Entries(Struct, frozen=True):
    """A card without its rules."""

    filled: tuple[tuple[Box, int], ...]
    extra_bonus: int


class Win(Struct, frozen=True, tag="win"):
    """The best chance of winning, where a tie is a share of a win."""

    opponents: tuple[_Entries, ...]
    """In their order of play."""
    grades_from: ClassVar[Sequence[float]] = _CHANCE_GRADES_FROM

    @classmethod
    def against(cls, cards: Sequence[Card]) -> Self:
        return cls(
            tuple(_Entries(tuple(sorted(card.filled.items())), card.extra_bonus) for card in cards)
        )

    def cards(self, rules: Rules) -> list[Card]:
        return [Card(rules, dict(each.filled), each.extra_bonus) for each in self.opponents]

    def advise(self, position: Position) -> Sequence[Advice[Move]]:
        return yacht.advise(position, against=self.cards(position.rules))

    def aims(self, position: Position, keep: Keep) -> list["yacht.Aim"]:
        return yacht.aims(position, keep, against=self.cards(position.rules))


Goal = MostPoints | Target | Win
"""They are tagged, since a drill stores the goal with the position."""


class Situation(Struct, frozen=True):
    """A position, and what the player in it is trying to do."""

    position: Position
    goal: Goal = MostPoints()

    @property
    def rules(self) -> Rules:
        return self.position.rules


def situation_in(game: Game) -> Situation:
    """That of the player on turn."""
    return Situation(game.position)
