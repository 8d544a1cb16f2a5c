from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from random import Random

import numpy as np
import pytest

from noripan import yacht
from noripan.core.errors import MalformedInput, RulesError
from noripan.match.kinds.yacht import YACHT
from noripan.yacht.exact.lattice import THROWS
from noripan.yacht.simulation import duels
from tests.random_rules import random_rules
from tests.yacht.simulation.test_solo import first_open_box

HOUSE = yacht.load_rules()
SHORT = yacht.load_rules(rolls=2, boxes=dict.fromkeys(map(str, HOUSE.pays), False))


def play_on_the_engine(rules, seated, throws):
    """`throws` is by turn and roll."""
    game = yacht.Game.start(rules, len(seated))
    while game.turn is not None:
        dice = np.base_repr(throws[sum(len(it.filled) for it in game.cards), game.roll - 1], 6)
        for digit in dice.zfill(5)[: 5 - len(game.dice)]:
            game = game.apply_chance(str(int(digit) + 1))
        game = game.apply(yacht.bot_move(seated[game.seat], game.position, game.opponents))
    return game


@pytest.mark.parametrize(
    ("rules", "levels", "seat"),
    [
        (HOUSE, ["champion", "perfect"], 0),
        (SHORT, ["champion"] * 6, 4),
        (yacht.load_rules("yahtzee"), ["champion", "easy", "champion"], 2),
        (random_rules(YACHT, Random(1), extra_yacht_bonus=0), ["normal", "champion"], 1),
    ],
)
def test_the_kernels_and_the_engine_play_the_same_dice_alike(rules, levels, seat):
    random, count = np.random.default_rng(1), 3
    shape = (len(rules.boxes) * len(levels), count, rules.rolls)
    five_alike = random.integers(0, 6, shape) * int("11111", 6)
    throws = np.where(random.random(shape) < 0.1, five_alike, random.integers(0, THROWS, shape))
    tally = duels.Duels(rules, levels, count, iter(throws.astype(np.uint16)).__next__).play(seat)

    seated = np.roll(levels, seat).tolist()
    games = [play_on_the_engine(rules, seated, throws[:, game]) for game in range(count)]
    points = np.array([[game.cards[seat].filled[box] for box in rules.boxes] for game in games])
    assert np.array_equal(tally.boxes, [points.sum(axis=0), (points == 0).sum(axis=0)])
    totals = [game.returns() for game in games]
    assert tally.scores == Counter(each[seat] for each in totals)
    assert tally.winners == Counter(it.count(it[seat]) for it in totals if it[seat] == max(it))


def test_the_champion_beats_perfect_play_with_fewer_points():
    result = yacht.simulate(HOUSE, 24_000, seed=1, strategy="champion", against="perfect")
    assert result.win_rate == pytest.approx(0.52, abs=3 * result.win_rate_stderr)
    assert result.win_rate_stderr == pytest.approx(0.5 / 24_000**0.5, rel=0.02)
    assert result.mean < yacht.points_to_come(yacht.Card(HOUSE)) - 3 * result.stderr


def test_equals_share_the_wins_and_the_ties():
    result = yacht.simulate(SHORT, 30_001, seed=1, strategy="easy", against=["easy"] * 2)
    assert result.games == 30_001
    assert result.win_rate == pytest.approx(1 / 3, abs=3 * result.win_rate_stderr)


def test_a_seed_gives_one_result_however_the_work_is_spread(monkeypatch):
    def duel(**options):
        return yacht.simulate(SHORT, 500, strategy="champion", against="normal", **options)

    monkeypatch.setattr(duels, "CHUNK", 120)
    monkeypatch.setattr(duels, "FEW_GAMES", 499)
    result = duel(seed=1, threads=1)
    assert duel(seed=1, threads=3) == result != duel(seed=2, threads=1)
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        assert duel(seed=1, executor=pool) == result
    monkeypatch.setattr(duels, "FEW_GAMES", 500)
    assert duel(seed=1) == result


def test_a_function_may_take_either_side():
    assert yacht.simulate(HOUSE, 4, seed=1, against=first_open_box).win_rate == 1
    lost = yacht.simulate(HOUSE, 3, seed=1, strategy=first_open_box, against="champion")
    assert (lost.games, lost.win_rate, lost.win_rate_stderr) == (3, 0, 0)


def test_alone_the_champion_plays_as_perfect():
    assert yacht.simulate(HOUSE, 99, seed=1, strategy="champion") == yacht.simulate(
        HOUSE, 99, seed=1
    )


def test_bad_opponents_are_refused():
    with pytest.raises(MalformedInput, match="Did you mean 'champion'"):
        yacht.simulate(HOUSE, against="champ")
    with pytest.raises(RulesError, match="not 7"):
        yacht.simulate(HOUSE, against=["easy"] * 6)
