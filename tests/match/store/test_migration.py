"""What format 1 stored opens whole. The samples were written by the last version with that format.

`store-1-full.json` holds what that version showed of `store-1-full.sqlite3`, and the luck to come.
"""

import json
import shutil
import sqlite3
from pathlib import Path
from unittest.mock import ANY

import pytest

from noripan.match.kinds import KINDS
from noripan.match.match import Match
from noripan.match.setup import Mark
from noripan.match.store.database import Store
from noripan.match.store.games import archive
from noripan.match.study.drill import Drill
from tests.mishaps import Lock, full_disk, in_another_window, read_only, run_sql
from tests.web.serving import Server

SAMPLES = Path(__file__).parents[2] / "samples"
SHOWN = json.loads((SAMPLES / "store-1-full.json").read_text())
LEFT_BEFORE_A_BET, BRANCH = 4, 9


def install(home, sample):
    home.mkdir()
    return shutil.copyfile(SAMPLES / sample, home / "games.sqlite3")


@pytest.fixture
def old_store(home):
    return install(home, "store-1-full.sqlite3")


def holds(new, old):
    """Whether all that was there still is. Keys may have been added."""
    if isinstance(old, dict):
        return all(key == "format" or holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def games_in(export):
    return [record for record in export.objects if "log" in record]


def is_asked_a_mistake(store, game, player):
    return Drill(store, KINDS[game], player=player).next_question().is_own_mistake


def test_records_import_whole(noripan):
    sample = SAMPLES / "records-1.jsonl"
    assert noripan(f"import {sample} --json").objects[0]["added"] == 4
    assert holds(noripan("export").objects, [*map(json.loads, sample.read_text().splitlines())])


def test_a_store_opens_with_its_games_and_their_luck_to_come(noripan, store, home):
    install(home, "store-1.sqlite3")
    records = (SAMPLES / "records-1.jsonl").read_text().splitlines()
    assert holds(games_in(noripan("export")), [*map(json.loads, records)])
    assert noripan(f"import {SAMPLES / 'records-1.jsonl'} --json").objects[0]["known"] == 4
    to_come = json.loads((SAMPLES / "store-1-next.json").read_text())
    for game_id, (move, *luck) in to_come.items():
        assert [step.token for step in Match.resume(store, int(game_id)).play(move)[1:]] == luck
    assert is_asked_a_mistake(store, "yacht", "민수")


def test_the_tables_are_those_of_a_new_store(noripan, home, old_store, tmp_path):
    def layout(folder):
        with Store(folder).reading() as database:
            names = database.execute("SELECT name FROM sqlite_master ORDER BY name").fetchall()
            return {
                name: [*map(tuple, database.execute(f"PRAGMA table_info({name})"))]
                for (name,) in names
            }

    assert layout(home) == layout(tmp_path / "new")


def test_history_and_export_are_as_they_were_with_chips_added(noripan, old_store):
    history = noripan("history --json").objects
    old = [game for game in SHOWN["history"] if game["id"] != LEFT_BEFORE_A_BET]
    assert holds(
        history, [game | ({"scores": ANY} if game["id"] == BRANCH else {}) for game in old]
    )
    assert [game["chips"] for game in history[-2:]] == [[-200], [-10]]
    assert holds(games_in(noripan("export")), [each for each in SHOWN["export"] if each["log"]])


def test_an_export_replays_no_upgraded_game(noripan, old_store, monkeypatch):
    exported = noripan("export").out
    monkeypatch.delattr(archive, "read_log")
    assert noripan("export").out == exported


def test_stats_are_as_they_were_with_spellings_joined_and_opponents_added(noripan, old_store):
    stats = {(each["player"], each["rules"]): each for each in noripan("stats --json").objects}
    old = {(each["player"], each["rules"]): each for each in SHOWN["stats"]}
    for figure in ("games", "rounds", "decisions"):
        spellings = old["Ann", "casino"][figure] + old["ann", "casino"][figure]
        assert stats["Ann", "casino"][figure] == spellings
        assert stats["민수", "house"][figure] == old["민수", "house"][figure]
    assert stats["민수", "house"]["high_scores"] == old["민수", "house"]["high_scores"]
    assert [each["bot"] for each in stats["민수", "house"]["opponents"]] == ["easy"]


def test_rounds_that_an_import_had_doubled_count_once(noripan, old_store):
    both = (SHOWN["stats"], noripan("stats --json").objects)
    assert [each["rounds"] for stats in both for each in stats if each["player"] == "Two"] == [
        24,
        14,
    ]


@pytest.mark.parametrize("game_id", SHOWN["next"])
def test_unfinished_blackjack_goes_on_with_the_same_shoe(store, old_store, game_id):
    to_come = SHOWN["next"][game_id]
    steps = [Match.resume(store, int(game_id)).play(move) for move in to_come["moves"]]
    assert [step.token for each in steps for step in each] == to_come["steps"]


def test_habits_are_kept(store, old_store):
    habits = Match.resume(store, 3).setup.habits
    assert (habits.coach, habits.bet) == (True, 25)


def test_drills_keep_their_progress(noripan, store, home, old_store):
    before = run_sql(home, "SELECT lesson, position, streak, due FROM mistakes")
    assert any(streak for _lesson, _position, streak, _due in before)
    assert is_asked_a_mistake(store, "yacht", "solo")  # made in a drill
    assert set(before) <= set(run_sql(home, "SELECT gist, position, streak, due FROM lessons"))


def test_a_mistake_is_traced_to_each_of_its_games(noripan, old_store):
    noripan("stats")
    first, second = noripan("export 1").objects + noripan("export 2").objects
    assert first["drills"] == second["drills"] != []


def test_open_tables_keep_their_guests_and_stand_ins(home, old_store, monkeypatch):
    monkeypatch.setattr("noripan.web.live.rooms.SHARED_TABLE_WAITS", float("inf"))
    server = Server(home)
    try:
        playing, lobby = (server.sit(*each.values()) for each in SHOWN["tables"].values())
    finally:
        server.stop()
    assert (playing.update["seat"], lobby.update["seat"]) == (1, 1)
    assert [seat["name"] for seat in playing.table["seats"]] == ["Host", "지우", "Bo (bot)"]
    assert [seat["name"] for seat in lobby.table["seats"]] == ["Host", "Cy"]


@pytest.mark.parametrize("mishap", [full_disk, read_only])
def test_a_store_that_cannot_be_upgraded_is_read_and_left_alone(noripan, home, old_store, mishap):
    commands, before = ["history --json", "export"], old_store.read_bytes()
    with mishap(home) as run:
        hindered = [run(command).objects for command in commands]
    assert old_store.read_bytes() == before
    assert hindered == [noripan(command).objects for command in commands]


def test_a_store_that_is_locked_is_read_and_upgraded_later(noripan, home, old_store):
    lock = Lock(home)
    lock.take()
    played = noripan("resume 4", "10", lock.free, "q")
    assert "not being saved" in played.out
    assert noripan("export 4").objects[0]["log"][0] == "bet 10"


def test_the_upgrade_waits_until_an_older_version_is_closed(noripan, home, old_store):
    older = sqlite3.connect(old_store, isolation_level=None)
    older.execute("SELECT count(*) FROM spells").fetchall()
    assert len(noripan("history --json").objects) == len(SHOWN["history"]) - 1
    assert "an older noripan" in noripan("delete 3").err

    def save_and_close():
        older.execute("DELETE FROM spells")
        older.close()

    played = noripan("resume 4", "10", save_and_close, "q")
    assert "an older noripan" in played.out
    assert run_sql(home, "PRAGMA user_version") == [(2,)]
    assert noripan("export 4").objects[0]["log"][0] == "bet 10"


def test_another_start_at_the_same_moment_is_not_taken_for_an_older_version(
    home, old_store, monkeypatch
):
    other = sqlite3.connect(old_store)
    other.execute("PRAGMA user_version").fetchall()
    monkeypatch.setattr("time.sleep", lambda _seconds: other.close())  # it too has stood back
    with Store(home).writing() as database:
        assert database.execute("PRAGMA user_version").fetchone()[0] == 2


@pytest.mark.parametrize(
    "damage",
    ["UPDATE games SET totals = 5 WHERE id = 3", "UPDATE chapters SET log = 'x' WHERE game = 3"],
)
def test_a_damaged_game_does_not_stop_the_upgrade(noripan, home, old_store, damage):
    run_sql(home, damage)
    history = noripan("history --json")
    assert "Game 3 is damaged" in history.err
    assert len(history.objects) == len(SHOWN["history"]) - 2
    assert noripan("delete 3").status == 0


@pytest.mark.parametrize("was_judged_as_it_stands", [True, False])
def test_a_real_dice_mistake_is_dropped_only_if_it_may_have_been_undone(
    noripan, home, old_store, was_judged_as_it_stands
):
    """The coach now goes by the chance of winning, and may not find the same mistakes."""
    (game, rule_set), *_others = run_sql(
        home,
        "SELECT games.id, rule_set FROM games JOIN rule_sets ON rule_sets.id = rule_set"
        " WHERE game = 'yacht' AND judged_revision = revision",
    )
    position = '{"filled":{},"extra_bonus":0,"dice":[6,6,6,6,6],"rerolls":0}'
    run_sql(
        home,
        "INSERT INTO mistakes (player, rule_set, lesson, position, game, round, streak, due)"
        f" VALUES ('민수', {rule_set}, '{position}', '{position}', {game}, 1, 2, 0)",
    )
    change = f"marks = {Mark.REAL_DICE:d}, revision = revision + {not was_judged_as_it_stands}"
    run_sql(home, f"UPDATE games SET {change} WHERE id = {game}")
    noripan("stats")
    kept = run_sql(home, f"SELECT streak FROM lessons WHERE position = '{position}'")
    assert kept == [(2,)] * was_judged_as_it_stands


def test_a_long_upgrade_says_what_it_is_doing(home, old_store):
    run_sql(
        home,
        "WITH RECURSIVE more (number) AS (VALUES (1) UNION SELECT number + 1 FROM more LIMIT 5000)"
        " INSERT INTO chapters SELECT 4, number, NULL, '' FROM more",
    )
    first, second = (in_another_window("history --json") for _run in range(2))
    assert ("Upgrading your saved games" in first.err, second.err) == (True, "")
    assert first.objects == second.objects
