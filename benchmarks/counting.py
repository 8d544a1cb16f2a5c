"""Counted simulation beside FreeBJ and a flat run, the time for indices, and what they score."""

import argparse
import os
import subprocess
from collections.abc import Sequence
from functools import partial

from benchmarks.timing import best_of, timed, verdict
from noripan.blackjack import load_rules, simulate
from noripan.blackjack.counting import SYSTEMS, index_chart

ROUNDS = 60_000_000
PEER_ROUNDS = 8_000_000
SCORE_ROUNDS = 500_000_000
RAMP = (1, 2, 4, 8, 12)

TIMES_THE_PEER = 4
SECONDS_FOR_INDICES = 2
PUBLISHED_SCORE = 20.3
"""Of Don Schlesinger's eighteen indices with the best ramp from 1 to 12, simulated elsewhere."""


def run_peer(binary: str, rounds: int) -> None:
    options = ["--hilo", "--deviations", "--das", "-d6", "-p75%", "-j1", f"-n{rounds}"]
    subprocess.run([binary, *options], capture_output=True, check=True, timeout=120)


def compare_speeds(peer: str | None) -> None:
    run = partial(simulate, load_rules("casino"), seed=1, threads=1)
    cases = {"flat": (ROUNDS, run), "counted": (ROUNDS, partial(run, count="hi-lo", ramp=RAMP))}
    if peer:
        cases["FreeBJ"] = (PEER_ROUNDS, partial(run_peer, peer))
    for _rounds, work in cases.values():
        work(1)
    times = best_of(3, *(partial(timed, partial(work, rounds)) for rounds, work in cases.values()))
    rates = {name: cases[name][0] / seconds for name, seconds in zip(cases, times, strict=True)}
    for name, rate in rates.items():
        print(f"{name + ', 1 thread':<20}{rate:>14,.0f} rounds a second")
    print(f"counted / flat: {rates['counted'] / rates['flat']:.2f}")
    if peer:
        ratio = rates["counted"] / rates["FreeBJ"]
        print(f"counted / FreeBJ: {ratio:.1f} ({verdict(ratio >= TIMES_THE_PEER)})")


def time_indices() -> None:
    """Each system under rules that this process has not met."""
    changes = [
        {"decks": 8},
        {"decks": 8, "penetration": 0.9, "surrender": "early"},
        {"decks": 1, "dealer_hits_soft_17": True},
        {"decks": 2, "charlie": 5},
        {"dealer_peeks": False, "original_bets_only": True},
        {"resplit_aces": True, "hit_split_aces": True, "surrender": "late"},
    ]
    slowest = max(
        timed(partial(index_chart, load_rules("casino", **changed), system))
        for changed, system in zip(changes, SYSTEMS, strict=True)
    )
    print(f"indices, the slowest: {slowest:.2f} s ({verdict(slowest < SECONDS_FOR_INDICES)})")


def score_indices() -> None:
    result = simulate(load_rules("casino"), SCORE_ROUNDS, seed=1, count="hi-lo", spread=12)
    error = 2 * result.score * result.stderr / result.mean
    met = verdict(result.score > PUBLISHED_SCORE)
    print(f"score of Hi-Lo, 1 to 12: {result.score:.1f} ± {error:.1f} ({met})")


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--peer",
        default=os.environ.get("NORIPAN_PEER_COUNTER"),
        help="the path of a built kevin-lesenechal/freebj (default: $NORIPAN_PEER_COUNTER)",
    )
    peer = parser.parse_args(arguments).peer
    if peer and not os.access(peer, os.X_OK):
        parser.error(f"{peer} is not a program that can be run")
    compare_speeds(peer and os.path.realpath(peer))
    time_indices()
    score_indices()


if __name__ == "__main__":
    main()
