"""What playing for a chance costs: a whole command, a hint, a champion's move, and a target."""

import argparse
import tempfile
import time
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from statistics import median, quantiles

from benchmarks.timing import (
    IMPORT_NUMBA,
    best_of,
    command_cost,
    environment,
    process_cost,
    timed,
    verdict,
)
from noripan import yacht
from noripan.yacht.rules import RULEBOOK

TIMES_NUMBA, MEGABYTES = 5, 300
USUAL_SECONDS, LONGEST_SECONDS = 0.05, 0.5
TIMES_PLAIN, TARGET_MEGABYTES = 200, 1000

# The most states are within reach when the upper boxes and an earning yacht are still to come.
SEVEN_OPEN = "ones=3,yacht=50,chance=22,small-straight=30,large-straight=40,full-house=25"
THREE_OPEN = f"{SEVEN_OPEN},twos=6,threes=9,three-of-a-kind=20,four-of-a-kind=0"
ADVICE = {
    "yatzy, the first turn": "--rules yatzy --against ''",
    "yahtzee, seven boxes open": f"--rules yahtzee --card {SEVEN_OPEN} --against {SEVEN_OPEN}",
    "yahtzee, three boxes open": f"--rules yahtzee --card {THREE_OPEN} --against {THREE_OPEN}",
}


def commands(env, target: int) -> None:
    for name, options in ADVICE.items():
        run = partial(command_cost, f"advise yacht --dice 22355 {options}", env)
        run()  # compiles
        megabytes = run().megabytes
        ours, numba = best_of(
            2, lambda run=run: run().seconds, lambda: process_cost(IMPORT_NUMBA, env).seconds
        )
        met = ours <= TIMES_NUMBA * numba and megabytes <= MEGABYTES
        print(
            f"advise --against, {name}: {ours:.2f} s, {ours / numba:.1f} times importing Numba, "
            f"{megabytes:.0f} MB ({TIMES_NUMBA} times, {MEGABYTES} MB: {verdict(met)})"
        )
    command_cost("solve yacht --target 250", env)
    cost = command_cost(f"solve yacht --rules yatzy --target {target}", env)
    [plain] = best_of(3, partial(timed, partial(yacht.solve, yacht.load_rules("yatzy"))))
    met = cost.seconds <= TIMES_PLAIN * plain and cost.megabytes < TARGET_MEGABYTES
    print(
        f"solve --rules yatzy --target {target}: {cost.seconds:.1f} s with start-up, "
        f"{cost.seconds / plain:.0f} times the plain solve without, {cost.megabytes:.0f} MB "
        f"({TIMES_PLAIN} times, {TARGET_MEGABYTES} MB: {verdict(met)})"
    )


def waits(rules, players: int, seed: int, decide) -> list[float]:
    """In CPU time, so as if on one core."""
    table, found = yacht.play(rules, players=players, seed=seed), []
    while not table.is_over:
        start = time.process_time()
        move = decide(table.view)
        found.append(time.process_time() - start)
        table.play(move)
    return found


def in_play(preset: str, games: int) -> None:
    rules = yacht.load_rules(preset)
    yacht.prepare(rules, chances=True)
    yacht.bot_move("champion", yacht.position(rules, "12345"), [""])
    target = round(yacht.points_to_come(yacht.Card(rules))) + 20
    kinds = {
        "a hint for a target": ([1], lambda it: yacht.advise(it.position, target=target)[0].move),
        "a hint": ([2, 6], lambda it: yacht.advise(it.position, against=it.opponents)[0].move),
        "champion": ([2, 6], lambda it: yacht.bot_move("champion", it.position, it.opponents)),
    }
    for number, (name, (tables, decide)) in enumerate(kinds.items()):
        seeds = range(number * games, (number + 1) * games)
        times = [each for n in tables for seed in seeds for each in waits(rules, n, seed, decide)]
        usual = quantiles(times, n=20)[-1]
        met = usual < USUAL_SECONDS and max(times) <= LONGEST_SECONDS
        print(
            f"{preset}, {name}: median {median(times) * 1000:.1f} ms, 95% within "
            f"{usual * 1000:.0f} ms, longest {max(times) * 1000:.0f} ms (50, 500: {verdict(met)})"
        )


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2)
    parser.add_argument("--target", type=int, default=300)
    options = parser.parse_args(arguments)
    with tempfile.TemporaryDirectory() as home:  # while this process is still small
        commands(environment(Path(home)), options.target)
    yacht.bots.prepare_bot("champion", yacht.load_rules())
    for preset in RULEBOOK.presets:
        in_play(preset, options.games)


if __name__ == "__main__":
    main()
