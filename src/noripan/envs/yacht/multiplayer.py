"""Yacht for two to six agents, as a PettingZoo environment on the engine."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.utils import seeding
from pettingzoo import AECEnv

from noripan import yacht
from noripan.core.errors import MalformedInput, RulesError
from noripan.core.game import Advice
from noripan.core.rules.rulebook import DEFAULT_PRESET
from noripan.core.typed import described, quoted, suggestion
from noripan.envs.batch import Array, Info, check_render_mode, checked_action, is_within
from noripan.envs.single import TEXT_MODES, reset_needed, shown
from noripan.envs.yacht.spaces import (
    FIRST_BOX,
    fields_of,
    move_names,
    move_of,
    observation_space_of,
)
from noripan.locale import _
from noripan.yacht.boxes import DICE
from noripan.yacht.engine.game import MAX_PLAYERS
from noripan.yacht.exact.states import RuleArrays
from noripan.yacht.rules import RulesOrSource

REWARDS = ("score", "win")


class YachtAECEnv(AECEnv[str, Any, Any]):
    metadata = TEXT_MODES | {"name": "noripan/Yacht-v0", "is_parallelizable": False}

    def __init__(
        self,
        rules: RulesOrSource = DEFAULT_PRESET,
        *,
        players: int = 2,
        reward: str = "score",
        coach: bool = False,
        render_mode: str | None = None,
    ) -> None:
        if not is_within(players, 2, MAX_PLAYERS):
            raise RulesError(
                _(
                    "This environment takes 2 to {most} players, not {count}.",
                    most=MAX_PLAYERS,
                    count=described(players),
                )
            )
        if reward not in REWARDS:
            problem = _("There is no reward named {name}.", name=quoted(reward))
            raise MalformedInput(f"{problem} {suggestion(str(reward), REWARDS)}")
        check_render_mode(render_mode, self.metadata["render_modes"])
        self.rules, self.render_mode = yacht.load_rules(rules), render_mode
        self.moves, self.fields = move_names(self.rules), fields_of(self.rules)
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        self.agents = []
        arrays, actions = RuleArrays(self.rules), len(self.moves)
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=observation_space_of(arrays, (players,)),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.possible_agents
        }
        self._plays_to_win, self._coach = reward == "win", coach
        self._generator = seeding.np_random()[0]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Info | None = None) -> None:
        """The option `deal` gives the game's first dice."""
        if seed is not None:
            self._generator = seeding.np_random(seed)[0]
        self._table = yacht.play(
            self.rules,
            players=len(self.possible_agents),
            seed=int(self._generator.integers(2**63)),
            deal=(options or {}).get("deal", ""),
        )
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self._regrets = [0.0] * len(self.agents)
        self._forfeiter: int | None = None
        self._ask_next()

    def step(self, action: Any) -> None:
        if not self.agents:
            raise reset_needed()
        agent, game = self.agent_selection, self._table.view
        if self.terminations[agent]:
            self._was_dead_step(action)
            return
        action = checked_action(action, len(self.moves))
        if is_legal := self._mask[action]:
            self._table.play(move_of(action, game.dice, self.rules))
        else:
            self._forfeiter = game.seat
        if self._coach:
            taken = self._values[action] if is_legal else 0.0
            self._regrets[game.seat] = float(self._values.max() - taken)
        self._cumulative_rewards[agent] = 0.0
        self.rewards = dict(zip(self.agents, self._rewards_since(game).tolist(), strict=True))
        self._accumulate_rewards()
        self.terminations = dict.fromkeys(self.agents, self._is_over)
        self._ask_next()

    def observe(self, agent: str) -> dict[str, Array]:
        """A row for each player, as in the solo game, from the agent's own in order of play."""
        self._check_begun()
        seat, players = self.possible_agents.index(agent), len(self.possible_agents)
        rows = [self._row((seat + ahead) % players) for ahead in range(players)]
        return {"observation": np.array(rows, np.int32), "action_mask": self._mask_of(seat)}

    def action_masks(self) -> Array:
        """Those of the agent on turn."""
        self._check_begun()
        return self._mask.astype(bool)

    def render(self) -> Any:
        self._check_begun()
        return shown(str(self._table.view), self.render_mode)

    def close(self) -> None:
        """There is nothing to release, but PettingZoo asks for this beside `render`."""

    @property
    def _is_over(self) -> bool:
        return self._table.is_over or self._forfeiter is not None

    def _check_begun(self) -> None:
        if not hasattr(self, "_table"):
            raise reset_needed()

    def _rewards_since(self, before: yacht.Game) -> Array:
        totals: Array = np.array(self._table.returns(), float)
        if not self._plays_to_win:
            return np.subtract(totals, before.returns(), out=totals)
        if self._forfeiter is None:
            wins = totals == totals.max()
        else:
            wins = np.arange(len(totals)) != self._forfeiter
        shares: Array = self._is_over * wins / wins.sum()
        return shares

    def _ask_next(self) -> None:
        game = self._table.view
        moves = [move_of(action, game.dice, self.rules) for action in range(len(self.moves))]
        legal = set() if self._is_over else set(game.legal_moves())
        self._mask = np.array([move in legal for move in moves], np.int8)
        self.agent_selection = self.possible_agents[game.seat]
        self.infos = {
            agent: {"action_mask": self._mask_of(seat), "forfeit": seat == self._forfeiter}
            for seat, agent in enumerate(self.agents)
        }
        if self._coach:
            self._add_advice(game, moves)
        if self.render_mode == "human":
            self.render()

    def _add_advice(self, game: yacht.Game, moves: Sequence[yacht.Move]) -> None:
        for agent, regret in zip(self.agents, self._regrets, strict=True):
            self.infos[agent]["regret"] = regret
        if self._is_over:
            return
        opponents = game.opponents if self._plays_to_win else ()
        advice: Sequence[Advice[yacht.Move]] = yacht.advise(game.position, against=opponents)
        by_move = {each.move: each.value for each in advice}
        self._values = np.array([by_move.get(move, -np.inf) for move in moves])
        is_exact = not isinstance(advice[0], yacht.ChanceAdvice) or advice[0].exact
        self.infos[self.agent_selection] |= {
            "action_values": self._values.copy(),
            "exact": is_exact,
        }

    def _mask_of(self, seat: int) -> Array:
        mask: Array = self._mask * np.int8(seat == self._table.view.seat)
        return mask

    def _row(self, seat: int) -> list[int]:
        game, boxes = self._table.view, self.rules.boxes
        card, may_score = game.cards[seat], self._mask_of(seat)[FIRST_BOX:]
        has_dice = seat == game.seat and not self._is_over
        return [
            *([*sorted(game.dice), game.position.rerolls] if has_dice else [0] * (DICE + 1)),
            card.subtotal,
            card.yacht_holds_points,
            card.total,
            *(box not in card.filled for box in boxes),
            *(
                may and card.points(box, game.dice)
                for box, may in zip(boxes, may_score, strict=True)
            ),
        ]
