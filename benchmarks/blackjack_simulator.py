"""Rounds a second of the blackjack simulator, beside libreblackjack, and its use of memory."""

import argparse
import os
import subprocess
import tempfile
import tracemalloc
from collections.abc import Callable, Sequence
from functools import partial

from benchmarks.timing import best_of, timed
from noripan.blackjack.coach import basic_move
from noripan.blackjack.rules import load_rules
from noripan.blackjack.simulation.runs import simulate

ROUNDS = 40_000_000
FEWER_ROUNDS = 10_000_000
PEER_ROUNDS = 3_000_000
FUNCTION_ROUNDS = 2_000

ONE_THREAD, TWO_THREADS = "casino, 1 thread", "casino, 2 threads"
PEER = "libreblackjack, casino"

Case = tuple[int, Callable[[int], object]]


def run_peer(binary: str, rounds: int) -> None:
    options = ["--decks=6", "--rules=ahc s17 das doa", "--flat_bet=true", "--no_insurance=true"]
    # It would read a configuration and a strategy from its working folder.
    with tempfile.TemporaryDirectory() as empty:
        subprocess.run(
            [binary, "-i", f"-n{rounds}", *options],
            cwd=empty,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            check=True,
            timeout=120,
        )


def cases(peer: str | None) -> dict[str, Case]:
    casino, run = load_rules("casino"), partial(simulate, seed=1, threads=1)
    found: dict[str, Case] = {
        ONE_THREAD: (ROUNDS, partial(run, casino)),
        TWO_THREADS: (ROUNDS, partial(run, casino, threads=2)),
        "house": (FEWER_ROUNDS, partial(run, load_rules("house"))),
        "single-deck": (FEWER_ROUNDS, partial(run, load_rules("single-deck"))),
        "casino, penetration 0": (FEWER_ROUNDS, partial(run, load_rules("casino", penetration=0))),
        "casino, a Python function": (FUNCTION_ROUNDS, partial(run, casino, strategy=basic_move)),
    }
    if peer:
        found[PEER] = (PEER_ROUNDS, partial(run_peer, os.path.realpath(peer)))
    return found


def best_rates(runs: dict[str, Case], repeats: int) -> dict[str, float]:
    for _rounds, run in runs.values():
        run(1)
    times = best_of(
        repeats, *(partial(timed, partial(run, rounds)) for rounds, run in runs.values())
    )
    return {name: runs[name][0] / seconds for name, seconds in zip(runs, times, strict=True)}


def peak_memory(rounds: int) -> int:
    tracemalloc.start()
    simulate(load_rules("casino"), rounds, seed=1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--peer",
        default=os.environ.get("NORIPAN_PEER_SIMULATOR"),
        help="the path of a built libreblackjack (default: $NORIPAN_PEER_SIMULATOR)",
    )
    parser.add_argument("--repeats", type=int, default=3, choices=range(1, 11), metavar="1..10")
    options = parser.parse_args(arguments)
    if options.peer and not os.access(options.peer, os.X_OK):
        parser.error(f"{options.peer} is not a program that can be run")

    rates = best_rates(cases(options.peer), options.repeats)
    for name, rate in rates.items():
        print(f"{name:<28}{rate:>14,.0f} rounds a second")
    print(f"2 threads / 1 thread: {rates[TWO_THREADS] / rates[ONE_THREAD]:.2f}")
    if options.peer:
        print(f"1 thread / libreblackjack: {rates[ONE_THREAD] / rates[PEER]:.1f}")
    few, many = peak_memory(5 * 10**6), peak_memory(100 * 10**6)
    print(f"peak allocation: {few / 1e6:.1f} MB for 5 million rounds, {many / 1e6:.1f} MB for 100")


if __name__ == "__main__":
    main()
