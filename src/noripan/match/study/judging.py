"""What a judge of decisions offers, whichever the game."""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from importlib import import_module
from random import Random
from typing import Any, Protocol

from msgspec import Struct

from noripan import blackjack, yacht
from noripan.match.games import AnyGame, AnyRules, kind_of
from noripan.match.log import Step

AnyPosition = blackjack.View | yacht.Position


class Grade(IntEnum):
    BEST = 0
    FINE = 1
    INACCURACY = 2
    MISTAKE = 3
    BLUNDER = 4


class Verdict(Struct, frozen=True):
    """A move judged on what was known when it was made."""

    position: AnyPosition
    played: Any
    best: Any
    cost: float
    grade: Grade
    topic: str
    """The kind of position, for saying where a player loses most."""

    @property
    def is_costly(self) -> bool:
        return self.grade >= Grade.INACCURACY


class Decision(Struct, frozen=True):
    verdict: Verdict
    round: int
    """The blackjack round or the Yacht turn, from 1."""
    outlook: float
    """The expected final score after the move, or the blackjack winnings before its round."""


class Review(Struct, frozen=True):
    """One seat's game: result = expected + luck - cost."""

    seat: int
    result: float
    expected: float
    luck: float
    cost: float
    decisions: list[Decision]


class Judge(Protocol):
    GRADES_FROM: Sequence[float]
    """The costs at which each grade after the best begins."""

    def prepare(self, rules: Any) -> None:
        """Compile and solve now, so that later calls do not wait."""

    def position_of(self, state: AnyGame) -> AnyPosition | None:
        """The decision that the state puts to a player, if it is one that the coach judges."""

    def assess(self, position: Any, move: Any) -> Verdict: ...

    def review(self, rules: Any, steps: Iterable[Step], seats: Sequence[int]) -> list[Review]: ...

    def lesson(self, position: Any) -> str:
        """The same text for all positions that teach the same thing."""

    def to_text(self, position: Any) -> str: ...

    def from_text(self, rules: Any, text: str) -> AnyPosition: ...

    def fresh_position(self, rules: Any, random: Random) -> AnyPosition:
        """An instructive position, such as comes up in play."""


def judge_for(rules: AnyRules) -> Judge:
    # Imported on demand, since a judge brings NumPy and Numba with it.
    judge: Judge = import_module(f"noripan.match.{kind_of(rules).name}_judge")
    return judge


def grade_of(cost: float, thresholds: Sequence[float]) -> Grade:
    return Grade(sum(cost >= threshold for threshold in thresholds))
