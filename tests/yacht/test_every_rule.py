"""For each setting of each option, the solver and the simulator on a case that turns on it."""

from collections import Counter

import numpy as np
import pytest

from noripan import yacht
from noripan.match.kinds.yacht import YACHT
from noripan.yacht.boxes import LOWER_BOXES, UPPER_BOXES
from noripan.yacht.exact.lattice import THROWS
from noripan.yacht.simulation import solo
from tests.random_rules import case_that_turns_on, each_setting
from tests.yacht.exact.cases import random_card
from tests.yacht.exact.slow_solver import SlowSolver
from tests.yacht.simulation.test_solo import play_on_the_engine

# A short card is solved at once.
SHORT_CARD = {
    f"boxes.{box}": False
    for box in LOWER_BOXES
    if box not in ("full-house", "small-straight", "yacht")
}
GAMES = 6


@pytest.mark.parametrize(("key", "value"), each_setting(YACHT))
def test_the_solver(key, value):
    def make_card(random, rules, other):
        filled = random_card(rules, random, open_boxes=random.randint(1, 2)).filled
        if random.random() < 0.3:
            filled = {box: points * (box not in UPPER_BOXES) for box, points in filled.items()}
        # A box that the two rule sets pay differently is left open.
        return {box: filled[box] for box in filled if rules.pays.get(box) == other.pays.get(box)}

    def to_come(rules, filled):
        return round(yacht.points_to_come(yacht.Card(rules, filled)), 3)

    rules, filled = case_that_turns_on(YACHT, key, value, make_card, to_come, **SHORT_CARD, rolls=1)
    expected = SlowSolver(rules).points_to_come(yacht.Card(rules, filled))
    assert to_come(rules, filled) == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize(("key", "value"), each_setting(YACHT))
def test_the_simulator(key, value):
    def throws_for(rules, seed):
        random, shape = np.random.default_rng(seed), (len(yacht.Box), GAMES, 6)
        five_alike = random.integers(0, 6, shape) * int("11111", 6)
        throws = np.where(random.random(shape) < 0.3, five_alike, random.integers(0, THROWS, shape))
        return np.ascontiguousarray(throws[: len(rules.boxes), :, : rules.rolls], np.uint16)

    def scores(rules, seed):
        return solo.play_side_by_side(
            rules, "normal", GAMES, iter(throws_for(rules, seed)).__next__
        ).scores

    rules, seed = case_that_turns_on(
        YACHT, key, value, lambda random, *_rules: random.getrandbits(32), scores, **SHORT_CARD
    )
    cards = play_on_the_engine(rules, "normal", throws_for(rules, seed))
    assert scores(rules, seed) == Counter(card.total for card in cards)
