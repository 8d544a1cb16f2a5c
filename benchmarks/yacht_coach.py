"""The Yacht coach against an opponent: its waits, and its grades by chance and by points."""
# ruff: noqa: B023 - each lambda is called at once

from collections import Counter
from statistics import median

from benchmarks.timing import timed
from noripan import yacht
from noripan.match.kinds.judge import Grade
from noripan.match.kinds.yacht.goals import Situation
from noripan.match.kinds.yacht.judge import YachtJudge
from noripan.present.games import presenter_for


def measure(preset, players, games):
    """The easy bot's moves are graded, against normal bots."""
    rules, judge = yacht.load_rules(preset), YachtJudge(for_a_chance=True)
    judge.prepare(rules)
    hints, by_chance, by_points = [], Counter(), Counter()
    for seed in range(games):
        table = yacht.play(rules, players=players, seed=seed)
        while not table.is_over:
            game = table.view
            move = yacht.bot_move("normal" if game.seat else "easy", game.position)
            if game.seat == 0:
                situation = judge.position_of(game)
                hints.append(timed(lambda: presenter_for(rules).hint(situation)))
                by_chance[judge.assess(situation, move).grade] += 1
                by_points[judge.assess(Situation(game.position), move).grade] += 1
            table.play(move)
    print(
        f"{preset}, {players} players, a hint in words: {median(hints) * 1e3:.1f} ms, "
        f"at most {max(hints) * 1e3:.0f} ms"
    )
    for name, grades in ("chance", by_chance), ("points", by_points):
        shares = (f"{each.name.lower()} {grades[each] / grades.total():.1%}" for each in Grade)
        print(f"  by {name}: {', '.join(shares)}")


def main():
    for preset, players, games in ("house", 2, 25), ("clubhouse", 4, 10), ("yatzy", 2, 10):
        measure(preset, players, games)


if __name__ == "__main__":
    main()
