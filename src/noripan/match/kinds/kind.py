"""What a match must know about a game. Each game has one `Kind`, in the folder of its name."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Generic

from msgspec import Struct

from noripan.core.errors import MalformedInput
from noripan.core.rules.rulebook import DEFAULT_PRESET, Rulebook, Settings
from noripan.core.steps import GameT
from noripan.core.typed import quoted, suggestion
from noripan.locale import _
from noripan.match.kinds.judge import AnyPosition, Judge, RulesT

if TYPE_CHECKING:
    from noripan.match.setup import Counting, Setup


class Total(Struct, frozen=True, omit_defaults=True):
    """How one seat stands."""

    score: float
    rounds: int
    """How many rounds, or whole games, it has finished to make that score."""
    chips: float | None = None
    """Won or lost, in a game that is played for chips."""

    def since(self, earlier: "Total") -> "Total":
        chips = None if self.chips is None else self.chips - (earlier.chips or 0)
        return Total(self.score - earlier.score, self.rounds - earlier.rounds, chips)


class Bots(ABC, Generic[RulesT, GameT]):
    """A game's computer players."""

    levels: Mapping[str, str]
    """Each level, and its title as a catalogue message."""
    stand_in: str
    """The level that plays for a guest who has left."""

    @abstractmethod
    def prepare(self, level: str, rules: RulesT) -> None:
        """Compile and solve now, so that the bot's moves do not wait."""

    @abstractmethod
    def move(self, level: str, game: GameT) -> object:
        """The move for the seat on turn."""

    def stand_in_move(self, game: GameT) -> object:
        """The move for a person on turn who is away."""
        return self.move(self.stand_in, game)

    def check_level(self, level: str) -> None:
        if level not in self.levels:
            problem = _("There is no bot named {name}.", name=quoted(level))
            raise MalformedInput(f"{problem} {suggestion(level, self.levels)}")


class RealDice(ABC, Generic[GameT]):
    """How people enter dice that they throw themselves. Such a game can also be undone."""

    @abstractmethod
    def thrower(self, game: GameT) -> int:
        """On chance's turn: the seat that the next die is for."""

    @abstractmethod
    def is_before_throw(self, game: GameT) -> bool:
        """On chance's turn: whether no die of this throw has been entered yet."""

    @abstractmethod
    def read_throw(self, game: GameT, faces: Sequence[int]) -> list[str]:
        """The chance outcomes of one whole throw, from the faces that a player gave."""


class Rounds(ABC, Generic[GameT]):
    """How players come and go between rounds. Whoever has sat down keeps that seat's number."""

    max_seats: int
    """In a whole game, where `Kind.max_players` is how many can be present at once."""
    sitting_out: object
    """The move by which a seat misses the coming round."""

    @abstractmethod
    def present(self, game: GameT) -> Sequence[int]: ...

    @abstractmethod
    def joining(self, seat: int) -> object:
        """The step that seats a newcomer at the next number, or brings back one who has left."""

    @abstractmethod
    def is_joining(self, move: object) -> bool: ...

    @abstractmethod
    def leaving(self, game: GameT) -> object | None:
        """The move by which the seat on turn leaves, or None in the middle of a round."""

    @abstractmethod
    def question(self, game: GameT) -> str | None:
        """A name for what all of `to_answer` are asked, which lasts until the last has answered.

        None while each must see the others' moves before making their own.
        """

    @abstractmethod
    def to_answer(self, game: GameT) -> Sequence[int]:
        """The seat on turn, and any after it that are about to be asked the same."""

    @abstractmethod
    def asking(self, game: GameT, seat: int) -> GameT:
        """As if it were this seat's turn to answer."""

    @abstractmethod
    def read_answer(self, game: GameT, token: str) -> list[str]:
        """The moves that the seat on turn means by this answer. Raises if they are refused."""


class Kind(ABC, Generic[RulesT, GameT]):
    name: str
    title: str
    """A catalogue message."""
    spellings: str
    rulebook: Rulebook
    rules_type: type[RulesT]
    max_players: int
    has_winner = True
    """Whether the seats play against each other for the highest score, not against a house."""
    bots: Bots[RulesT, GameT] | None = None
    real_dice: RealDice[GameT] | None = None
    rounds: Rounds[GameT] | None = None
    drill_topics: Mapping[str, str] = {}
    """What a drill can be limited to, each with its spellings."""

    @abstractmethod
    def read_deal(self, text: str) -> tuple[str, ...]:
        """The chance outcomes that --deal asks for."""

    @abstractmethod
    def start(self, rules: RulesT, players: int, opening: str | None) -> GameT:
        """The first state of a chapter."""

    def opening_of(self, game: GameT) -> str | None:
        """The opening to store, if a new chapter starts at this state."""
        return None

    @abstractmethod
    def totals(self, game: GameT) -> Sequence[Total]:
        """One for each seat."""

    @abstractmethod
    def judge(self) -> Judge[RulesT, GameT, Any, Any]:
        """Import it here, not at the top: a judge brings NumPy and Numba with it."""

    @abstractmethod
    def read_position(self, rules: RulesT, text: str) -> AnyPosition:
        """From `Judge.to_text`. It is checked, since it may come from an imported file."""

    def judge_of(self, setup: "Setup") -> Judge[RulesT, GameT, Any, Any]:
        """The judge that finds one game's positions, and so must know what it is played for."""
        return self.judge()

    def check_target(self, target: int) -> None:
        raise MalformedInput(_("This game cannot be played for a target."))

    def read_counting(
        self, system: str, top: int | None, ramp: str | None, ramp_from: int | None
    ) -> "Counting":
        """The counting trainer's settings, as a player gives them."""
        raise MalformedInput(_("This game has no cards to count."))

    def check_counting(self, rules: RulesT, counting: "Counting") -> None:
        raise MalformedInput(_("This game has no cards to count."))

    def rules_to_drill(self, topic: str, rules: RulesT, *, are_chosen: bool) -> RulesT:
        """Rules under which the topic comes up. Raises if they are chosen, and it never does."""
        return rules

    def preset_meant_by(self, spelling: str) -> str | None:
        """A name for the game may also be the title of one of its presets, as 야추 is."""
        return None if spelling == self.name else self.rulebook.find_preset(spelling)

    def rules_from(self, settings: Settings) -> RulesT:
        return self.rules_type.from_settings(settings)

    @property
    def default_rules(self) -> RulesT:
        return self.rules_from(self.rulebook.preset(DEFAULT_PRESET))
