"""Solo games of Yacht side by side."""

import numpy as np
from msgspec.structs import replace

from noripan.envs.batch import Array, Batch
from noripan.envs.yacht.kernels import GAME, IS_OPEN, Tables, step_games, weigh_actions
from noripan.envs.yacht.spaces import fields_of, move_names, observation_space_of
from noripan.yacht.engine.card import Card
from noripan.yacht.engine.game import Game
from noripan.yacht.exact.kernels import Scoring, new_rows
from noripan.yacht.exact.lattice import ROLLS
from noripan.yacht.exact.mean import solved
from noripan.yacht.exact.states import RuleArrays
from noripan.yacht.notation import read_dice
from noripan.yacht.rules import RulesOrSource, load_rules


class SoloGames(Batch):
    def __init__(self, rules: RulesOrSource, count: int) -> None:
        self.rules = load_rules(rules)
        arrays = RuleArrays(self.rules)
        self._scoring, self._tables = Scoring.of(arrays), Tables.of(arrays)
        self.moves, self.fields = move_names(self.rules), fields_of(self.rules)
        self.observation_space = space = observation_space_of(arrays)
        self._make_room(count, GAME, space.shape[0])

    def run_kernel(self, actions: Array, scripted: int) -> None:
        step_games(self.games, actions, scripted, self._scoring, self._tables, self.outputs)

    def observation(self, place: int) -> Array:
        row: Array = self.outputs.observations[place].copy()
        return row

    def observations(self) -> Array:
        return self.outputs.observations.copy()

    def action_values(self) -> Array:
        values, rows = np.zeros(self.outputs.masks.shape), new_rows(self.rules.rolls)
        solution = solved(self.rules).values
        weigh_actions(self.games, self._scoring, self._tables, self.outputs, solution, rows, values)
        return values

    def view(self, place: int) -> Game:
        game, rules = self.games[place], self.rules
        boxes = zip(rules.boxes, game["card"].tolist(), strict=False)
        card = Card(rules, {box: points for box, points in boxes if points != IS_OPEN})
        card = replace(card, extra_bonus=int(game["total"]) - card.total)
        if card.is_full:
            return Game((card,))
        return Game((card,), dice=ROLLS[game["roll"]], roll=rules.rolls - int(game["rerolls"]))

    def read_deal(self, text: str) -> list[int]:
        return [face - 1 for face in read_dice(text)]
