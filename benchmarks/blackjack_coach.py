"""A blackjack hint in words, and the review of a long game beside a bare replay of it.

All times are of the processor.
"""

import tempfile
from collections import deque
from pathlib import Path
from random import Random
from statistics import median
from time import process_time

from benchmarks.timing import verdict
from noripan import blackjack
from noripan.core.game import CHANCE
from noripan.core.steps import take_step
from noripan.match.log import replay, write_step
from noripan.match.store.database import Store
from noripan.match.study.review import review_game
from noripan.present.games import presenter_for
from noripan.present.study.review import review_scene
from tests.playing import played, random_move

ROUNDS = 5_000
HINTS = 1_000
MOST_HINT_SECONDS = 0.005


def seconds(work, *arguments, **options):
    start = process_time()
    work(*arguments, **options)
    return process_time() - start


def long_game(store, rules, share_at_random):
    random = Random(0)
    match = played(store, rules, random, moves=0, seed=0)
    state, chance, chapters = match.state, match.saved.chance, match.whole_log()
    judge, views = match.setup.judge(), []
    while state.rounds < ROUNDS:
        if state.turn is CHANCE:
            token, chance = chance.draw(state.odds())
        elif (view := judge.position_of(state)) and random.random() >= share_at_random:
            token = str(blackjack.basic_move(view))
            views.append(view)
        else:
            token = str(random_move(state, random))
        step = take_step(state, token)
        write_step(chapters, step, match.setup)
        state = step.after
    return match.saved, chapters, views


def show_review(game, chapters):
    (review,) = review_game(game, chapters, skim=True)
    review_scene(game, review, listing_flaws=True)


def measure(store, preset, share_at_random):
    rules = blackjack.load_rules(preset)
    game, chapters, views = long_game(store, rules, share_at_random)
    print(f"{preset}, {ROUNDS:,} rounds, {share_at_random:.0%} of moves at random")
    show_review(game, chapters[:2])
    if views:
        hints = [seconds(presenter_for(rules).hint, view) for view in views[:HINTS]]
        print(
            f"  a hint: median {median(hints) * 1e3:.1f} ms, most {max(hints) * 1e3:.1f} ms"
            f" ({verdict(median(hints) <= MOST_HINT_SECONDS)})"
        )
    base = seconds(deque, replay(game.setup, chapters), maxlen=0)
    for name, work in {"review": show_review, "review --json": review_game}.items():
        taken = seconds(work, game, chapters)
        print(f"  {name}: {taken:.2f} s, {taken / base:.1f} x a bare replay")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for case in (("house", 0.2), ("casino", 0.2), ("casino", 1)):
            measure(Store(Path(folder)), *case)
