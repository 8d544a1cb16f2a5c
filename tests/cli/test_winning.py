"""Playing for a target or a win, through a pipe."""

import threading

import pytest

from noripan.match.kinds.yacht.judge import YachtJudge
from noripan.yacht import load_rules

BOXES = [str(box) for box in load_rules().boxes]
SAME_DICE = f"--set rolls=1 --deal {'22355' * 26}"  # they make 34 on any card


@pytest.mark.parametrize(("target", "news"), [(34, "You reached 34!"), (35, "1 short of 35.")])
def test_a_target_is_saved_exported_and_resumed(noripan, tmp_path, monkeypatch, target, news):
    noripan(f"play yacht --target {target} {SAME_DICE}", *BOXES[:5], "q")
    record = tmp_path / "game.jsonl"
    record.write_text(noripan("export").out, encoding="utf-8")
    run = noripan("resume --json", *BOXES[5:], "n")
    assert run.objects[0]["target"] == target
    assert news in run.err
    (review,) = noripan("review --json").objects
    assert (review["target"], review["chances"][-1]["by_seat"]) == (target, [target == 34])
    monkeypatch.setenv("NORIPAN_HOME", str(tmp_path / "elsewhere"))
    noripan(f'import "{record}"')
    assert f"Target: {target}" in noripan("resume", "q").out


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("yacht --target 250 --bot easy", "A target is for one player"),
        ("yacht --target 99999999", "A target is a whole number"),
        ("blackjack --target 250", "--target"),
    ],
)
def test_a_target_that_makes_no_sense_is_refused(noripan, command, cause):
    run = noripan(f"play {command}")
    assert run.status == 2
    assert cause in run.err


def test_a_review_plots_every_player_and_keeps_its_points(noripan):
    noripan(f"play yacht --players Ann,Bo {SAME_DICE}", *sorted(BOXES * 2), "n")
    ann, bo = noripan("review --json").objects
    assert ann["expected"] + ann["luck"] - ann["cost"] == pytest.approx(34)
    assert ann["chances"] == bo["chances"]
    assert ann["chances"][-1]["by_seat"] == [0.5, 0.5]
    assert {ann["chances"][place]["cause"] for place in ann["turning_points"]} >= {"choice"}
    assert ann["rarity"] > 0.99
    text = noripan("review").out
    floors = [line for line in text.splitlines() if line.endswith(" 50%") and "█" in line]
    assert [line.split()[0] for line in floors] == ["Ann", "Bo"] * 2
    assert "Turning points" in text
    assert "Perfect play scores under 34" in text


def test_a_bot_does_not_wait_for_the_coach(noripan, monkeypatch):
    may_finish = threading.Event()
    monkeypatch.setattr(YachtJudge, "prepare", lambda *_: may_finish.wait(30) or pytest.fail())
    try:
        run = noripan(f"play yacht --bot easy {SAME_DICE}", BOXES[0], "q")
    finally:
        may_finish.set()
    assert "Easy bot scored" in run.out


def test_a_drill_names_the_players_of_the_game_that_the_mistake_was_made_in(noripan):
    noripan('play yacht --rules classic --players Ann,Bo --deal "66666 66666"', "ya", "1s")
    assert "Total:  Ann 50  Bo 0" in noripan("drill yacht --players Bo").out
    noripan('play yacht --rules classic --players Bo,Cy --deal "66666"', "1s")
    assert "Total:  Opponent 50  You 0" in noripan("drill yacht --players Bo").out
    noripan("delete 1")  # the position is still that game's, in which Bo sat second
    assert "Total:  Cy 50  Bo 0" in noripan("drill yacht --players Bo").out
