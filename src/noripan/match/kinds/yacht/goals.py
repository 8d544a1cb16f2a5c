"""What a Yacht player may be trying to maximise.

A goal ranks the moves and says how large a loss is. The one judge does the rest for all of them.
"""

from collections.abc import Sequence
from typing import ClassVar

from msgspec import Struct

from noripan import yacht
from noripan.core.game import Advice
from noripan.yacht import Game, Move, Position, Rules


class MostPoints(Struct, frozen=True, tag="points"):
    """The highest score on average."""

    grades_from: ClassVar[Sequence[float]] = (1e-4, 1.0, 3.0, 8.0)
    """The first is the solver's precision: moves closer than that are equal."""

    def advise(self, position: Position) -> Sequence[Advice[Move]]:
        return yacht.advise(position)


Goal = MostPoints
"""Each goal is a tagged struct like this one, since a drill stores it with the position."""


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
