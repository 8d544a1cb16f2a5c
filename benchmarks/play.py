"""The Python calls that play, and what a player waits for between prompts."""
# ruff: noqa: B023 - each lambda is called at once

import tempfile
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.timing import timed
from noripan import blackjack, yacht
from noripan.match.kinds import judge_for, kind_of
from noripan.match.match import Match
from noripan.match.setup import Setup
from noripan.match.store.database import Store
from noripan.present.games import frames_of, presenter_for
from tests.playing import random_move

MOVES = 1000


def measure(store, package, preset):
    rules, random = package.load_rules(preset), Random(1)
    judge = judge_for(rules)
    judge.prepare(rules)
    times = {
        name: []
        for name in ("table.play", "a saved move and its scenes", "advise", "a hint in words")
    }
    on_table, saved, advised, hinted = times.values()
    match = None
    for seed in range(MOVES):
        if match is None or match.is_over:
            table = package.play(rules, seed=seed)
            match, _ = Match.start(store, Setup(rules), seed=seed)
        if position := judge.position_of(match.state):
            advised.append(timed(lambda: judge.advise(position)))
            hinted.append(timed(lambda: presenter_for(position.rules).hint(position)))
        move = random_move(match.state, random)
        on_table.append(timed(lambda: table.play(move)))
        saved.append(timed(lambda: frames_of(match, match.play(move))))
    for name, seconds in times.items():
        slowest = sorted(seconds)[len(seconds) * 99 // 100]
        print(
            f"{kind_of(rules).name} {preset}, {name}: {median(seconds) * 1e3:.2f} ms, "
            f"99th percentile {slowest * 1e3:.2f} ms"
        )


def main():
    with tempfile.TemporaryDirectory() as folder:
        store = Store(Path(folder))
        for package, preset in [
            (yacht, "house"),
            (yacht, "yatzy"),
            (blackjack, "house"),
            (blackjack, "casino"),
        ]:
            measure(store, package, preset)


if __name__ == "__main__":
    main()
