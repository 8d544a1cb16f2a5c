"""What every game offers to the code that plays, stores and shows it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Final, Generic, Literal, Protocol, Self, TypeVar

from msgspec import Struct

from noripan.core.errors import IllegalMove, MalformedInput
from noripan.core.typed import quoted
from noripan.locale import N_, _

MoveT = TypeVar("MoveT")
ViewT_co = TypeVar("ViewT_co", covariant=True)


class _Chance(Enum):
    CHANCE = "chance"


CHANCE: Final = _Chance.CHANCE
Turn = int | Literal[_Chance.CHANCE] | None
"""Who acts next: a seat's number, chance, or nobody once the game is over."""


class Refusal(Struct, frozen=True):
    """Why a move is refused. It is put into words only if someone tries the move."""

    message: str
    values: Mapping[str, object] = {}

    def __str__(self) -> str:
        return _(self.message, **self.values)

    def error(self) -> IllegalMove:
        return IllegalMove(str(self))


GAME_OVER = Refusal(N_("The game is over."))
CHANCE_IS_NEXT = Refusal(N_("A card or a die must come before the next move."))
MOVE_IS_NEXT = Refusal(N_("A move must come before the next card or die."))


@dataclass(frozen=True, slots=True)
class Advice(Generic[MoveT]):
    """A legal move and its exact value."""

    move: MoveT
    value: float


class Game(Protocol[MoveT, ViewT_co]):
    """A frozen state that hashes. `str(move)` is a move's token in logs, JSON and `read_token`."""

    def __hash__(self) -> int: ...

    @property
    def turn(self) -> Turn: ...

    def view(self, seat: int | None = None) -> ViewT_co:
        """All that a seat may know, and so all that a screen or the coach is given. It hashes.

        By default it is the view of the seat on turn, or of the one that chance is serving.
        """

    def returns(self) -> Sequence[float]:
        """Each seat's score so far."""

    def legal_moves(self) -> Sequence[MoveT]: ...

    def refusal(self, move: MoveT) -> Refusal | None: ...

    def read_token(self, token: str) -> MoveT: ...

    def apply(self, move: MoveT) -> Self: ...

    def odds(self) -> Mapping[str, int]:
        """On chance's turn: the weight of each card or face that can come."""

    @property
    def outcomes_due(self) -> int:
        """How many cards or dice come next, whatever they turn out to be. 0 off chance's turn."""

    def apply_chance(self, *outcomes: str) -> Self:
        """The next card or die, or as many of those that are due."""


def check_seat(seat: int, seats: int) -> int:
    if seat not in range(seats):
        raise MalformedInput(
            _("The seats are 0 to {last}, not {seat}.", last=seats - 1, seat=quoted(seat))
        )
    return int(seat)
