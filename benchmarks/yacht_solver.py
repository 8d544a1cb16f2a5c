"""The Yacht solver beside yatzy-solver, the cost of a first hint, and the time of later ones."""

import argparse
import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from functools import partial

from benchmarks.timing import IMPORT_NUMBA, best_of, process_cost, timed, verdict
from noripan import yacht

VARIANTS = {"yahtzee": "american+forced-joker", "yatzy": "yatzy-scandinavian"}
TARGET = 30
CALLS = 1000

FIRST_HINT = [
    sys.executable,
    "-c",
    "from noripan import yacht; yacht.advise(yacht.position(yacht.load_rules('yahtzee'), '22355'))",
]
PEER = """
import sys, time, yatzy_solver
start = time.perf_counter()
yatzy_solver.Solver.build(yatzy_solver.Variant(sys.argv[1]))
print(time.perf_counter() - start)
"""


def peer_seconds(code: str, threads: int, *arguments: str) -> float:
    """The time that the code prints. A process fixes the peer's threads once, so each gets one."""
    env = os.environ | {"RAYON_NUM_THREADS": str(threads)}
    command = [sys.executable, "-c", code, *arguments]
    return float(subprocess.check_output(command, env=env, timeout=300))


def first_hint() -> None:
    with tempfile.TemporaryDirectory() as folder:
        env = os.environ | {"NUMBA_CACHE_DIR": folder}
        compiling = process_cost(FIRST_HINT, env)
        compiled = process_cost(FIRST_HINT, env)
        ours, numba = best_of(
            5,
            lambda: process_cost(FIRST_HINT, env).seconds,
            lambda: process_cost(IMPORT_NUMBA, env).seconds,
        )
    for name, seconds, megabytes in (
        ("compiling", *compiling),
        ("compiled", ours, compiled.megabytes),
    ):
        print(
            f"a process that advises, {name}: {seconds:.2f} s, "
            f"{seconds / numba:.1f} times importing Numba, {megabytes:.0f} MB"
        )


def solving(repeats: int) -> None:
    yacht.prepare(yacht.load_rules())
    for preset, variant in VARIANTS.items():
        for threads in 1, 2:
            solve = partial(timed, partial(yacht.solve, yacht.load_rules(preset), threads))
            ours, theirs = best_of(
                repeats,
                lambda solve=solve: best_of(3, solve)[0],
                partial(peer_seconds, PEER, threads, variant),
            )
            print(
                f"{preset}, threads={threads}: {ours:.3f} s, yatzy-solver {theirs:.2f} s, "
                f"{theirs / ours:.0f} times as fast ({TARGET}: {verdict(theirs / ours >= TARGET)})"
            )
    boxes = {"one-pair": "matching", "two-pairs": "matching"}
    largest = yacht.load_rules("yahtzee", rolls=6, upper_bonus_at=53, boxes=boxes)
    print(f"15 boxes, 6 rolls, both bonuses: {timed(partial(yacht.solve, largest)):.2f} s")


def later_hints() -> None:
    position = yacht.position(yacht.load_rules("yahtzee"), "12356")
    calls = {
        "advise": partial(yacht.advise, position),
        "aims": partial(yacht.aims, position, yacht.Keep((5,))),
    }
    for name, call in calls.items():
        [seconds] = best_of(CALLS, partial(timed, call))
        print(f"{name}: {seconds * 1000:.2f} ms")


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=1, choices=range(1, 6), metavar="1..5")
    options = parser.parse_args(arguments)
    first_hint()  # while this process is still small
    solving(options.repeats)
    later_hints()


if __name__ == "__main__":
    main()
