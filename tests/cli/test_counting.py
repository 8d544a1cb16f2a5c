import math
import re

import pytest

from noripan import blackjack
from noripan.blackjack.counting import index_chart
from tests.blackjack.counting.figures import CASINO

CHART = "chart blackjack --rules casino --count hi-lo"


def test_the_indices_as_json(noripan):
    (found,) = noripan(f"{CHART} --json").objects
    assert found["chart"] == noripan("chart blackjack --rules casino --json").objects[0]["chart"]
    assert found["insurance"] == 3
    assert found["indices"][0] == {
        "hand": "H16",
        "upcard": "10",
        "index": 0,
        "at_or_above": "stand",
        "below": "hit",
        "gain": index_chart(CASINO, "hi-lo").indices[1].gain,
    }
    assert noripan(f"{CHART} --set insurance=false --json").objects[0]["insurance"] is None


def test_the_best_indices_on_screen_and_in_files(noripan, tmp_path):
    out = noripan(f"{CHART} --top 5").out
    assert re.findall(r"(?m)^(\d) +(?:Insurance|\S+ v)", out) == list("12345")
    assert re.search(r"16 v 10 +0 +Stand +Hit", out)
    noripan(f"{CHART} --top 5 --lang ko --out {tmp_path / 'mine.csv'}")
    assert blackjack.read_chart(tmp_path / "mine.csv") == index_chart(CASINO, "hi-lo").best(5)
    noripan(f"{CHART} --out {tmp_path / 'mine.html'}")
    page = (tmp_path / "mine.html").read_text(encoding="utf-8")
    assert '<td class="hit">H<small>+4</small></td>' in page
    assert "<td>16 v 10</td><td>0</td><td>Stand</td><td>Hit</td>" in page


SIMULATE = "simulate blackjack --rules casino --rounds 2,000,000 --seed 1"


def test_a_counted_run_as_json(noripan):
    (found,) = noripan(f"{SIMULATE} --count hi-lo --ramp 1,2,4,8,12 --bankroll 1000 --json").objects
    assert (found["ramp"], found["ramp_from"]) == ([1, 2, 4, 8, 12], 0)
    assert set(found["counts"][0]) == {"count", "share", "mean", "stddev"}
    bets = [found["ramp"][min(max(at["count"], 0), 4)] for at in found["counts"]]
    pairs = list(zip(bets, found["counts"], strict=True))
    mean, stddev = found["mean"], found["stddev"]
    assert mean == pytest.approx(sum(bet * at["share"] * at["mean"] for bet, at in pairs))
    assert found["average_bet"] == pytest.approx(sum(bet * at["share"] for bet, at in pairs))
    assert found["score"] == pytest.approx(1e6 * (mean / stddev) ** 2)
    assert found["n0"] == pytest.approx((stddev / mean) ** 2)
    assert found["risk_of_ruin"] == pytest.approx(math.exp(-2000 * mean / stddev**2))


def test_the_best_ramp_can_be_given_back(noripan):
    (best,) = noripan(f"{SIMULATE} --count ko --spread 8 --json").objects
    ramp = f"--ramp {','.join(map(str, best['ramp']))} --ramp-from {best['ramp_from']}"
    assert noripan(f"{SIMULATE} --count ko {ramp} --json").objects == [best]
    assert "risk_of_ruin" not in best


def test_a_saved_chart_with_indices_can_be_edited_and_simulated(noripan, tmp_path):
    mine = tmp_path / "mine.csv"
    noripan(f"{CHART} --out {mine}")
    saved = f"{SIMULATE} --strategy {mine} --json"
    assert noripan(saved).objects == noripan(f"{SIMULATE} --count hi-lo --json").objects != []
    mine.write_bytes(mine.read_bytes().split(b"H16,10,0")[0])
    assert noripan(saved).objects == noripan(f"{SIMULATE} --count hi-lo --top 1 --json").objects


def test_each_figure_is_explained(noripan):
    out = " ".join(noripan(f"{SIMULATE} --count hi-lo --ramp 1,1,8 --bankroll 500").out.split())
    assert "1 (≤ +1), 8 (≥ +2)" in out
    assert re.search(r"-\d\.\d\d% █+│ .* \+\d\.\d\d% │█+", out)
    for words in ("100 rounds win", "two times in three", "hours", "losing all 500 units"):
        assert words in out
    assert "too few" not in noripan(f"{SIMULATE} --count hi-lo --ramp 1,0").out
    assert "too few" in noripan("simulate blackjack --rules casino --count zen --rounds 1").out
    assert "show no edge" in " ".join(noripan(f"{SIMULATE} --count hi-lo").out.split())


def test_a_ramp_that_never_comes_to_bet_risks_nothing(noripan):
    command = "simulate blackjack --rules casino --count hi-lo --rounds 1000 --bankroll 10"
    command += " --ramp 0,1 --ramp-from 900"
    assert noripan(f"{command} --json").objects[0]["risk_of_ruin"] == 0
    out = noripan(command).out
    assert "never came to where this ramp bets" in out
    assert "losing game" not in out


def test_top_is_refused_with_a_strategy_that_has_no_indices(noripan):
    run = noripan("simulate blackjack --rules casino --count hi-lo --strategy basic --top 5")
    assert (run.status, "no indices" in run.err) == (2, True)
