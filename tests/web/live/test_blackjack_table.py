"""Several people at one blackjack table: bets at the same time, and players who are away."""

import json
import time

import pytest

from noripan import blackjack
from noripan.match.kinds.blackjack import BlackjackRounds
from noripan.match.match import Match
from noripan.match.setup import Seat
from noripan.web.live import attendance, room, turns
from tests.web.serving import CASINO_BLACKJACK

# Three seats stand on 20, 19 and 17 against the dealer's 18.
THREE_HANDS = "K K K 8  Q 9 7 10  "
TWO_HANDS = "K K 8  Q 7 10  "
EARLY = CASINO_BLACKJACK | {"changes": {"surrender": "early"}}


def share(server, *guests, rules=CASINO_BLACKJACK, **options):
    return server.share(*guests, rules=rules, **options)


def chips(client):
    return [seat["chips"] for seat in client.sync().scene["seats"]]


def all_make(clients, move):
    for client in clients:
        client.make(move)


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(attendance, "SECONDS_TO_RECONNECT", 0.05)


def test_bets_come_in_any_order_and_none_makes_another_stale(server):
    clients = share(server, "A", "B", deal=THREE_HANDS * 2)
    for _round in range(2):
        assert all(client.sync().update["may_move"] for client in clients)
        for client, bet in zip(reversed(clients), (30, 20, 10), strict=True):
            assert client.play(f"bet {bet}", sure=False) == {"type": "reply"}
        assert [client.sync().update["may_move"] for client in clients] == [True, False, False]
        all_make(clients, "stand")
    assert chips(clients[0]) == ["1,020", "1,040", "940"]


def test_an_early_bet_is_checked_at_once_and_made_once_and_can_be_changed(server):
    limits = CASINO_BLACKJACK | {"changes": {"min_bet": 5, "max_bet": 50}}
    host, guest = share(server, "A", rules=limits, deal=TWO_HANDS)
    assert guest.scene["seats"][1]["bets"]["limits"] == "Limits: 5 to 50"
    for move in ("bet 51", "bet 4", "hit", "join 2", "restart"):
        assert "problem" in guest.play(move)
    guest.make("bet 50")
    assert guest.play("bet 5")["problem"] == "It is not your turn."
    guest.change("withdraw")
    guest.make("bet 7")
    host.make("bet 10")
    assert [seat["bet"] for seat in host.scene["seats"]] == ["10", "7"]


def test_an_early_bet_outlives_a_restart(server):
    host, guest = share(server, "A", deal=TWO_HANDS)
    guest.make("bet 40")
    server.restart()
    host = server.sit(host.link)
    host.make("bet 10")
    assert [seat["bet"] for seat in host.scene["seats"]] == ["10", "40"]


def test_a_bet_from_an_earlier_round_is_stale(server):
    clients = share(server, "A", deal=TWO_HANDS)
    revision = clients[1].table["revision"]
    all_make(clients, "bet 10")
    all_make(clients, "stand")
    assert "moved on" in clients[1].play("bet 10", revision=revision)["problem"]


def test_offers_are_answered_at_the_same_time_each_with_its_own_hint(server):
    clients = host, guest = share(server, "A", rules=EARLY, deal="K K A  Q 6 K", hints=True)
    all_make(clients, "bet 10")
    hints = [server.call("hint", each.key, table=host.link) for each in clients]
    assert [hint["lines"][0]["move"] for hint in hints] == ["decline", "surrender"]
    guest.make("surrender")
    host.make("decline")
    host.make("insure")
    assert chips(host) == ["1,000", "995"]


def test_one_bet_starts_a_broke_player_afresh(server):
    clients = host, guest = share(server, "A", deal=TWO_HANDS * 2)
    all_make(clients, "bet 1000")
    all_make(clients, "stand")
    guest.make("bet 100")
    host.make("bet 1")
    assert chips(host) == ["1,999", "900"]


def test_rules_without_bets_deal_when_all_are_ready(server):
    clients = host, guest = share(
        server, "A", rules={"game": "blackjack"}, deal="K K 8 Q 7 10 " * 2
    )
    all_make(clients, "stand")
    guest.make("again")
    assert guest.scene["phase"] == "settled"
    host.make("again")
    assert (host.scene["round"], host.scene["phase"]) == (2, "playing")


@pytest.mark.parametrize("absent", [0, 1], ids=["the host", "a guest"])
@pytest.mark.parametrize("answered", range(4), ids=["bet", "surrender", "insurance", "hand"])
def test_an_absent_player_holds_up_no_question_and_stakes_no_more(
    server, impatient, absent, answered
):
    # Both have 20 against the dealer's 18. In each later round one seat has 20 against 18.
    both = "K K A  Q Q 7  " if answered else ""
    clients = share(server, "A", rules=EARLY, deal=both + "K A Q 7  " * 3)
    moves, stayer = ["bet 10", "decline", "decline", "stand"], clients[1 - absent]
    for move in moves[:answered]:
        all_make(clients, move)
    clients[absent].socket.close()
    for move in [*moves[answered:], *moves, *moves]:
        stayer.make(move)
    stayer.wait_until(lambda _: stayer.scene["phase"] == "settled")
    assert chips(stayer)[1 - absent] == "1,030"
    assert chips(stayer)[absent] == ("1,010" if answered else "1,000")

    back = server.sit(stayer.link, clients[absent].key)
    assert back.update["may_move"]
    reviews = server.call("review", game=1)["seats"]
    assert len(reviews[absent]["decisions"]) == max(answered - 1, 0)


@pytest.mark.parametrize("leaving", ["handover", "remove"])
@pytest.mark.parametrize(
    ("deal", "chips_left"),
    [("K 6 6  Q 5 K  9 2", "1,010"), ("K 8 6  Q 8 K  2", "990"), ("K A 6  Q A K  7 2", "1,010")],
    ids=["11", "8 8", "A A"],
)
def test_a_stand_in_neither_doubles_nor_splits(server, leaving, deal, chips_left):
    clients = host, _guest = share(server, "A", deal=deal)
    all_make(clients, "bet 10")
    assert "problem" not in host.sync().change(leaving, seat=1)
    host.make("stand")
    host.wait_until(lambda _: host.scene["phase"] == "settled")
    assert chips(host)[1] == chips_left


def test_a_stand_ins_moves_stay_out_of_the_hosts_record_and_its_backup(
    server, noripan, tmp_path, monkeypatch
):
    clients = host, guest = share(server, "A", deal=TWO_HANDS * 2)
    for move in ("bet 10", "stand", "bet 10"):
        all_make(clients, move)
    host.change("handover", seat=0)
    guest.make("stand")
    (tmp_path / "backup").write_text(noripan("export").out, encoding="utf-8")
    monkeypatch.setenv("NORIPAN_HOME", str(tmp_path / "restored"))
    noripan(f"import '{tmp_path / 'backup'}'")
    assert [len(each["decisions"]) for each in noripan("review --json").objects] == [1, 2]
    assert [(each["player"], each["decisions"]) for each in noripan("stats --json").objects] == [
        ("Host", 1)
    ]


def test_a_table_with_nobody_there_deals_no_round(server, impatient):
    host, guest = share(server, "A", bots=["basic"])
    onlooker = server.sit(host.link, "")
    host.socket.close(), guest.socket.close()
    onlooker.wait_until(lambda _: all(seat["has_stand_in"] for seat in onlooker.table["seats"][:2]))
    assert (onlooker.sync().scene["round"], onlooker.scene["phase"]) == (1, "betting")


def test_the_others_can_play_on_without_one_who_does_not_answer(server, monkeypatch):
    host, guest = share(server, "A", deal="K 8 Q 10  " + TWO_HANDS)
    guest.make("bet 10")
    assert "not keeping the table waiting" in guest.change("handover", seat=0)["problem"]
    monkeypatch.setattr(attendance, "SECONDS_TO_ANSWER", 0.0)
    assert "no seat" in server.sit(host.link, "").change("handover", seat=0)["problem"]
    guest.change("handover", seat=0)
    guest.make("stand")
    assert chips(guest) == ["1,000", "1,010"]
    assert not host.sync().update["may_move"]
    host.change("takeback")
    all_make([guest, host], "bet 10")
    assert host.scene["seats"][0]["hands"]


def test_the_others_are_told_when_one_has_been_awaited_too_long(server, monkeypatch):
    monkeypatch.setattr(attendance, "SECONDS_TO_ANSWER", 0.2)
    _host, guest = share(server, "A")
    guest.make("bet 10")
    guest.wait_until(lambda _: guest.table["seats"][0]["holds_up"])


def test_a_table_that_finds_a_terminal_has_moved_plays_on_from_there(server, store):
    host, _guest = share(server, "A", deal=TWO_HANDS)
    host.change("handover", seat=1)
    Match.resume(store).play("bet 10")
    host.change("addbot", level="basic")
    assert (host.scene["phase"], host.update["may_move"]) == ("playing", True)


def test_time_that_runs_out_while_the_table_is_playing_on_stops_nothing(server, monkeypatch):
    host, guest = share(server, "A", deal="K 8 Q 10")
    host.make("bet 10")
    advance = turns.advance

    def advance_as_time_runs_out(table):
        monkeypatch.setattr(attendance, "SECONDS_TO_RECONNECT", 0)
        return advance(table)

    monkeypatch.setattr(turns, "advance", advance_as_time_runs_out)
    guest.socket.close()
    host.wait_until(lambda _: host.table["seats"][1]["has_stand_in"])
    assert (host.scene["phase"], host.update["may_move"]) == ("playing", True)


def test_time_to_answer_that_runs_out_while_updates_are_made_is_told(server, monkeypatch):
    _host, guest = share(server, "A")
    table_view = room.table_view

    def view_as_time_runs_out(table, steps):
        view = table_view(table, steps)
        monkeypatch.setattr(attendance, "monotonic", lambda: time.monotonic() + 1)
        return view

    monkeypatch.setattr(room, "table_view", view_as_time_runs_out)
    monkeypatch.setattr(attendance, "SECONDS_TO_ANSWER", 1)
    guest.make("bet 10")
    guest.wait_until(lambda _: guest.table["seats"][0]["holds_up"])


def test_all_may_sit_out_and_one_left_alone_is_asked_again(server):
    clients = host, guest = share(server, "A")
    all_make(clients, "sit-out")
    guest.make("sit-out")
    host.make("leave")
    assert guest.sync().update["may_move"]
    assert [seat["has_left"] for seat in guest.table["seats"]] == [True, False]


def test_one_who_left_sits_down_again_with_their_chips(server):
    clients = host, guest = share(server, "A", deal=TWO_HANDS + "K 8 Q 10")
    all_make(clients, "bet 10")
    all_make(clients, "stand")
    host.make("leave")
    guest.make("bet 10")
    host.sync().change("takeback")
    assert host.update["ticket"]
    guest.make("stand")
    assert (chips(host), host.update["may_move"]) == (["1,010", "1,000"], True)


def test_a_game_that_has_had_its_most_players_still_takes_one_back(server, monkeypatch):
    monkeypatch.setattr(BlackjackRounds, "max_seats", 2)
    host, _guest = share(server, "A")
    host.make("leave")
    assert "2 different players" in server.sit(host.link, "").send(do="join", name="B")["problem"]
    assert "problem" not in host.sync().change("takeback")
    assert [seat["has_left"] for seat in host.table["seats"]] == [False, False]


def test_a_rematch_seats_those_who_are_still_there(server):
    clients = host, gone, guest = share(server, "A", "B", bots=["basic"])
    all_make(clients, "leave")
    gone.socket.close()
    host.wait_until(lambda _: not host.table["seats"][1]["is_present"])
    assert host.table["is_over"]
    guest.sync().change("rematch")
    assert [seat["name"] for seat in guest.table["seats"]] == ["Host", "B", "Basic bot"]
    (own,) = server.call("review", guest.key, game=1, table=host.link)["seats"]
    assert (own["seat"], guest.update["seat"]) == (2, 1)


def test_a_guest_reviews_their_own_rounds_while_the_table_plays_on(server):
    clients = host, guest = share(server, "A", deal=TWO_HANDS * 2)
    for move in ("bet 10", "stand", "bet 10"):
        all_make(clients, move)
    (own,) = server.call("review", guest.key, game=1, table=host.link)["seats"]
    assert (own["seat"], len(own["decisions"])) == (1, 1)
    assert server.post("review", "", game=1, table=host.link).status_code == 403


def test_a_guest_gets_the_chart_only_where_hints_are_allowed(server):
    host, guest = share(server, "A")
    assert server.post("table_chart", guest.key, table=host.link).status_code == 403
    host.change("allowhints", on=True)
    server.call("table_chart", guest.key, table=host.link)
    assert not server.site.rooms.playing(1).table.match.saved.marks


def test_on_one_device_the_people_answer_in_turn_and_the_bots_at_once(server):
    seats = (Seat("Ann"), Seat(bot="basic"), Seat("Bo"))
    host = server.sit(
        server.table_for(blackjack.load_rules("casino"), THREE_HANDS * 2, seats=seats)
    )
    for _round in range(2):
        revision = host.table["revision"]
        host.make("bet 10")
        assert host.update["moves_for"] == 2
        assert "moved on" in host.play("bet 10", revision=revision)["problem"]
        for move in ("bet 20", "stand", "stand"):
            host.make(move)
    assert chips(host) == ["1,020", "1,002", "960"]
    host.send(do="join", name="Cy")
    assert [seat["name"] for seat in host.scene["seats"]] == ["Ann", "Basic bot", "Bo", "Cy"]


def test_the_hole_card_changes_nothing_that_any_seat_is_sent(server):
    def everything_sent(hole):
        deal = f"8 K 9 A  8 6 2 {hole}  3 K 9 5"
        clients = share(server, "A", "B", rules=EARLY, deal=deal, hints=True)
        onlooker = server.sit(clients[0].link, "", "?lang=ko")
        asked = {"table": onlooker.link}
        answers = []
        turns = [(each, move) for move in ("bet 10", "decline", "decline") for each in clients]
        turns += [(clients[0], move) for move in ("split", "double", "stand")]
        for client, move in [*turns, (clients[1], "stand")]:
            client.sync()
            answers.append(server.post("hint", client.key, **asked).text)
            client.make(move)
        game = clients[0].table["game_id"]
        answers.append(
            server.call("review", clients[1].key, game=game, **asked)["seats"][0]["tiles"]
        )
        assert onlooker.sync().scene["dealer"]["cards"][1] is None
        heard = [json.loads(text) for each in (*clients, onlooker) for text in each.sync().heard]
        for message in heard:
            for name in ("revision", "game_id"):
                message.get("table", {}).pop(name, None)
        return heard, answers

    assert everything_sent("9") == everything_sent("2")
