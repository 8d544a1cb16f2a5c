"""One step of a game: a move, a card or a die, with the states on either side of it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Generic

from msgspec import Struct
from typing_extensions import TypeVar

from noripan.core.game import Game

AnyGame = Game[Any, Any]
GameT = TypeVar("GameT", bound=AnyGame, default=Any)


class Step(Struct, Generic[GameT], frozen=True):
    before: GameT
    move: Any
    """None where chance took the step."""
    token: str
    """Or those of several cards or dice, joined by commas as in a log."""
    after: GameT
    by_bot: bool = False
    """Whether a bot made the move, in a seat of its own or in a person's."""


def take_step(state: GameT, token: str) -> Step[GameT]:
    if state.outcomes_due:
        return Step(state, None, token, state.apply_chance(token))
    return _move_step(state, token)


def steps_one_by_one(state: GameT, tokens: Iterable[str]) -> Iterator[Step[GameT]]:
    for token in tokens:
        step = take_step(state, token)
        state = step.after
        yield step


def steps_in_bulk(state: GameT, tokens: Sequence[str]) -> Iterator[Step[GameT]]:
    """A whole roll or opening deal is one step, which is much quicker."""
    done = 0
    while done < len(tokens):
        if due := state.outcomes_due:
            outcomes = tokens[done : done + due]
            step = Step(state, None, ",".join(outcomes), state.apply_chance(*outcomes))
        else:
            step = _move_step(state, tokens[done])
        done += due or 1
        state = step.after
        yield step


def _move_step(state: GameT, token: str) -> Step[GameT]:
    move = state.read_token(token)
    return Step(state, move, str(move), state.apply(move))
