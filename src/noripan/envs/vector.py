"""Many games as one Gymnasium vector environment."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.spaces import Discrete
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from noripan.core.errors import MalformedInput
from noripan.core.rules.rulebook import DEFAULT_PRESET
from noripan.core.typed import as_text, described
from noripan.envs.batch import (
    FORFEITED,
    GOING,
    START,
    WAIT,
    Array,
    Batch,
    Info,
    check_render_mode,
    checked_action,
    is_within,
)
from noripan.envs.single import TEXT_MODES, reset_needed
from noripan.locale import _

MOST_ENVS = 2**20


class NativeVectorEnv(VectorEnv[Any, Any, Array]):
    metadata = TEXT_MODES | {"render_modes": ["ansi"], "autoreset_mode": AutoresetMode.NEXT_STEP}
    batch_of: type[Batch]

    def __init__(
        self,
        num_envs: int = 1,
        rules: Any = DEFAULT_PRESET,
        *,
        coach: bool = False,
        render_mode: str | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
    ) -> None:
        if not is_within(num_envs, 1, MOST_ENVS):
            raise MalformedInput(
                _(
                    "num_envs is a whole number from 1 to {most:,}, not {count}.",
                    most=MOST_ENVS,
                    count=described(num_envs),
                )
            )
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self.metadata = self.metadata | {"autoreset_mode": self.autoreset_mode}
        check_render_mode(render_mode, self.metadata["render_modes"])
        self.num_envs, self.render_mode = int(num_envs), render_mode
        self._batch = batch = self.batch_of(rules, self.num_envs)
        self.rules, self.moves, self.fields = batch.rules, batch.moves, batch.fields
        self.single_observation_space = batch.observation_space
        self.single_action_space = Discrete(len(batch.moves))
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._coach = coach
        self._seeded_from: np.random.Generator | None = None

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Any, Info]:
        """The options are `reset_mask`, and `deal` for the first cards or dice of each game."""
        options = options or {}
        chosen = self._one_each(options.get("reset_mask", self._everyone()), "reset_mask")
        chosen = chosen.astype(bool)
        if self._seeded_from is None and not chosen.all():
            raise reset_needed()
        script = self._batch.read_deal(as_text(options["deal"])) if "deal" in options else None
        self._seed(seed, chosen)
        return self._start(chosen, script), self._info(chosen, np.zeros(self.num_envs))

    def step(self, actions: Any) -> tuple[Any, Array, Array, Array, Info]:
        batch, outputs = self._batch, self._batch.outputs
        was_over = outputs.status != GOING
        resets_by_itself = self.autoreset_mode is not AutoresetMode.DISABLED
        if self._seeded_from is None or (not resets_by_itself and was_over.any()):
            raise reset_needed()
        actions = self._checked(actions, was_over)
        batch.advance(np.where(was_over, START, actions))
        rewards, is_over = outputs.rewards.copy(), outputs.status != GOING
        info = self._info(self._everyone(), self._regrets(actions, was_over))
        if self.autoreset_mode is AutoresetMode.SAME_STEP and is_over.any():
            return self._start_again(rewards, is_over, info)
        return batch.observations(), rewards, is_over, np.zeros_like(is_over), info

    def action_masks(self) -> Array:
        return self._batch.outputs.masks.astype(bool)

    def render(self) -> Any:
        if self._seeded_from is None:
            raise reset_needed()
        return tuple(map(self._batch.text, range(self.num_envs))) if self.render_mode else None

    def _seed(self, seed: int | Sequence[int | None] | None, chosen: Array) -> None:
        """One seed serves all the games. In a list, each is that of a single environment."""
        is_listed = np.ndim(seed) > 0  # type: ignore[arg-type]
        own_seeds = self._one_each(np.array(seed, object), "seed") if is_listed else ()
        super().reset(seed=None if is_listed else seed)  # type: ignore[arg-type]
        if self.np_random is not self._seeded_from:
            self._seeded_from = self.np_random
            self._batch.seed(np.flatnonzero(chosen), self.np_random)
        for place, own in enumerate(own_seeds):
            if chosen[place] and own is not None:
                self._batch.seed(np.array([place]), seeding.np_random(own)[0])

    def _start(self, chosen: Array, script: list[int] | None = None) -> Any:
        self._batch.advance(np.where(chosen, np.int64(START), WAIT), script)
        return self._batch.observations()

    def _start_again(
        self, rewards: Array, is_over: Array, last: Info
    ) -> tuple[Any, Array, Array, Array, Info]:
        """The finished games' last observation and info go into the info of their next start."""
        final_obs = np.full(self.num_envs, None, object)
        for place in np.flatnonzero(is_over).tolist():
            final_obs[place] = self._batch.observation(place)
        final_info = {key: is_over.copy() if key[0] == "_" else last[key] for key in last}
        observations = self._start(is_over)
        info = self._info(self._everyone(), last.get("regret", 0.0) * ~is_over)
        info |= _marked({"final_obs": final_obs, "final_info": final_info}, is_over)
        return observations, rewards, is_over, np.zeros_like(is_over), info

    def _regrets(self, actions: Array, was_over: Array) -> Array | None:
        if not self._coach:
            return None
        outputs = self._batch.outputs
        taken = self._values[np.arange(self.num_envs), np.where(was_over, 0, actions)]
        taken = np.where(outputs.status == FORFEITED, outputs.rewards, taken)
        regrets: Array = self._values.max(axis=1) - taken
        return regrets

    def _info(self, has_info: Array, regrets: Array | None) -> Info:
        outputs = self._batch.outputs
        info: Info = {"action_mask": outputs.masks.copy(), "forfeit": outputs.status == FORFEITED}
        if self._coach:
            self._values: Array = self._batch.action_values()
            info |= {"action_values": self._values.copy(), "regret": regrets}
        return _marked(info, has_info)

    def _checked(self, given: Any, ignored: Array) -> Array:
        actions = self._one_each(given, "actions")
        if actions.dtype.kind not in "biu":
            return np.array([checked_action(each, len(self.moves)) for each in actions], np.int64)
        if (is_wrong := ((actions < 0) | (actions >= len(self.moves))) & ~ignored).any():
            checked_action(actions[is_wrong][0], len(self.moves))
        return actions.astype(np.int64, copy=False)

    def _one_each(self, given: Any, name: str) -> Array:
        values = np.asarray(given)
        if values.shape != (self.num_envs,):
            raise MalformedInput(
                _(
                    "{name} must have the shape ({count},), not {shape}.",
                    name=name,
                    count=self.num_envs,
                    shape=values.shape,
                )
            )
        return values

    def _everyone(self) -> Array:
        return np.ones(self.num_envs, bool)


def _marked(info: Info, has_info: Array) -> Info:
    """Gymnasium puts `_key` beside each key, to say which games it speaks of."""
    return info | {f"_{key}": has_info.copy() for key in info}
