"""What the casinos' rules cost: python -m benchmarks.table_rules [--before PYTHON]

`--before` is the Python of an earlier install, to time the presets against. All times are of the
processor, on one thread, and each ratio is the median of several pairs of runs.
"""

import argparse
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from itertools import count
from statistics import median

from benchmarks.timing import verdict
from noripan import blackjack

PRESETS = ("house", "casino", "casino-h17", "single-deck", "european")
RUNS = {"analysis": 41, "analysis of new rules": 31, "simulation": 3}
MOST_LOST = 1.1
MOST_WITH_CHARLIE = 2

Timer = Callable[[str], float]

_numbers = count(1)


def seconds(preset: str, job: str, **changes: object) -> float:
    if job == "analysis of new rules":
        # The analyzer ignores penetration, but makes its tables for rules that it has not seen.
        changes["penetration"] = next(_numbers) / 10_000
    rules = blackjack.load_rules(preset, **changes)
    start = time.process_time()
    (blackjack.simulate if job == "simulation" else blackjack.solve)(rules, threads=1)
    return time.process_time() - start


def seconds_in(other: subprocess.Popen[str], preset: str, job: str) -> float:
    print(preset, job, file=other.stdin, flush=True)
    return float(other.stdout.readline())


def compare(name: str, ours: Timer, base: Timer, most: float) -> bool:
    shown, ratios = [], []
    for job, runs in RUNS.items():
        pairs = [(ours(job), base(job)) for _ in range(runs)]
        ratios.append(median(new / old for new, old in pairs))
        shown.append(f"{job} {min(pairs)[0] * 1e3:.1f} ms ({ratios[-1]:.2f})")
    met = max(ratios) <= most
    print(f"{name}: {', '.join(shown)}: {verdict(met)}")
    return met


def compare_presets(python: str) -> list[bool]:
    command = [python, "-m", "benchmarks.table_rules", "--serve"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as other:
        return [
            compare(
                f"{name}, now / before",
                partial(seconds, name),
                partial(seconds_in, other, name),
                MOST_LOST,
            )
            for name in PRESETS
        ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--before", metavar="PYTHON")
    parser.add_argument("--serve", action="store_true", help="time each job that stdin names")
    options = parser.parse_args()
    if options.serve:
        for line in sys.stdin:
            print(seconds(*line.strip().split(" ", 1)), flush=True)
        return
    casino = partial(seconds, "casino")
    met = [
        compare(
            f"Charlie of {cards} / casino",
            partial(casino, charlie=cards),
            casino,
            MOST_WITH_CHARLIE,
        )
        for cards in (5, 7)
    ]
    if not all(met + (compare_presets(options.before) if options.before else [])):
        sys.exit("A target was missed.")


if __name__ == "__main__":
    main()
