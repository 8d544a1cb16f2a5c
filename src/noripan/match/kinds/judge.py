"""What a judge of decisions offers, whichever the game."""

from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from random import Random
from typing import Any, Generic, Protocol, Self

from msgspec import Struct
from typing_extensions import TypeVar

from noripan.core.game import Advice
from noripan.core.rules.rulebook import Settings
from noripan.core.steps import GameT, Step

_TURNING_POINTS = 3
_LEAST_TURNING_POINT = 0.02


class AnyRules(Protocol):
    """A rule set of any game."""

    @classmethod
    def from_settings(cls, settings: Settings) -> Self: ...

    def settings(self) -> Settings: ...

    def __hash__(self) -> int: ...


class AnyPosition(Protocol):
    """A decision of any game, with all that the player knows when making it."""

    @property
    def rules(self) -> AnyRules: ...


# Shared code leaves these out, and each game's adapter fills them in.
RulesT = TypeVar("RulesT", bound=AnyRules, default=Any)
PositionT = TypeVar("PositionT", bound=AnyPosition, default=Any)
MoveT = TypeVar("MoveT", default=Any)


class Grade(IntEnum):
    BEST = 0
    FINE = 1
    INACCURACY = 2
    MISTAKE = 3
    BLUNDER = 4


class Detail(IntEnum):
    """How much of a review is wanted. A judge may save time by leaving out the rest."""

    COSTS = 0
    GRADES = 1
    """Also the decisions that have a grade but never a cost."""
    ALL = 2
    """Also any move that beats a free one, and the course of the game."""


class Verdict(Struct, Generic[PositionT, MoveT], frozen=True, gc=False, array_like=True):
    """A move judged on what was known when it was made."""

    position: PositionT
    played: MoveT
    best: MoveT
    gap: float
    """How far `best` is ahead of `played`, by what the player was told to maximise."""
    cost: float
    """What the move counts for in reviews and stats, in the unit of the game's result."""
    grade: Grade
    topic: str
    """The kind of position, for saying where a player loses most."""
    by_chance: bool = False
    """Whether `gap` is a chance, of winning or of reaching a target."""
    exact: bool = True
    """Whether `gap` is no estimate."""
    by_plan: bool = False
    """Whether the move is only held against the player's plan, and has no `gap` or `cost`."""

    @property
    def weight(self) -> tuple[bool, bool, Grade, float]:
        """Orders mistakes by how much they matter. A lost chance matters more than lost points."""
        return self.is_costly, self.by_chance, self.grade, self.gap

    @property
    def is_flawed(self) -> bool:
        return self.best != self.played

    @property
    def is_costly(self) -> bool:
        return self.grade >= Grade.INACCURACY


class Decision(Struct, Generic[PositionT, MoveT], frozen=True, gc=False, array_like=True):
    verdict: Verdict[PositionT, MoveT]
    round: int
    """The round or the player's turn, from 1."""
    outlook: float
    """How the player's result stood afterwards, for the review's plot."""


class Chances(Struct, frozen=True):
    """Each seat's chance of winning, or a lone player's of reaching their target."""

    by_seat: tuple[float, ...]
    exact: bool


class Swing(Struct, frozen=True):
    """What a roll or a move did to everyone's chances."""

    step: Step
    seat: int
    """Whose roll or move it was."""
    round: int
    before: Chances
    after: Chances

    @property
    def is_luck(self) -> bool:
        return self.step.move is None

    def size_for(self, seat: int) -> float:
        return abs(self.after.by_seat[seat] - self.before.by_seat[seat])


class Review(Struct, Generic[PositionT, MoveT], frozen=True):
    """One seat's game: result = expected + luck - cost - bot_cost."""

    seat: int
    result: float
    expected: float
    luck: float
    cost: float
    decisions: Sequence[Decision[PositionT, MoveT]]
    """The person's own."""
    rounds: int
    """The rounds or turns that the seat finished."""
    bot_cost: float = 0.0
    """What a bot gave up while it played the seat."""
    swings: Sequence[Swing] = ()
    """The whole game's, if it is played for a chance."""
    rarity: float | None = None
    """The share of perfectly played games whose result is at least as good."""
    outlined: Sequence[Decision] | None = None
    """For a long game, whose `decisions` are slow to read: the same with no positions,
    and with tokens for moves.
    """
    skimmed_from: int | None = None
    """From this decision on, the outline does not name a move that beats a free one."""

    @property
    def outline(self) -> Sequence[Decision]:
        return self.decisions if self.outlined is None else self.outlined

    def flawed_backwards(self) -> Iterator[tuple[int, Decision]]:
        """The decisions in which another move was better, with their numbers, the latest first."""
        for number in reversed(range(len(self.decisions))):
            was_skimmed = self.skimmed_from is not None and number >= self.skimmed_from
            if (self.decisions if was_skimmed else self.outline)[number].verdict.is_flawed:
                yield number, self.decisions[number]

    def turning_points(self) -> list[int]:
        """The places of the largest swings and of the largest choice, in their order of play."""
        sizes = [swing.size_for(self.seat) for swing in self.swings]
        large = [place for place, size in enumerate(sizes) if size >= _LEAST_TURNING_POINT]
        large.sort(key=lambda place: -sizes[place])
        choices = [place for place in large if not self.swings[place].is_luck]
        return sorted({*large[:_TURNING_POINTS], *choices[:1]})


class Judge(ABC, Generic[RulesT, GameT, PositionT, MoveT]):
    """A position includes the player's goal, so one judge serves all of a game's goals."""

    @abstractmethod
    def prepare(self, rules: RulesT) -> None:
        """Compile and solve now, so that later calls do not wait."""

    @abstractmethod
    def position_of(self, game: GameT) -> PositionT | None:
        """The decision that the state puts to a player, if it is one that the coach judges."""

    @abstractmethod
    def read_token(self, token: str) -> MoveT: ...

    @abstractmethod
    def advise(self, position: PositionT) -> Sequence[Advice[MoveT]]:
        """Every legal move and its value, best first."""

    @abstractmethod
    def assess(self, position: PositionT, move: MoveT) -> Verdict[PositionT, MoveT]: ...

    @abstractmethod
    def review(
        self,
        rules: RulesT,
        steps: Iterable[Step[GameT]],
        seats: Sequence[int],
        *,
        detail: Detail = Detail.ALL,
    ) -> list[Review[PositionT, MoveT]]: ...

    def chances(self, game: GameT) -> Chances | None:
        """As they stand, if the game is played for a chance."""
        return None

    def lesson(self, position: PositionT) -> str:
        """The same text for all positions that teach the same thing."""
        return self.to_text(position)

    def is_drilled(self, lesson: str, topic: str | None) -> bool:
        """Whether the game's drill asks it, when limited to one of `Kind.drill_topics` or not."""
        return True

    @abstractmethod
    def to_text(self, position: PositionT) -> str:
        """For `Kind.read_position`."""

    @abstractmethod
    def fresh_position(self, rules: RulesT, random: Random) -> PositionT:
        """An instructive position, such as comes up in play."""


def grade_of(cost: float, thresholds: Sequence[float]) -> Grade:
    """`thresholds` are the costs at which each grade after the best begins."""
    return Grade(bisect_right(thresholds, cost))
