import pytest

from tests.cli.test_play import BOXES

ZEROS = ",".join(f"{box}=0" for box in BOXES[:-1])
LAST_TURN = f"advise yacht --dice 44556 --rerolls 1 --card {ZEROS}"


def test_advice_for_a_win_or_a_target(noripan):
    [plain] = noripan(f"{LAST_TURN} --json").objects
    assert (list(plain), list(plain["moves"][0])) == (["moves"], ["move", "value"])
    [to_win] = noripan(f"{LAST_TURN} --against {ZEROS},chance=25 --json").objects
    best = {"move": "keep 4 5 5 6", "value": 0.25, "points": pytest.approx(23.5)}
    assert (to_win["moves"][0], to_win["exact"]) == (best, True)
    assert len(to_win["moves"]) == len(plain["moves"])
    [to_reach] = noripan(f"{LAST_TURN} --target 26 --json").objects
    assert to_reach["moves"][0]["value"] == pytest.approx(1 / 6)
    [early] = noripan("advise yacht --dice 44556 --against '' --against ones=3 --json").objects
    assert not early["exact"]


def test_solving_for_a_target(noripan):
    assert noripan("solve yacht --target 250 --json").objects == [
        {
            "expected_score": pytest.approx(206.6704, abs=1e-4),
            "target": 250,
            "chance": pytest.approx(0.14727, abs=1e-5),
            "chance_playing_for_points": pytest.approx(0.1236, abs=1e-4),
        }
    ]
    assert "14.727%" in noripan("solve yacht --target 250").out


def test_a_duel(noripan):
    duel = "simulate yacht --strategy champion --against easy --games 200 --seed 1"
    [result] = noripan(f"{duel} --json").objects
    assert result["games"] == 200
    assert result["win_rate"] > 0.5 + result["win_rate_stderr"]
    assert f"{result['win_rate']:.2%} ±" in noripan(duel).out
    assert "win_rate" not in noripan("simulate yacht --games 9 --json").objects[0]


def test_a_game_against_the_champion(noripan):
    run = noripan("play yacht --bot champion --seed 1 --json", *BOXES, "n")
    assert [player["bot"] for player in run.objects[0]["players"]] == [None, "champion"]
    assert run.err.count("Champion bot scored") == 13
