"""The commands on a large store, beside starting a game with an empty one."""

import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from random import Random
from statistics import median

from msgspec.structs import replace

from benchmarks.timing import command_cost, environment, seconds_to_prompt, verdict
from noripan import blackjack, yacht
from noripan.core.game import CHANCE
from noripan.core.steps import take_step
from noripan.match import backup
from noripan.match.log import write_step
from noripan.match.store.database import Store
from noripan.match.store.games import archive
from tests.playing import played, random_move

TURNS = 15
SIZES = (10_000, 100_000)
MOST_FOR_A_NEW_GAME, MOST_FOR_THE_REST = 1.1, 3
_DIFFERENT_GAMES = 200


def fill(home, size):
    """That many finished Yacht games, then a blackjack game of that many rounds."""
    store, random = Store(home), Random(size)
    presets = [yacht.load_rules(name) for name in ("house", "yahtzee")]
    models = [played(store, random.choice(presets), random) for _ in range(_DIFFERENT_GAMES)]
    with store.writing() as database:
        for number in range(size - len(models)):
            model = random.choice(models)
            copy = replace(
                model.saved, id=None, uid=str(number), started=model.saved.started - number
            )
            archive.write(database, copy, model.whole_log())
    match = played(store, blackjack.load_rules("casino"), random, moves=0)
    state, chance, chapters = match.state, match.saved.chance, match.whole_log()
    while state.rounds < size:
        if state.turn is CHANCE:
            token, chance = chance.draw(state.odds())
        else:
            token = str(random_move(state, random))
        step = take_step(state, token)
        write_step(chapters, step, match.setup)
        state = step.after
    long_game = replace(match.saved, chance=chance, totals=match.saved.totals_at(state))
    with store.writing() as database:
        archive.write(database, long_game, chapters, match.saved.revision)
    return match.saved.id


def export(home, path):
    path.write_text("\n".join(backup.export_all(Store(home))))


def in_turns(*timers):
    """Each timer's times."""
    return zip(*([timer() for timer in timers] for _ in range(TURNS)), strict=True)


def measure(folder, size):
    home, exported = folder / "full", folder / "games.jsonl"
    with ProcessPoolExecutor(1) as pool:  # keeps this process small, for the memory figures
        long_game = pool.submit(fill, home, size).result()
        pool.submit(export, home, exported).result()
    empty, full = environment(folder / "empty"), environment(home)

    def seconds_of(line):
        return command_cost(line, full).seconds

    def once(line, env=full, label=""):
        cost = command_cost(line, env)
        print(f"{cost.seconds:7.2f} s {cost.megabytes:5.0f} MB  {label or line}")

    print(f"{size:,} Yacht games and a blackjack game of {size:,} rounds")
    once("stats", label="stats, the first time: the coach judges the recent games")
    timers = {
        "a new game": partial(seconds_to_prompt, "play yacht", full),
        "stats, with that game to judge": partial(seconds_of, "stats"),
        "stats": partial(seconds_of, "stats"),
        "resume": partial(seconds_to_prompt, f"resume {long_game}", full),
        "history": partial(seconds_of, "history"),
        "history, a late page": partial(seconds_of, f"history --page {size // 20}"),
    }
    bases, *columns = in_turns(partial(seconds_to_prompt, "play yacht", empty), *timers.values())
    for name, times in zip(timers, columns, strict=True):
        # The machine's speed drifts by more than the limit, so each turn has its own ratio.
        ratio = median(seconds / base for seconds, base in zip(times, bases, strict=True))
        most = MOST_FOR_A_NEW_GAME if name == "a new game" else MOST_FOR_THE_REST
        print(f"{median(times):7.2f} s {ratio:5.2f} x   {name} ({verdict(ratio <= most)})")
    once("history --json")
    once("export")
    if size == SIZES[0]:  # it takes as long for each game, whatever their number
        once(f"import {exported}", empty, f"import, {exported.stat().st_size / 1e6:.0f} MB")
    once(f"review {long_game}", label="review of the blackjack game")
    once(f"review {long_game} --json", label="review --json of it")
    once(f"delete {long_game}", label="delete the blackjack game")
    print(f"x is the time to a new game's prompt with an empty store: {median(bases):.2f} s")


def main():
    for size in SIZES:
        with tempfile.TemporaryDirectory() as folder:
            measure(Path(folder), size)


if __name__ == "__main__":
    main()
