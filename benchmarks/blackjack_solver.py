"""Time the blackjack analyzer: python -m benchmarks.blackjack_solver [--peer PATH]

The peer is the `strategy` program of Eric Farmer's analyzer 7.6 (possibly-wrong/blackjack), built
with optimisation. Each time is the best of several runs that take turns. Linux only.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.timing import best_of, timed, verdict
from noripan import blackjack

RUNS = 9
MOST_OF_PEER_TIME = 0.5

CASINO = blackjack.load_rules("casino")
TARGET_SHOE = "6 decks"
SHOES = {
    TARGET_SHOE: [24] * 9 + [96],
    "1 deck": [4] * 9 + [16],
    "8 decks": [32] * 9 + [128],
    "depleted shoe": [14, 8, 8, 8, 8, 8, 12, 12, 12, 66],
}
HINTS = [("10 6", "10"), ("3 2", "2"), ("8 8", "10"), ("2 2", "2"), ("2 2", "A")]
# The `casino` rules, in the order in which the peer asks for them.
PEER_RULES = "n y y n y y n y n 1.5"


def run_peer(peer: Path, shoe: list[int]) -> tuple[float, float]:
    """The time of the peer's analysis of the shoe, and its expected return.

    The program goes on to analyse a second shoe, so the clock stops at its first 100%.
    """
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen(
            ["stdbuf", "-o0", peer], stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=folder
        ) as process,
    ):

        def wait_for(words: bytes) -> None:
            shown = b""
            while words not in shown:
                shown += process.stdout.read1() or sys.exit(f"{peer} never printed {words}.")

        wait_for(b"number of decks")
        process.stdin.write(f"0 {' '.join(map(str, shoe))} {PEER_RULES} table 0 0\n".encode())
        seconds = timed(lambda: (process.stdin.flush(), wait_for(b"100%")))
        process.communicate()
        percent = re.search(r"Total \| +(\S+)", Path(folder, "table").read_text())[1]
    return seconds, float(percent) / 100


def solve_without_tables(shoe: list[int]) -> None:
    from noripan.blackjack.exact import rule_arrays

    for table in (rule_arrays.tables_for, rule_arrays.dealer_terms, rule_arrays.split_weights):
        table.cache_clear()
    blackjack.solve(CASINO, shoe, threads=1)


def full_analysis(name: str, shoe: list[int], peer: Path | None) -> bool:
    expected = blackjack.solve(CASINO, shoe).expected_return
    ours = (
        partial(solve_without_tables, shoe),
        partial(blackjack.solve, CASINO, shoe, threads=1),
        partial(blackjack.solve, CASINO, shoe),
    )
    theirs = [lambda: run_peer(peer, shoe)[0]] if peer else []
    first, one, many, *peer_time = best_of(RUNS, *(partial(timed, work) for work in ours), *theirs)
    print(
        f"{name}: {one * 1e3:.1f} ms on one thread, {first * 1e3:.1f} ms with the rules' tables "
        f"made anew, {many * 1e3:.1f} ms on all threads"
    )
    if not peer:
        return True
    gap = abs(run_peer(peer, shoe)[1] - expected)
    met = gap < 1e-9 and (name != TARGET_SHOE or first <= MOST_OF_PEER_TIME * peer_time[0])
    print(
        f"  the peer: {peer_time[0] * 1e3:.1f} ms; ours take {one / peer_time[0]:.2f} and "
        f"{first / peer_time[0]:.2f} of that; the returns differ by {gap:.0e} ({verdict(met)})"
    )
    return met


def hints() -> None:
    for sevens, (hand, upcard) in enumerate(HINTS):
        # A new shoe each time, so that no answer is remembered.
        seen = [[7] * sevens + [9] * nines for nines in range(RUNS)]
        views = [blackjack.position(CASINO, hand, upcard, seen=cards) for cards in seen]
        seconds = min(timed(partial(blackjack.advise, view)) for view in views)
        print(f"a hint for {hand} against {upcard}: {seconds * 1e3:.2f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", type=Path, default=os.environ.get("NORIPAN_PEER_ANALYZER"))
    peer = parser.parse_args().peer
    if peer and not peer.is_file():
        parser.error(f"there is no file {peer}")
    met = [full_analysis(name, shoe, peer and peer.resolve()) for name, shoe in SHOES.items()]
    hints()
    if not peer:
        print("No peer was timed: give --peer or NORIPAN_PEER_ANALYZER.")
    if not all(met):
        sys.exit("A target was missed.")


if __name__ == "__main__":
    main()
