"""How often the champion beats perfect play, how honest the win chances are, and duels' speed.

Counting wins takes a million games for ± 0.05%. Instead, each of the champion's turns is credited
with how far its choices raise, on average, the win chance that `perfect` would have from there.
The sum is unbiased, and leaves out the luck of the dice.
"""

import argparse
import time
from collections.abc import Sequence
from functools import partial

import numba
import numpy as np

from benchmarks.timing import verdict
from noripan import yacht
from noripan.yacht.exact.kernels import LANES, SCORE_BITS
from noripan.yacht.simulation.champion import weigh_for_the_win
from noripan.yacht.simulation.duels import Duels
from noripan.yacht.simulation.solo import thrower, totals_of
from noripan.yacht.winning.champion import LateRows
from noripan.yacht.winning.curves import curve_table
from noripan.yacht.winning.estimates import WinShares, estimate_ends, estimate_games
from noripan.yacht.winning.solver import chance_solver
from noripan.yacht.winning.tables import stages
from noripan.yacht.winning.turn.choices import CHANCE_LANE, follow_choices
from noripan.yacht.winning.turn.ends import LISTED, Turn

WIN_RATES = {"house": 0.519, "clubhouse": 0.513, "yatzy": 0.52}
HONEST_WITHIN = 0.03
DUELS_A_SECOND = 5000
SPEED_GAMES = 24_000
BINS = 20


@numba.njit(nogil=True)
def chances_after_turn(ends, forecast, perfect, games, turn, shares, found):
    players = np.empty((2, len(games)), np.int64)
    for game in range(games.shape[1]):
        state = weigh_for_the_win(ends, forecast, games, game, players, turn, shares)
        follow_choices(ends, state, turn, 0, ends.rolls)
        estimate_ends(ends, perfect, players[0], players[1], turn, shares)
        for end in turn.listed[: turn.counts[LISTED]]:
            found[game] += turn.likelihood[end] * turn.worth[end * LANES + CHANCE_LANE]


def chances_now(solver, forecast, games):
    """By game and bot."""
    states = np.ascontiguousarray(games.T >> SCORE_BITS)
    totals = np.ascontiguousarray(totals_of(solver.arrays, games).T)
    chances, shares = np.empty(states.shape), WinShares.up_to(solver.arrays.most_points)
    estimate_games(forecast.table, states, totals, shares, chances)
    return chances / chances.sum(axis=1, keepdims=True)


def whole_tables(solver):
    """From every state: the best chance of each need, and that of perfect play."""
    planned = stages.for_every_need(solver.reach([solver.arrays.state(yacht.Card(solver.rules))]))
    late = planned if solver.is_small else planned[: solver.table_turns(2) + 1]
    return LateRows(solver.fill(late), solver.fill(planned, for_points=True))


def turns(rules, players, seat):
    for open_boxes in range(len(rules.boxes), 0, -1):
        for bot in np.roll(range(players), seat).tolist():
            yield open_boxes, bot


def win_rate(solver, rows, players, seat, count):
    """Each game's estimate."""
    rules, levels = solver.rules, ["champion"] + ["perfect"] * (players - 1)
    duels = Duels(rules, levels, count, thrower(rules, count, seat), rows)
    perfect = solver.forecast_from(rows.for_points)
    turn, shares = Turn.for_ends(solver.ends), WinShares.up_to(solver.arrays.most_points)
    found = np.full(count, 1 / players)
    for open_boxes, bot in turns(rules, players, seat):
        if bot == 0:
            forecast = duels.forecast(bot, open_boxes)
            found -= chances_now(solver, perfect, duels.games)[:, 0]
            chances_after_turn(solver.ends, forecast, perfect, duels.games, turn, shares, found)
        duels.play_turn(bot, open_boxes)
    return found


def win_rates(preset, solver, rows, count):
    for players, least in (2, WIN_RATES.get(preset, 0.5)), (4, 0.25):
        each = count // players**2 * 2
        seats = np.array([win_rate(solver, rows, players, seat, each) for seat in range(players)])
        print(
            f"{preset}, champion against {players - 1} perfect: {seats.mean():.2%} "
            f"± {seats.std() / seats.size**0.5:.2%} "
            f"({least:.1%}: {verdict(seats.mean() >= least)}); "
            f"by seat {', '.join(f'{rate:.2%}' for rate in seats.mean(axis=1))}"
        )


def honesty(preset, solver, rows, players, count):
    """Among champions, after every turn but the last: each player's estimate beside the outcome."""
    rules = solver.rules
    duels = Duels(rules, ["champion"] * players, count, thrower(rules, count, 1), rows)
    shown = []
    for open_boxes, bot in turns(rules, players, 0):
        duels.play_turn(bot, open_boxes)
        is_late = open_boxes <= solver.table_turns(players)
        if is_late:
            shown.append(chances_now(solver, solver.forecast_from(rows.for_need), duels.games))
        else:
            curves = curve_table(solver, duels.games >> SCORE_BITS)
            shown.append(chances_now(solver, solver.forecast_from(curves), duels.games))
    shown, won = np.ravel(shown[:-1]), np.ravel([shown[-1]] * (len(shown) - 1))
    bins = np.rint(shown * BINS).astype(int)
    errors = np.bincount(bins, won - shown) / np.bincount(bins)
    worst = np.abs(errors).argmax()
    print(
        f"{preset}, {players} players: the estimates are furthest out around {worst / BINS:.0%}, "
        f"by {errors[worst]:+.1%} "
        f"({HONEST_WITHIN:.0%}: {verdict(abs(errors[worst]) <= HONEST_WITHIN)})"
    )


def speed():
    duel = partial(yacht.simulate, yacht.load_rules(), strategy="champion", against="perfect")
    duel(10)
    start = time.process_time()
    duel(SPEED_GAMES, threads=1)
    rate = SPEED_GAMES / (time.process_time() - start)
    print(
        f"house, champion against perfect, one thread: {rate:,.0f} games a second "
        f"({DUELS_A_SECOND:,}: {verdict(rate >= DUELS_A_SECOND)})"
    )


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--wins", nargs="*", default=list(WIN_RATES), metavar="PRESET")
    parser.add_argument("--estimates", nargs="*", default=["house"], metavar="PRESET")
    parser.add_argument("--games", type=int, default=10_000)
    options = parser.parse_args(arguments)
    speed()
    for preset in dict.fromkeys(options.wins + options.estimates):
        solver = chance_solver(yacht.load_rules(preset))
        rows = whole_tables(solver)
        if preset in options.wins:
            win_rates(preset, solver, rows, options.games)
        for players in (2, 4) if preset in options.estimates else ():
            honesty(preset, solver, rows, players, options.games)
        del rows  # over a gigabyte under yatzy


if __name__ == "__main__":
    main()
