"""The champion's turns, compiled. It makes the choices of `bot_move`, by the same parts."""

import numpy as np

from noripan.core.numeric.kernels import kernel, part
from noripan.yacht.exact.kernels import SCORE_BITS, Playing, landing
from noripan.yacht.exact.states import Array
from noripan.yacht.winning.estimates import Forecast, WinShares, estimate_ends
from noripan.yacht.winning.turn.choices import STOP, best_end, best_keep, weigh_choices
from noripan.yacht.winning.turn.ends import Ends, Turn, list_ends, place_of


@part
def weigh_for_the_win(
    ends: Ends,
    forecast: Forecast,
    games: Array,
    game: int,
    players: Array,
    turn: Turn,
    shares: WinShares,
) -> int:
    """Weigh the first player's turn, and return their state. `players` is room for two rows."""
    states, totals = players[0], players[1]
    for player in range(len(games)):
        state, points = divmod(games[player, game], 1 << SCORE_BITS)
        states[player], totals[player] = state, points + ends.upper_bonus[state % ends.width]
    list_ends(ends, states[0], turn)
    estimate_ends(ends, forecast, states, totals, turn, shares)
    weigh_choices(ends, forecast.means, states[0], turn)
    return states[0]  # type: ignore[no-any-return]


@kernel
def play_champion_turns(
    ends: Ends,
    playing: Playing,
    forecast: Forecast,
    games: Array,
    throws: Array,
    turn: Turn,
    shares: WinShares,
    boxes: Array,
) -> None:
    """As `play_turns`, for the first row of `games`. The others are its opponents, in order."""
    players = np.empty((2, len(games)), np.int64)
    for game in range(games.shape[1]):
        state = weigh_for_the_win(ends, forecast, games, game, players, turn, shares)
        lower, upper = divmod(state, ends.width)
        keep = roll = end = 0
        for throw in range(ends.rolls):
            roll = landing(playing, keep, throws[game, throw])
            end, rank = best_end(ends, lower, upper, roll, turn)
            keep = best_keep(turn, roll, ends.rolls - 1 - throw, rank)
            if keep == STOP:
                break
        box = ends.boxes[end]
        points = playing.points[place_of(ends, lower, upper, roll)][box]
        boxes[0, box] += points
        boxes[1, box] += points == 0
        games[0, game] += ((turn.after[end] - state) << SCORE_BITS) + ends.gains[end]
