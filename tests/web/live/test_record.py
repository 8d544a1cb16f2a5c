"""What the server stores, and what it makes of it."""

import sqlite3
import sys

import pytest

from noripan import yacht
from tests.mishaps import Lock, run_sql
from tests.web.serving import play_out


def wait_for(client, condition):
    while not condition(client):
        client.receive()


def moves_reviewed(server, guest):
    (seat,) = server.call("review", guest.key, game=1, table=guest.link)["seats"]
    return len(seat["decisions"])


def hand_over_for_a_turn(host, seat):
    assert "problem" not in host.sync().change("handover", seat=seat)
    wait_for(host, lambda host: host.table["is_over"] or host.scene["seat"] != seat)


def test_a_guest_is_reviewed_on_their_own_moves_only(server, noripan):
    host, guest = server.share("Guest")
    host.score()
    hand_over_for_a_turn(host, 1)
    assert "problem" not in guest.sync().change("takeback")
    server.restart()
    host, guest = server.sit(host.link), server.sit(host.link, guest.key)
    play_out([host, guest])
    reviewed = noripan("review 1 --json").objects
    assert [len(each["decisions"]) for each in reviewed] == [12, 11]
    assert moves_reviewed(server, guest) == 11


def test_a_guest_whose_last_turn_a_bot_played_has_a_review(server, noripan, tmp_path, monkeypatch):
    host, guest = server.share("Guest")
    for client in [host, guest] * 11 + [host]:
        client.score()
    hand_over_for_a_turn(host, 1)
    assert moves_reviewed(server, guest) == 11
    (tmp_path / "backup").write_text(noripan("export").out)
    monkeypatch.setenv("NORIPAN_HOME", str(tmp_path / "restored"))
    noripan(f"import {tmp_path / 'backup'}")
    assert [len(each["decisions"]) for each in noripan("review --json").objects] == [12, 11]


def test_a_hand_over_after_the_end_changes_nothing(server, noripan):
    host, guest = server.share("Guest")
    play_out([host, guest])
    finished = noripan("export").out
    host.change("handover", seat=1)
    assert noripan("export").out == finished


def test_the_coach_turned_on_after_the_end_is_for_the_rematch_only(server, noripan):
    host = server.sit(server.table_for(yacht.load_rules("classic"), seed=None))
    play_out([host])
    finished = noripan("export 1").out
    host.change("coach", on=True)
    host.sync().change("rematch")
    assert host.table["coach"]
    assert noripan("export 1").out == finished


def test_under_a_lock_only_the_first_save_waits_and_all_are_made_later(
    server, noripan, home, monkeypatch
):
    tables = [server.share("Guest") for _table in range(3)]
    waits, execute = [], sqlite3.Connection.execute

    def noting(database, query, *values):
        if query == "BEGIN IMMEDIATE":
            waits.append(execute(database, "PRAGMA busy_timeout").fetchone()[0])
        return execute(database, query, *values)

    monkeypatch.setattr("noripan.match.store.connections.Connection.execute", noting)
    lock = Lock(home)
    lock.take()
    for host, guest in tables:
        host.score()
        guest.score()
        assert "locked" in host.sync().update["save_problem"]
    late_host, _late_guest = server.share("Late")
    assert sum(waits) == waits[0] <= 100
    lock.free()
    for host in (late_host, *(host for host, _guest in tables)):
        wait_for(host, lambda host: host.update["save_problem"] is None)
    logs = [record["log"] for record in noripan("export").objects]
    assert [sum(token.startswith("score") for token in log) for log in logs] == [2, 2, 2, 0]
    server.restart()
    assert server.sit(late_host.link).table["game_id"] == 4


@pytest.mark.skipif(sys.platform == "win32", reason="Windows forbids deleting an open store")
def test_a_table_outlives_its_deleted_store(server, noripan, home):
    host, guest = server.share("Guest")
    host.score()
    for path in home.glob("games.*"):
        path.unlink()
    assert [each["table"] for each in server.call("unfinished")["tables"]] == [host.link]
    guest.score()
    server.restart()
    assert server.sit(host.link, guest.key).update["seat"] == 1
    (record,) = noripan("export").objects
    assert sum(token.startswith("score") for token in record["log"]) == 2


def test_a_move_that_waits_for_a_lock_is_saved_when_the_server_stops(
    server, noripan, home, monkeypatch
):
    monkeypatch.setattr("noripan.web.live.rooms._SECONDS_TO_WAIT_AT_LAST", 0)
    host = server.sit(server.table_for(yacht.load_rules()))
    lock = Lock(home)
    lock.take()
    host.score()
    server.stop()
    assert "locked" in server.site.rooms.save_at_last().pop()
    lock.free()
    assert server.site.rooms.save_at_last() == set()
    assert any(token.startswith("score") for token in noripan("export").objects[0]["log"])


def test_history_lists_a_damaged_game_so_that_it_can_be_deleted(server, noripan, home):
    for _game in range(2):
        noripan("play yacht", "ones")
    run_sql(home, "UPDATE games SET seats = '{' WHERE id = 2")
    history = server.call("history")
    assert ([row["id"] for row in history["rows"]], history["damaged"]) == ([1], [2])
    assert server.post("unfinished").status_code == 200
    server.call("delete", game=2)
    assert server.call("history")["damaged"] == []


def test_practice_from_a_stats_card_is_that_players_under_those_rules(server, noripan):
    noripan("play yacht --players Ann --rules yatzy --deal 66666", "ones")
    noripan("play yacht --players Ann --rules classic --deal 55555", "ones")
    (card,) = [card for card in server.call("stats") if "Yatzy" in card["title"]]
    asked = {"game": card["game"], "player": card["player"], "rule_set": card["rule_set"]}
    question = server.call("question", **asked)
    assert (question["is_own_mistake"], question["scene"]["dice"]) == (True, [6] * 5)
    assert server.post("question", **asked | {"game": "blackjack"}).status_code == 400
