"""What was shown is saved, or the player is told. All that can be read is read."""

import gc
import json
import shutil
import sys

import pytest

from tests.mishaps import Lock, full_disk, in_another_window, read_only, run_sql

YACHT = "play yacht --rules classic --set rolls=1"
BOXES = ["ones", "twos", "threes", "fours", "fives", "sixes", "full house", "four of a kind"]
BOXES += ["small straight", "large straight", "chance", "yacht"]
# Each round is 20 against 17.
WINS = "play blackjack --rules casino --set decks=8 --deal " + "K,10,Q,7," * 5 + "K"
deletes_an_open_store = pytest.mark.skipif(sys.platform == "win32", reason="Windows forbids it")


def boxes_filled(noripan):
    """For each game."""
    logs = (record["log"] for record in noripan("export").objects)
    return [sum(token.startswith("score") for token in log) for log in logs]


def test_a_game_that_ends_under_a_lock_is_saved_after_the_next_has_begun(noripan, home):
    lock = Lock(home)
    played = noripan(YACHT, lock.take, *BOXES, "y", lock.free, "ones")
    assert "not being saved" in played.out
    assert boxes_filled(noripan) == [12, 1]


def test_games_that_the_store_never_took_are_saved_in_order_on_leaving(noripan, home):
    noripan("history")
    lock = Lock(home)
    lock.take()
    played = noripan(YACHT, *BOXES, "y", *BOXES, "y", "ones", lock.free, "q")
    assert "noripan resume 3" in played.out
    assert boxes_filled(noripan) == [12, 12, 1]


@pytest.mark.parametrize("goes_on", [[], ["y", "10", "stand"]], ids=["quit", "play on"])
@pytest.mark.parametrize("lost", ["folder", "file"])
@deletes_an_open_store
def test_a_game_whose_store_is_deleted_is_written_afresh(noripan, home, lost, goes_on):
    noripan(WINS, "10", "stand", "y", "10", "stand", "y")
    delete = (lambda: shutil.rmtree(home)) if lost == "folder" else (home / "games.sqlite3").unlink
    played = noripan("resume", "10", "stand", delete, *goes_on, "q")
    assert "noripan resume 1" in played.out
    (record,) = noripan("export 1").objects
    assert record["log"].count("stand") == 3 + bool(goes_on)


def test_a_game_deleted_in_another_window_is_not_called_saved(noripan):
    played = noripan(YACHT, "ones", lambda: in_another_window("delete 1"), "q")
    assert ("has been deleted" in played.out, "noripan resume 1" in played.out) == (True, False)


@deletes_an_open_store
def test_a_game_is_not_written_over_another_that_has_its_id_in_a_new_store(noripan, home):
    def start_afresh():
        shutil.rmtree(home)
        in_another_window(YACHT, "ones")

    played = noripan(YACHT, "ones", "twos", start_afresh, "threes")
    assert "noripan resume 2" in played.out
    assert boxes_filled(noripan) == [3, 1]


@pytest.mark.parametrize("goes_on", [[], ["chance"]], ids=["quit", "play on"])
def test_moves_made_under_a_lock_survive_a_move_in_a_second_window(noripan, home, goes_on):
    lock = Lock(home)
    second_window = [lock.free, lambda: in_another_window("resume", "yacht")]
    played = noripan(YACHT, lock.take, *BOXES[:8], *second_window, *goes_on, "q")
    assert boxes_filled(noripan) == [1, 8 + len(goes_on)]
    assert "kept as game 2" in played.out
    assert "noripan resume 2" in played.out


def test_the_same_moves_in_both_windows_make_one_game(noripan, home):
    lock = Lock(home)
    second_window = [lock.free, lambda: in_another_window("resume", *BOXES[:3])]
    noripan(YACHT, lock.take, *BOXES[:2], *second_window, "q")
    assert boxes_filled(noripan) == [3]


def test_a_hint_under_a_lock_still_marks_the_game(noripan, home):
    lock = Lock(home)
    noripan(YACHT, lock.take, "?", lock.free, "q")
    assert noripan("history --json").objects[0]["marks"] == ["hints"]


@pytest.mark.parametrize("is_killed", [False, True], ids=["closed", "killed"])
@pytest.mark.parametrize("mishap", [full_disk, read_only])
@deletes_an_open_store
def test_a_store_that_cannot_be_written_is_read(noripan, home, tmp_path, mishap, is_killed):
    def copy_as_a_kill_leaves_it():
        shutil.copytree(home, tmp_path / "killed")

    noripan("advise yacht --dice 12345")  # the coach's cache is written while it can be
    in_another_window(YACHT, *BOXES, "n")
    noripan(YACHT, "ones", copy_as_a_kill_leaves_it)
    if is_killed:
        shutil.rmtree(home)
        (tmp_path / "killed").rename(home)
    else:
        run_sql(home, "PRAGMA wal_checkpoint(TRUNCATE)")
        copy = shutil.copy(home / "games.sqlite3", tmp_path)
        shutil.rmtree(home)
        home.mkdir()
        shutil.copy(copy, home)
    commands = ["export", "history --json", "review 1 --json", "stats --json"]
    with mishap(home) as run:
        hindered = [run(command) for command in commands]
        assert "not being saved" in run("resume", "twos").out
    assert [(each.status, each.err) for each in hindered] == [(0, "")] * len(commands)
    assert [each.objects for each in hindered] == [noripan(each).objects for each in commands]


def test_stats_are_given_while_another_program_holds_the_lock(noripan, home):
    noripan(YACHT, *BOXES, "n")
    lock = Lock(home)
    lock.take()
    locked = noripan("stats --json")
    lock.free()
    assert locked.objects == noripan("stats --json").objects != []


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE games SET seats = '{' WHERE id = 2",
        "UPDATE games SET seats = CAST(x'ff' AS TEXT) WHERE id = 2",
        "UPDATE games SET rule_set = 9 WHERE id = 2",
        "UPDATE chapters SET log = 'x' WHERE game = 2",
        "DELETE FROM chapters WHERE game = 2",
    ],
)
def test_one_damaged_game_is_named_and_spoils_no_other(noripan, home, tmp_path, damage):
    for count in (1, 2, 3):
        noripan(YACHT, *BOXES[:count])
    run_sql(home, damage)
    exported = noripan("export")
    assert "Game 2 is damaged" in exported.err
    assert boxes_filled(noripan) == [1, 3]
    assert {1, 3} <= {game["id"] for game in noripan("history --json").objects}
    assert noripan("stats --json").objects[0]["decisions"] == 4
    assert "noripan delete 2" in noripan("review 2").err
    assert noripan("delete 2").status == 0
    assert noripan("export").err == ""


def test_a_damaged_mistake_does_not_stop_the_drills(noripan, home):
    noripan("play yacht --deal 66666", "ones")
    noripan("stats")
    run_sql(home, "UPDATE lessons SET position = '{'")
    practice = noripan("drill yacht")
    assert (practice.status, "a new position" in practice.out) == (0, True)
    assert "damaged" not in practice.out


def test_a_backup_mends_a_damaged_game(noripan, home, tmp_path):
    noripan(YACHT, *BOXES[:2])
    backup = tmp_path / "backup.jsonl"
    backup.write_text(noripan("export").out)
    run_sql(home, "UPDATE games SET seats = '{'")
    assert noripan(f"import {backup}").status == 0
    assert noripan("export").objects[0]["log"] == json.loads(backup.read_text())["log"]


def test_a_chart_is_written_whole_or_not_at_all(noripan, home, tmp_path):
    out = tmp_path / "charts" / "chart.csv"
    out.parent.mkdir()
    noripan(f"chart blackjack --out {out}")
    out.write_text("my own")
    with full_disk(home, room=100) as run:
        assert "Cannot write" in run(f"chart blackjack --out {out}").err
    assert (list(out.parent.iterdir()), out.read_text()) == ([out], "my own")


@pytest.mark.parametrize(("answer", "is_kept"), [("n", True), ("q", True), ("y", False)])
def test_on_a_terminal_an_edited_chart_is_replaced_only_by_leave(
    noripan, tmp_path, monkeypatch, answer, is_kept
):
    out = tmp_path / "chart.csv"
    out.write_text("my own")
    monkeypatch.setattr("tests.conftest.Typist.isatty", lambda self: True)
    monkeypatch.setattr("noripan.terminal.console.keyboard._flush_terminal_input", lambda: None)
    assert "Replace" in noripan(f"chart blackjack --out {out}", answer).out
    assert (out.read_text() == "my own") == is_kept


def test_damaged_findings_do_not_hide_a_players_stats(noripan, home):
    for _game in range(2):
        noripan(YACHT, *BOXES, "n")
    (before,) = noripan("stats --json").objects
    run_sql(home, "UPDATE findings SET costs = '{' WHERE game = 1")
    (after,) = noripan("stats --json").objects
    assert (after["games"], after["decisions"]) == (2, before["decisions"] / 2)


@pytest.mark.parametrize(("option", "first_bets"), [("", ["10", "10"]), ("--bet 10", [])])
def test_a_bet_given_before_the_others_answered_is_asked_for_again(noripan, option, first_bets):
    game = f"play blackjack --rules casino --players Ann,Bo --deal {'10,' * 11}10 {option}"
    noripan(game, *first_bets, "s", "s", "50", "q")
    resumed = noripan("resume --json", "20", "50", "s", "s")
    assert [seat["hands"][0]["bet"] for seat in resumed.objects] == [50, 20]


@pytest.mark.parametrize("command", ["play yacht", "resume", "stats", "review", "drill yacht"])
def test_a_command_leaves_the_store_in_one_file(noripan, home, command):
    noripan(YACHT, "ones")
    gc.collect()  # which closes this process's connections
    assert in_another_window(command, "twos").status == 0
    assert [path.name for path in home.iterdir()] == ["games.sqlite3"]
