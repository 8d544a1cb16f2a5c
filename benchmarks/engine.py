"""The engine's speed: a Python function as the strategy, a table, and the replay of a log.

With --against, each figure is also a multiple of that of another installation, timed in turn.
"""

import argparse
import json
import os
import subprocess
import time
from functools import reduce
from random import Random
from statistics import mode

from noripan import blackjack, yacht

ROUNDS, GAMES, STEPS = 10_000, 200, 5_000


def to_17(view):
    if view.phase is blackjack.Phase.INSURANCE:
        return "decline"
    return "hit" if view.hand.total < 17 else "stand"


def commonest_face(position):
    """The example of the manual."""
    face = mode(position.dice)
    keep = yacht.Keep((face,) * position.dice.count(face))
    moves = position.legal_moves()
    if keep in moves:
        return keep
    scores = [move for move in moves if isinstance(move, yacht.Score)]
    return max(scores, key=lambda score: position.card.points(score.box, position.dice))


def sixes(position):
    """Hardly any work but the engine's, and the most dice."""
    if position.rerolls:
        return yacht.Keep((6,) * min(position.dice.count(6), 4))
    return yacht.Score(position.card.open_boxes[0])


def blackjack_table(rounds):
    table = blackjack.play(blackjack.load_rules("casino", bets=False), seed=1)
    while (view := table.view).standing.rounds < rounds:
        table.play(to_17(view) if view.net is None else "again")


def yacht_tables(games):
    rules = yacht.load_rules("yahtzee")
    for seed in range(games):
        table = yacht.play(rules, seed=seed)
        while not table.is_over:
            table.play(commonest_face(table.view.position))


def replay(package, rules, steps):
    """What review and import do, less the judging. Returns a number of steps, and their run."""
    random, game, log = Random(1), package.Game.start(rules), []
    while len(log) < steps and game.turn is not None:
        if isinstance(game.turn, int):
            moves = [move for move in game.legal_moves()[-5:] if move != "leave"]
            log.append(str(random.choice(moves)))
        else:
            log.append(random.choices(*zip(*game.odds().items(), strict=True))[0])
        game = step(game, log[-1])

    def run(size):
        for _repeat in range(max(size // len(log), 1)):
            reduce(step, log, package.Game.start(rules))

    return len(log) * (steps // len(log)), run


def step(game, token):
    if isinstance(game.turn, int):
        return game.apply(game.read_token(token))
    return game.apply_chance(token)


def rates():
    casino, yahtzee = blackjack.load_rules("casino"), yacht.load_rules("yahtzee")
    house = yacht.load_rules("house")

    def by(package, rules, strategy):
        return lambda size: package.simulate(rules, size, seed=1, strategy=strategy)

    cases = {
        "blackjack rounds, a function that draws to 17": (ROUNDS, by(blackjack, casino, to_17)),
        "blackjack rounds, basic_move": (ROUNDS, by(blackjack, casino, blackjack.basic_move)),
        "Yacht games, the manual's function": (GAMES, by(yacht, yahtzee, commonest_face)),
        "Yacht games, a function that keeps sixes": (GAMES, by(yacht, house, sixes)),
        "blackjack rounds at a table": (ROUNDS // 4, blackjack_table),
        "Yacht games at a table": (GAMES // 4, yacht_tables),
        "blackjack steps replayed": replay(blackjack, casino, STEPS),
        "Yacht steps replayed": replay(yacht, yahtzee, STEPS),
    }
    found = {}
    for name, (size, run) in cases.items():
        run(size // 10)
        found[name] = size / min(cpu_seconds(run, size) for _repeat in range(3))
    return found


def cpu_seconds(run, *arguments):
    start = time.process_time()
    run(*arguments)
    return time.process_time() - start


def rates_of(python):
    printed = subprocess.run([python, __file__, "--json"], capture_output=True, check=True).stdout
    return json.loads(printed)


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--against",
        default=os.environ.get("NORIPAN_OTHER_PYTHON"),
        help="the Python of another installation (default: $NORIPAN_OTHER_PYTHON)",
    )
    parser.add_argument("--json", action="store_true", help="print this one's rates as JSON")
    options = parser.parse_args(arguments)
    ours = rates()
    if options.json:
        print(json.dumps(ours))
        return
    theirs = rates_of(options.against) if options.against else {}
    for name, rate in ours.items():
        ratio = f", {rate / theirs[name]:.1f} times the other's" if theirs else ""
        print(f"{name:<48}{rate:>10,.0f} a second{ratio}")


if __name__ == "__main__":
    main()
