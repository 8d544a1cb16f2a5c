"""Rounds of blackjack side by side, each for a bet of 1 and from a full shoe."""

from collections import Counter
from functools import lru_cache
from operator import itemgetter
from typing import Any

import numpy as np
from gymnasium.spaces import Discrete, Tuple
from msgspec.structs import replace

from noripan.blackjack.coach import round_values
from noripan.blackjack.engine import refusals
from noripan.blackjack.engine.cards import RANKS, VALUES
from noripan.blackjack.engine.game import Game
from noripan.blackjack.engine.view import View
from noripan.blackjack.exact.counts import CARDS
from noripan.blackjack.notation import read_cards
from noripan.blackjack.rules import Rules, RulesOrSource, load_rules
from noripan.core.game import CHANCE
from noripan.core.typed import quoted
from noripan.envs.batch import GOING, Array, Batch
from noripan.envs.blackjack import kernel
from noripan.envs.blackjack.tables import MOVES, WON, Tables, moves_in, tables_of

_TOTALS = 32
"""As in Gymnasium's own game. A hand of 20 busts with 30 at most."""
_MOST_REMEMBERED = 200_000


class Rounds(Batch):
    def __init__(self, rules: RulesOrSource, count: int) -> None:
        self.rules = load_rules(rules)
        self._tables = tables_of(self.rules)
        self.moves = moves_in(self._tables)
        found = _fields(self.rules, self._tables)
        columns, sizes = zip(*found.values(), strict=True)
        self.fields = {name: place for place, name in enumerate(found)}
        self.observation_space = Tuple(Discrete(size) for size in sizes)
        self._columns = itemgetter(*columns)
        self._make_room(count, kernel.ROUND, kernel.WIDTH)

    def run_kernel(self, actions: Array, scripted: int) -> None:
        kernel.step_rounds(self.games, actions, scripted, self._tables, self.outputs)

    def observation(self, place: int) -> Any:
        return self._columns(self.outputs.observations[place].tolist())

    def observations(self) -> Any:
        return tuple(
            column.astype(np.int64) for column in self._columns(self.outputs.observations.T)
        )

    def action_values(self) -> Array:
        """The observation settles them, so each is worked out once."""
        values = np.zeros(self.outputs.masks.shape)
        is_going, is_settled = self.outputs.status == GOING, self.games["phase"] == kernel.SETTLED
        values[is_going & is_settled] = self.games["net"][is_going & is_settled, None]
        known = _known_values(self.rules)
        if len(known) > _MOST_REMEMBERED:
            known.clear()
        for place in np.flatnonzero(~is_settled).tolist():
            if (found := known.get(observation := self.observation(place))) is None:
                by_move = round_values(self.view(place))
                found = known[observation] = [by_move.get(move, -np.inf) for move in self.moves]
            values[place] = found
        return values

    def view(self, place: int) -> View:
        round, game = self.games[place], Game.start(replace(self.rules, bets=False))
        cards = [RANKS[rank] for rank in round["draws"][: round["drawn"]]]
        moves = [MOVES[action] for action in round["moves"][: round["moved"]]]
        while cards or moves:
            is_dealing = game.turn is CHANCE
            game = game.apply_chance(cards.pop(0)) if is_dealing else game.apply(moves.pop(0))
        return game.view()

    def read_deal(self, text: str) -> list[int]:
        cards = read_cards(text)
        for card, count in Counter(cards).items():
            if 0 < self._tables.copies < count:
                raise refusals.not_in_the_shoe(quoted(card)).error()
        return [RANKS.index(card) for card in cards]


@lru_cache(maxsize=4)
def _known_values(_rules: Rules) -> dict[tuple[int, ...], list[float]]:
    return {}


def _fields(rules: Rules, tables: Tables) -> dict[str, tuple[int, int]]:
    """The column and the size of each part of an observation that matters under these rules."""
    values = max(VALUES.values()) + 1
    fields = {
        "total": (kernel.TOTAL, _TOTALS),
        "upcard": (kernel.UPCARD, values),
        "soft": (kernel.SOFT, 2),
        "cards": (kernel.CARDS, int(tables.hands["cards"].max()) + 1),
        "pair": (kernel.PAIR, 2),
        "phase": (kernel.PHASE, kernel.SETTLED + 1),
    }
    if rules.insurance:
        fields["insured"] = kernel.INSURED, 2
    if rules.max_hands > 1:
        fields["split_card"] = kernel.SPLIT_CARD, values
        fields["waiting"] = kernel.WAITING, rules.max_hands
    for earlier in range(rules.max_hands - 1):
        fields[f"result_{earlier + 1}"] = kernel.RESULTS + earlier, WON + 1
        fields[f"stakes_{earlier + 1}"] = kernel.STAKES + earlier, 3
    for place, card in enumerate(CARDS if tables.copies else ()):
        ranks = list(VALUES.values()).count(VALUES[card])
        fields[f"seen_{card}"] = kernel.SEEN + place, ranks * tables.copies + 1
    return fields
