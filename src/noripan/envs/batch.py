"""Games side by side in arrays, which one kernel steps. A single environment is a batch of one."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from numbers import Integral
from typing import Any, NamedTuple

import numpy as np
from gymnasium import Space
from numpy import uint64
from numpy.typing import NDArray

from noripan.core.errors import IllegalMove, MalformedInput
from noripan.core.numeric.kernels import kernel
from noripan.core.typed import described, quoted, suggestion
from noripan.locale import _

Array = NDArray[Any]
Info = dict[str, Any]

START, WAIT = -1, -2
"""In place of an action: begin an episode, or leave the game as it is."""

GOING, FINISHED, FORFEITED = range(3)

LUCK = [("stream", "u8"), ("scripted", "i2"), ("drawn", "i2")]
"""What every game's record holds besides `draws`, its cards or dice. The scripted ones lead."""


class Outputs(NamedTuple):
    """What the last step left, by game."""

    observations: Array
    masks: Array
    """Where there is nothing to decide, every action is allowed."""
    rewards: Array
    status: Array


@kernel
def random_below(game: Any, limit: int) -> int:
    """From the game's own SplitMix64 stream. The limit is below 2,048.

    To hand a kernel a NumPy generator takes several times as long as a whole step.
    """
    game.stream += uint64(0x9E3779B97F4A7C15)
    bits = (game.stream ^ game.stream >> uint64(30)) * uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> uint64(27)) * uint64(0x94D049BB133111EB)
    bits ^= bits >> uint64(31)
    return int(np.int64((bits >> uint64(11)) * uint64(limit) >> uint64(53)))


class Batch(ABC):
    rules: Any
    moves: Sequence[Any]
    """What each action means."""
    fields: dict[str, Any]
    """Where each part of an observation is."""
    observation_space: Space[Any]

    @abstractmethod
    def __init__(self, rules: Any, count: int) -> None: ...

    def _make_room(self, count: int, record: np.dtype[Any], width: int) -> None:
        self.games = np.zeros(count, record)
        self.outputs = Outputs(
            np.zeros((count, width), np.int32),
            np.ones((count, len(self.moves)), np.int8),
            np.zeros(count),
            np.full(count, FINISHED, np.int8),
        )

    def advance(self, actions: Array, script: list[int] | None = None) -> None:
        """Give each game its action, `START` or `WAIT`. Those that start draw the script first."""
        if script:
            script = script[: self.games["draws"].shape[1]]  # more than any episode draws
            self.games["draws"][actions == START, : len(script)] = script
        self.run_kernel(actions, len(script) if script else 0)

    @abstractmethod
    def run_kernel(self, actions: Array, scripted: int) -> None:
        """Step the games, and fill in `outputs`."""

    @abstractmethod
    def observation(self, place: int) -> Any: ...

    @abstractmethod
    def observations(self) -> Any: ...

    @abstractmethod
    def action_values(self) -> Array:
        """By game and action: the rewards still to come. Minus infinity for an illegal action."""

    @abstractmethod
    def view(self, place: int) -> object:
        """The game as the engine has it."""

    @abstractmethod
    def read_deal(self, text: str) -> list[int]: ...

    def seed(self, places: Array, generator: np.random.Generator) -> None:
        self.games["stream"][places] = generator.integers(2**64, size=len(places), dtype=uint64)

    def text(self, place: int) -> str:
        has_forfeited = self.outputs.status[place] == FORFEITED
        ending = [_("The action was illegal, so the game is forfeit.")] * int(has_forfeited)
        return "\n".join([str(self.view(place)), *ending])


def is_within(value: Any, low: int, high: int) -> bool:
    return isinstance(value, Integral) and low <= int(value) <= high


def checked_action(action: Any, actions: int) -> int:
    """A number that is no action at all is a fault in the program, not a move."""
    if getattr(action, "ndim", None) == 0:  # NumPy's scalars, and any library's like them
        action = action.item()
    if not is_within(action, 0, actions - 1):
        raise IllegalMove(
            _(
                "An action is a whole number from 0 to {last}, not {action}.",
                last=actions - 1,
                action=described(action),
            )
        )
    return int(action)


def check_render_mode(mode: str | None, modes: Sequence[str]) -> None:
    if mode is not None and mode not in modes:
        problem = _("There is no render mode named {name}.", name=quoted(mode))
        raise MalformedInput(f"{problem} {suggestion(str(mode), modes)}")
