"""Games a second of the Yacht simulator, beside yatzy-solver, and its use of memory."""

import argparse
import tracemalloc
from collections.abc import Sequence
from functools import partial

from benchmarks.timing import best_of, timed, verdict
from benchmarks.yacht_solver import VARIANTS, peer_seconds
from noripan import yacht

GAMES = 1_000_000
FEWER_GAMES = 250_000
PEER_GAMES = 10_000
FUNCTION_GAMES = 100
TARGET = 65

ONE_THREAD, TWO_THREADS, THEIRS = "perfect, 1 thread", "perfect, 2 threads", "yatzy-solver"
PEER = """
import sys, time, yatzy_solver
solver = yatzy_solver.Solver.build(yatzy_solver.Variant(sys.argv[1]))
start = time.perf_counter()
solver.simulate(int(sys.argv[2]), 1)
print(time.perf_counter() - start)
"""

run = partial(yacht.simulate, yacht.load_rules("yahtzee"), seed=1, threads=1)


def best_rates(repeats: int) -> dict[str, float]:
    """Neither side's time includes solving."""
    cases = {
        ONE_THREAD: (GAMES, {}),
        TWO_THREADS: (GAMES, {"threads": 2}),
        "normal": (FEWER_GAMES, {"strategy": "normal"}),
        "easy": (FEWER_GAMES, {"strategy": "easy"}),
        "a Python function": (FUNCTION_GAMES, {"strategy": partial(yacht.bot_move, "perfect")}),
    }
    run(1)
    timers = {
        name: (games, partial(timed, partial(run, games, **options)))
        for name, (games, options) in cases.items()
    }
    timers[THEIRS] = (
        PEER_GAMES,
        partial(peer_seconds, PEER, 1, VARIANTS["yahtzee"], str(PEER_GAMES)),
    )
    times = best_of(repeats, *(timer for _games, timer in timers.values()))
    return {name: timers[name][0] / seconds for name, seconds in zip(timers, times, strict=True)}


def peak_memory(games: int) -> int:
    tracemalloc.start()
    run(games)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=2, choices=range(1, 6), metavar="1..5")
    rates = best_rates(parser.parse_args(arguments).repeats)
    for name, rate in rates.items():
        print(f"yahtzee, {name:<20}{rate:>12,.0f} games a second")
    ratio = rates[ONE_THREAD] / rates[THEIRS]
    print(f"1 thread / yatzy-solver: {ratio:.0f} ({TARGET}: {verdict(ratio >= TARGET)})")
    print(f"2 threads / 1 thread: {rates[TWO_THREADS] / rates[ONE_THREAD]:.2f}")
    growth = peak_memory(10 * FEWER_GAMES) / peak_memory(FEWER_GAMES)
    print(f"peak allocation, ten times the games / {FEWER_GAMES:,}: {growth:.2f}")


if __name__ == "__main__":
    main()
