"""One step of a game: a move, a card or a die, with the states on either side of it."""

from typing import Any, Generic

from msgspec import Struct
from typing_extensions import TypeVar

from noripan.core.game import CHANCE, Game

AnyGame = Game[Any, Any]
GameT = TypeVar("GameT", bound=AnyGame, default=Any)


class Step(Struct, Generic[GameT], frozen=True):
    before: GameT
    move: Any
    """None where chance took the step."""
    token: str
    after: GameT
    by_bot: bool = False
    """Whether a bot made the move, in a seat of its own or in a person's."""


def take_step(state: GameT, token: str) -> Step[GameT]:
    if state.turn is CHANCE:
        return Step(state, None, token, state.apply_chance(token))
    move = state.read_token(token)
    return Step(state, move, str(move), state.apply(move))
