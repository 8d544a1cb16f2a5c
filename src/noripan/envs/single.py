"""One game as a Gymnasium environment."""

from typing import Any

import numpy as np
from gymnasium import Env
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Discrete

from noripan.core.rules.rulebook import DEFAULT_PRESET
from noripan.core.typed import as_text
from noripan.envs.batch import (
    FORFEITED,
    GOING,
    START,
    Array,
    Batch,
    Info,
    check_render_mode,
    checked_action,
)
from noripan.locale import _

TEXT_MODES: Info = {"render_modes": ["ansi", "human"], "render_fps": 2}


def reset_needed() -> ResetNeeded:
    return ResetNeeded(_("There is no episode under way. Call reset() first."))


def shown(text: str, mode: str | None) -> Any:
    """What `render` returns."""
    if mode == "human":
        print(text, end="\n\n")
    return text if mode == "ansi" else None


class SingleEnv(Env[Any, Any]):
    metadata = TEXT_MODES
    batch_of: type[Batch]

    def __init__(
        self, rules: Any = DEFAULT_PRESET, *, coach: bool = False, render_mode: str | None = None
    ) -> None:
        check_render_mode(render_mode, self.metadata["render_modes"])
        self._batch = batch = self.batch_of(rules, 1)
        self.rules, self.moves, self.fields = batch.rules, batch.moves, batch.fields
        self.observation_space = batch.observation_space
        self.action_space = Discrete(len(batch.moves))
        self.render_mode = render_mode
        self._coach = coach
        self._action = np.zeros(1, np.int64)
        self._is_going = False
        self._seeded_from: np.random.Generator | None = None

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Any, Info]:
        """The option `deal` gives the episode's first cards or dice."""
        batch = self._batch
        script = (
            batch.read_deal(as_text(options["deal"])) if options and "deal" in options else None
        )
        super().reset(seed=seed)
        if self.np_random is not self._seeded_from:
            self._seeded_from = self.np_random
            batch.seed(np.arange(1), self.np_random)
        self._action[0] = START
        batch.advance(self._action, script)
        self._is_going = True
        return batch.observation(0), self._info(False, 0.0)

    def step(self, action: Any) -> tuple[Any, float, bool, bool, Info]:
        if not self._is_going:
            raise reset_needed()
        if type(action) is not int or not 0 <= action < len(self.moves):
            action = checked_action(action, len(self.moves))
        batch = self._batch
        self._action[0] = action
        batch.advance(self._action)
        reward, status = batch.outputs.rewards.item(), batch.outputs.status.item()
        self._is_going, forfeit = status == GOING, status == FORFEITED
        regret = 0.0
        if self._coach:
            regret = float(self._values.max() - (reward if forfeit else self._values[action]))
        return batch.observation(0), reward, status != GOING, False, self._info(forfeit, regret)

    def action_masks(self) -> Array:
        mask: Array = self._batch.outputs.masks[0].astype(bool)
        return mask

    def render(self) -> Any:
        if self._seeded_from is None:
            raise reset_needed()
        return shown(self._batch.text(0), self.render_mode)

    def _info(self, forfeit: bool, regret: float) -> Info:
        info = {"action_mask": self._batch.outputs.masks[0].copy(), "forfeit": forfeit}
        if self._coach:
            self._values: Array = self._batch.action_values()[0]
            info |= {"action_values": self._values.copy(), "regret": regret}
        if self.render_mode == "human":
            self.render()
        return info
