"""The short way that a function's games take through the engine, against a whole `Game`."""

from random import Random

import pytest

from noripan import yacht
from noripan.core.chance import Chance
from noripan.match.kinds.yacht import YACHT
from noripan.yacht.boxes import FACES
from noripan.yacht.simulation.functions import play_out
from tests.random_rules import random_rules


@pytest.mark.parametrize("seed", range(12))
def test_a_function_sees_what_a_table_shows_for_the_same_seed(seed):
    random, players = Random(seed), 1 + seed % 3
    rules = random_rules(YACHT, random)
    table = yacht.play(rules, players=players, seed=seed)

    def strategy(position):
        assert position == table.view.position
        move = random.choice(position.legal_moves())
        table.play(move)
        return random.choice([move, str(move)])

    cards = play_out(rules, [strategy] * players, Chance.start(seed).throws(FACES))
    assert table.is_over and tuple(cards) == table.view.cards


def test_a_keep_is_the_same_move_in_any_order():
    assert yacht.Keep((5, 2, 2)) == yacht.Keep([2, 5, 2]) == yacht.Keep((2, 2, 5))
