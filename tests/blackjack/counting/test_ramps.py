import math
import random
from itertools import combinations_with_replacement

import pytest

from noripan.blackjack.counting import Ramp, load_ramp
from noripan.blackjack.counting.best_ramp import best_ramp
from noripan.blackjack.counting.ramps import Betting
from noripan.blackjack.counting.risk import (
    AtCount,
    bankroll_for,
    risk_of_ruin,
    score,
)
from noripan.core.errors import MalformedInput


def mean_and_stddev(counts, ramp):
    mean = sum(at.share * ramp.bet(at.count) * at.mean for at in counts)
    mean_square = sum(at.share * ramp.bet(at.count) ** 2 * at.mean_square for at in counts)
    return mean, (mean_square - mean**2) ** 0.5


def results(means, first=-2):
    return [AtCount(n, 1 / len(means), mean, 1.15, 0, 0) for n, mean in enumerate(means, first)]


def test_a_ramp_goes_on_at_both_ends():
    assert [load_ramp("1, 2, 4").bet(count) for count in range(-1, 4)] == [1, 1, 2, 4, 4]
    assert [load_ramp([0, 5], start=-3).bet(count) for count in (-4, -3, -2)] == [0, 0, 5]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("", None, None, None), "A ramp is 1 to"),
        (("0,0", None, None, None), "never bets"),
        (("1,-2", None, None, None), "from 0 to 1,000"),
        (([1, 2.5], None, None, None), "'2.5' is not a whole number"),
        (("1,2", None, 4, None), "not both"),
        ((None, 2, 4, None), "no ramp to move"),
        ((None, None, 0, None), "A spread is"),
        ((None, None, None, math.nan), "A bankroll is"),
    ],
)
def test_wrong_bets_are_refused(arguments, cause):
    with pytest.raises(MalformedInput, match=cause):
        Betting.of(*arguments)


@pytest.mark.parametrize("seed", range(20))
def test_no_rising_ramp_scores_more_than_the_best(seed):
    rng = random.Random(seed)
    counts = results([0.005 * count + rng.gauss(0, 0.006) for count in range(-2, 4)])
    ramps = (Ramp(bets, -2) for bets in combinations_with_replacement(range(1, 7), 6))
    most = max(score(*mean_and_stddev(counts, ramp)) for ramp in ramps)
    assert score(*mean_and_stddev(counts, best_ramp(counts, 6))) == pytest.approx(most)


def test_a_game_that_no_ramp_wins_is_bet_flat():
    assert best_ramp(results([-0.05, -0.04, -0.03, 0.001]), 12) == Ramp((1,))


def test_the_best_ramp_starts_at_zero_unless_it_rises_sooner():
    means = [-0.01, -0.01, 0.05]
    assert best_ramp(results(means, first=0), 4) == Ramp((1, 1, 4), 0)
    assert best_ramp(results(means, first=-9), 4) == Ramp((1, 4), -8)


def test_the_risk_of_ruin_is_that_of_a_gamblers_walk():
    win = 0.51  # one unit up or down: the exact risk is (0.49 / 0.51) ** bankroll
    mean, stddev = 2 * win - 1, 2 * math.sqrt(win * (1 - win))
    assert risk_of_ruin(mean, stddev, 50) == pytest.approx((0.49 / 0.51) ** 50, rel=1e-3)
    assert risk_of_ruin(mean, stddev, bankroll_for(0.05, mean, stddev)) == pytest.approx(0.05)
    assert risk_of_ruin(-mean, stddev, 10**6) == 1


def test_a_thousand_with_a_comma_is_not_read_as_two_bets():
    assert load_ramp("0,0,1000").bets == (0, 0, 1000)
    with pytest.raises(MalformedInput, match="as 1000"):
        load_ramp("1,100,1,000")
