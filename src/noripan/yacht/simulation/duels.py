"""Bots against each other, all games a turn at a time."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import reduce

import numpy as np

from noripan.yacht.bots import CHAMPION
from noripan.yacht.engine.card import Card
from noripan.yacht.exact.kernels import SCORE_BITS, Playing, new_rows, play_turns
from noripan.yacht.exact.mean import solved
from noripan.yacht.exact.recent import Recent
from noripan.yacht.exact.states import Array
from noripan.yacht.exact.styles import style_of
from noripan.yacht.rules import Rules
from noripan.yacht.simulation.champion import play_champion_turns
from noripan.yacht.simulation.results import Tally, merge
from noripan.yacht.simulation.solo import tally_of, thrower, totals_of
from noripan.yacht.winning.champion import LateRows, champion_forecast
from noripan.yacht.winning.estimates import Forecast, WinShares
from noripan.yacht.winning.solver import chance_solver
from noripan.yacht.winning.turn.ends import Turn

CHUNK = 6000
"""Any number of players divides it, so each has every seat equally often."""

FEW_GAMES = 2000
"""Up to here, tables for the cards that come up are quicker or far smaller than one for all."""

kept_rows: Recent[LateRows] = Recent(1)
"""Hundreds of megabytes under some rules, so a run clears it."""


def rows_for_any_game(rules: Rules, players: int, threads: int | None = None) -> LateRows:
    return kept_rows.get(
        (rules, players), lambda: LateRows.of(chance_solver(rules), players, threads)
    )


def play_duels(rules: Rules, levels: Sequence[str], many: bool, games: int, seed: int) -> Tally:
    """The tally is the first bot's. It takes each seat in turn."""
    rows = rows_for_any_game(rules, len(levels)) if many and CHAMPION in levels else None
    tallies = []
    for seat in range(min(len(levels), games)):
        count = len(range(seat, games, len(levels)))
        duels = Duels(rules, levels, count, thrower(rules, count, seed + seat), rows)
        tallies.append(duels.play(seat))
    return reduce(merge, tallies)


class Duels:
    """Games among the same bots in the same seats. `throw` gives a turn's throws."""

    def __init__(
        self,
        rules: Rules,
        levels: Sequence[str],
        count: int,
        throw: Callable[[], Array],
        rows: LateRows | None = None,
    ) -> None:
        self._rules, self._levels, self._throw, self._rows = rules, levels, throw, rows
        self._arrays = solved(rules).arrays
        self._playing = Playing.of(self._arrays)
        start = self._arrays.state(Card(rules)) << SCORE_BITS
        self.games = np.full((len(levels), count), start, np.int64)
        """By bot and game."""
        self._boxes = np.zeros((len(levels), 2, len(rules.boxes)), np.int64)

    def play(self, seat: int) -> Tally:
        """To the end, with the first bot in that seat and the others after it in order."""
        for open_boxes in range(len(self._rules.boxes), 0, -1):
            for bot in np.roll(range(len(self._levels)), seat).tolist():
                self.play_turn(bot, open_boxes)
        totals = totals_of(self._arrays, self.games)
        won = totals == totals.max(axis=0)
        winners = Counter(won.sum(axis=0)[won[0]].tolist())
        return tally_of(self._arrays, self.games[0], self._boxes[0], winners)

    def play_turn(self, bot: int, open_boxes: int) -> None:
        if self._levels[bot] == CHAMPION:
            self._play_for_the_win(bot, open_boxes)
        else:
            self._play_for_points(bot)

    def forecast(self, bot: int, open_boxes: int) -> Forecast:
        states = np.roll(self.games, -bot, axis=0) >> SCORE_BITS
        return champion_forecast(chance_solver(self._rules), states, open_boxes, self._rows)

    def _play_for_the_win(self, bot: int, open_boxes: int) -> None:
        ends, forecast = chance_solver(self._rules).ends, self.forecast(bot, open_boxes)
        turn, shares = Turn.for_ends(ends), WinShares.up_to(self._arrays.most_points)
        games, throws = np.roll(self.games, -bot, axis=0), self._throw()
        boxes = self._boxes[bot]
        play_champion_turns(ends, self._playing, forecast, games, throws, turn, shares, boxes)
        self.games[bot] = games[0]

    def _play_for_points(self, bot: int) -> None:
        solution, planned = style_of(self._levels[bot], self._rules)
        order = self.games[bot].argsort()
        games, throws = self.games[bot, order], self._throw()[order]
        rows, boxes = new_rows(max(planned, 1)), self._boxes[bot]
        play_turns(
            solution.scoring, self._playing, solution.values, planned, games, throws, rows, boxes
        )
        self.games[bot, order] = games
