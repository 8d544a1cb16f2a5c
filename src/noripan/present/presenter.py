"""What shared code needs to put a game into words. Each game's folder has one `Presenter`."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Generic, Self

from msgspec import Struct

from noripan.core.game import Advice
from noripan.core.steps import GameT, Step
from noripan.match.kinds.judge import Decision, MoveT, PositionT, Review, RulesT, Verdict
from noripan.match.saved import Saved
from noripan.match.setup import Seat, Setup
from noripan.present.figures import Figures
from noripan.present.hints import FEW, Hint
from noripan.present.scenes import Figure, Frame, SceneT


class Moment(Struct, frozen=True):
    """Where in a game a decision fell, and what the player held."""

    when: str
    when_in_short: str
    situation: str


class Summary(Struct, frozen=True):
    """A review's result, split into skill and luck."""

    sentence: str
    tiles: list[Figure]
    plot_title: str
    baseline: float
    """The level that the plot is read against."""
    rarity: str = ""
    """How often perfect play does as well, as a sentence."""


class BoxRule(Struct, frozen=True):
    code: str
    title: str
    pattern: str
    pays: str


class EdgeChange(Struct, frozen=True):
    key: str
    name: str
    value: float
    text: str


class Edge(Struct, frozen=True):
    """What the house wins, as a share of the bet: under a preset, and then change by change."""

    value: float
    headline: str
    preset: str
    preset_text: str
    changes: list[EdgeChange]
    note: str


class Presenter(ABC, Generic[RulesT, GameT, PositionT, MoveT, SceneT]):
    decimals: int
    """The precision that decisions turn on."""
    topics: Mapping[str, str]
    """A catalogue message for each kind of position that the judge names."""
    drill_topics: Mapping[str, str] = {}
    """The same for each of the `Kind.drill_topics`."""
    skills: Mapping[str, str] = {}
    """And for each skill that is timed."""

    def of(self, setup: Setup) -> Self:
        """The presenter for one game's scenes, which may show what it is played for."""
        return self

    # Rules

    def box_rules(self, rules: RulesT) -> list[BoxRule]:
        """For a game with a score card."""
        return []

    def house_edge(self, rules: RulesT, preset: str | None) -> Edge | None:
        """For a game against a house. It may need the solver."""
        return None

    # Play

    @abstractmethod
    def tagline(self) -> str:
        """The game in a few words, for a menu."""

    @abstractmethod
    def scene(self, game: GameT, seats: Sequence[Seat]) -> SceneT: ...

    @abstractmethod
    def frames(
        self, steps: Sequence[Step[GameT]], seats: Sequence[Seat]
    ) -> Iterable[Frame[SceneT]]: ...

    def slip_warning(self, game: GameT, move: MoveT) -> str | None:
        """What to ask before a move that is more often a slip of the finger than a choice."""
        return None

    # The coach

    @abstractmethod
    def position_scene(self, position: PositionT, seats: Sequence[Seat]) -> SceneT:
        """As a review or a drill shows it. Any seats are in order of play from its player's."""

    @abstractmethod
    def label_in(self, position: PositionT, move: MoveT) -> str:
        """A move's name, which may depend on the rules and on the question that it answers."""

    @abstractmethod
    def hint(
        self, position: PositionT, *, most: int | None = FEW, including: MoveT | None = None
    ) -> Hint:
        """At least the `most` best moves, or with None all of them."""

    @abstractmethod
    def objection(self, verdict: Verdict[PositionT, MoveT]) -> str:
        """What the coach says before a costly move, short of giving the best one away."""

    def advice_figures(self, position: PositionT, advice: Sequence[Advice[MoveT]]) -> Figures:
        return {"moves": [{"move": str(each.move), "value": each.value} for each in advice]}

    def amount(self, value: float, *, signed: bool = False) -> str:
        """In the unit of the game's result."""
        return f"{value:{'+' if signed else ''}z.{self.decimals}f}"

    def gap(self, verdict: Verdict[PositionT, MoveT]) -> str:
        """How far the best move is ahead, in the unit of the player's goal."""
        return self.amount(verdict.gap)

    def gap_in_words(self, verdict: Verdict[PositionT, MoveT]) -> str:
        """The same, for a sentence."""
        return self.gap(verdict)

    # Past games

    def skills_title(self, system: str) -> str:
        """For the timed skills of one system."""
        return system

    @abstractmethod
    def moment(self, decision: Decision[PositionT, MoveT]) -> Moment: ...

    @abstractmethod
    def summary(self, game: Saved, review: Review[PositionT, MoveT]) -> Summary: ...
