from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from random import Random

import numpy as np
import pytest

from noripan import yacht
from noripan.core.errors import IllegalMove, MalformedInput
from noripan.match.kinds.yacht import YACHT
from noripan.yacht import Box, Game, Score
from noripan.yacht.boxes import DICE, LOWER_BOXES
from noripan.yacht.exact.lattice import THROWS
from noripan.yacht.exact.mean import solved
from noripan.yacht.simulation import solo
from tests.random_rules import random_rules
from tests.yacht.exact.cases import EXTREME

HOUSE = yacht.load_rules()
UPPER_ONLY = yacht.load_rules("clubhouse", boxes=dict.fromkeys(map(str, LOWER_BOXES), False))


def first_open_box(position):
    return next(move for move in position.legal_moves() if isinstance(move, Score))


def play_turn_on_the_engine(card, level, throws):
    game = Game((card,))
    while game.cards[0] is card:
        dice = np.base_repr(throws[game.roll - 1], 6).zfill(DICE)
        for digit in dice[: DICE - len(game.dice)]:
            game = game.apply_chance(str(int(digit) + 1))
        game = game.apply(yacht.bot_move(level, game.position))
    return game.cards[0]


def play_on_the_engine(rules, level, throws):
    cards = [yacht.Card(rules)] * len(throws[0])
    for turn in throws:
        pairs = zip(sorted(cards, key=in_the_kernels_order), turn, strict=True)
        cards = [play_turn_on_the_engine(card, level, own) for card, own in pairs]
    return cards


def in_the_kernels_order(card):
    return solved(card.rules).arrays.state(card), card.total - card.bonus


@pytest.mark.parametrize(
    "rules", [UPPER_ONLY, *(random_rules(YACHT, Random(seed)) for seed in range(14))]
)
def test_the_kernel_and_the_engine_play_the_same_dice_alike(rules):
    random, games = np.random.default_rng(1), 12
    for level in yacht.LEVELS:
        throws = random.integers(0, THROWS, (len(rules.boxes), games, rules.rolls), np.uint16)
        five_alike = random.integers(0, 6, throws.shape) * int("11111", 6)
        throws = np.where(random.random(throws.shape) < 0.15, five_alike, throws).astype(np.uint16)
        cards = play_on_the_engine(rules, level, throws)

        tally = solo.play_side_by_side(rules, level, games, iter(throws).__next__)
        points = np.array([[card.filled[box] for box in rules.boxes] for card in cards])
        assert np.array_equal(tally.boxes, [points.sum(axis=0), (points == 0).sum(axis=0)])
        assert tally.scores == Counter(card.total for card in cards)
        assert tally.bonuses == sum(card.bonus > 0 for card in cards)


@pytest.mark.parametrize(
    "rules", [EXTREME, UPPER_ONLY, *(random_rules(YACHT, Random(seed)) for seed in range(6))]
)
def test_the_mean_agrees_with_the_solver(rules):
    result = yacht.simulate(rules, 20_000, seed=1)
    assert abs(result.mean - yacht.points_to_come(yacht.Card(rules))) < 4 * result.stderr


def test_the_known_spread_of_yahtzee():
    """The published figures for optimal solo Yahtzee, which has the free joker."""
    result = yacht.simulate(yacht.load_rules("yahtzee", joker="free"), 500_000, seed=1)
    assert result.mean == pytest.approx(254.5896, abs=4 * result.stderr)
    assert result.stddev == pytest.approx(59.61, abs=0.4)
    assert result.percentile(50) == 248


@pytest.mark.parametrize("strategy", ["normal", lambda position: yacht.bot_move("easy", position)])
def test_the_parts_make_the_whole(strategy):
    result = yacht.simulate(yacht.load_rules("clubhouse"), 120, seed=1, strategy=strategy)
    scores = list(Counter(result.histogram).elements())
    assert len(scores) == result.games == 120
    assert (result.mean, result.stddev) == pytest.approx((np.mean(scores), np.std(scores)))
    assert result.stderr == pytest.approx(result.stddev / 120**0.5)
    averages = sum(record.average for record in result.boxes.values())
    assert result.bonus_rate > 0
    assert averages + 35 * result.bonus_rate == pytest.approx(result.mean)
    assert result.boxes[Box.YACHT].average == pytest.approx(
        50 - 50 * result.boxes[Box.YACHT].zeroed
    )
    for percent in 0, 1, 25, 50, 99.5, 100:
        assert result.percentile(percent) == np.percentile(scores, percent, method="inverted_cdf")


@pytest.fixture
def small_chunks(monkeypatch):
    monkeypatch.setattr(solo, "CHUNK", 1000)


def test_a_seed_gives_one_result_however_the_work_is_spread(small_chunks):
    result = yacht.simulate(HOUSE, 5500, seed=1, threads=1)
    assert yacht.simulate(HOUSE, 5500, seed=1, threads=3) == result
    assert yacht.simulate(HOUSE, 5500, seed=2, threads=1) != result
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        assert yacht.simulate(HOUSE, 5500, seed=1, executor=pool) == result


def test_ctrl_c_gives_the_result_so_far(small_chunks):
    def interrupt(done, total):
        if (done, total) == (2000, 10**9):
            raise KeyboardInterrupt

    result = yacht.simulate(HOUSE, 10**9, seed=1, progress=interrupt)
    whole = yacht.simulate(HOUSE, 2000, seed=1)
    assert (result.interrupted, whole.interrupted) == (True, False)
    assert (result.games, result.histogram) == (2000, whole.histogram)


def test_a_function_may_answer_with_a_move_or_its_token():
    by_move = yacht.simulate(HOUSE, 60, seed=1, strategy=first_open_box)
    by_token = yacht.simulate(HOUSE, 60, seed=1, strategy=lambda it: str(first_open_box(it)))
    assert by_move == by_token
    assert len(by_move.histogram) > 20


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"games": 0}, MalformedInput, "whole number"),
        ({"games": 2.5}, MalformedInput, "whole number"),
        ({"threads": 0}, MalformedInput, "threads"),
        ({"strategy": "hard"}, MalformedInput, "no bot named 'hard'"),
        ({"strategy": None}, MalformedInput, "no bot named 'None'"),
        ({"strategy": lambda _: "keep"}, IllegalMove, "chose 'keep' with the dice .* No rolls"),
        ({"strategy": lambda _: None}, MalformedInput, "chose 'None'"),
    ],
)
def test_bad_requests_name_their_cause(options, error, cause):
    with pytest.raises(error, match=cause):
        yacht.simulate(HOUSE, **options)


def test_a_percentile_is_at_most_100():
    with pytest.raises(MalformedInput, match="0 to 100"):
        yacht.simulate(HOUSE, 10).percentile(101)
