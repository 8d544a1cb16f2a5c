"""The histogram of a simulation's results."""

import pytest

from noripan import blackjack


def mean_of(histogram):
    return sum(net * rounds for net, rounds in histogram.items()) / sum(histogram.values())


@pytest.mark.parametrize("strategy", ["basic", blackjack.basic_move], ids=["chart", "function"])
def test_it_holds_every_round_by_its_result(strategy):
    rules = blackjack.load_rules("casino", blackjack_pays="999:997", surrender="late")
    result = blackjack.simulate(rules, 6000, seed=1, strategy=strategy)
    histogram = result.histogram
    assert list(histogram) == sorted(histogram)
    assert {-2, -1, -0.5, 0, 1, 2} < histogram.keys()
    assert (sum(histogram.values()), mean_of(histogram)) == (6000, pytest.approx(result.mean))
    (blackjacks,) = (rounds for net, rounds in histogram.items() if net == pytest.approx(999 / 997))
    assert blackjacks == pytest.approx(6000 * 0.0453, abs=65)


def test_a_counted_runs_is_in_units_and_follows_its_bets():
    flat = blackjack.simulate("casino", 50_000, seed=1, count="hi-lo", strategy="basic")
    assert flat.histogram == blackjack.simulate("casino", 50_000, seed=1).histogram
    assert flat.betting("3").histogram == {3 * net: n for net, n in flat.histogram.items()}
    assert len({flat, flat.betting("1")}) == 1
    ramped = flat.betting("0,0,5")
    expected = sum(at.share * at.mean * ramped.ramp.bet(at.count) for at in flat.counts)
    assert mean_of(ramped.histogram) == pytest.approx(expected)
    assert ramped.histogram[0] > 35_000
