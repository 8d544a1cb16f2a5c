"""Seats that change while a table is open, in both games."""

import pytest

from tests.web.page.driving import CLASSIC
from tests.web.serving import CASINO_BLACKJACK, CLASSIC_YACHT, play_out

BOTH_GAMES = pytest.mark.parametrize(
    "rules", [CLASSIC_YACHT, CASINO_BLACKJACK], ids=lambda rules: rules["game"]
)
LOBBY_AND_GAME = pytest.mark.parametrize("start", [False, True], ids=["lobby", "game"])


def names(client):
    return [seat["name"] for seat in client.sync().table["seats"]]


def test_a_latecomer_to_yacht_plays_the_rematch_in_place_of_one_removed(server):
    host, removed, guest = server.share("A", "B")
    late = server.sit(host.link, "")
    late.send(do="join", name="C")
    assert (late.update["seat"], late.table["arrivals"][0]["name"]) == (None, "C")
    play_out([host, removed, guest])
    host.change("remove", seat=1)
    server.restart()
    host, guest, late = (server.sit(host.link, each.key) for each in (host, guest, late))
    guest.change("rematch")
    assert (names(late), late.update["seat"]) == (["Host", "B", "C"], 2)
    before = {"game": 1, "table": host.link}
    assert server.call("review", guest.key, **before)["seats"][0]["seat"] == 2
    assert server.post("review", late.key, **before).status_code == 403
    assert (guest.update["played_before"], late.update["played_before"]) == (True, False)


def test_a_latecomer_to_blackjack_sits_down_when_the_round_ends(server):
    host, guest = server.share("A", rules=CASINO_BLACKJACK, deal="K K 8 Q 7 10")
    host.make("bet 10"), guest.make("bet 10")
    late = server.sit(host.link, "")
    late.send(do="join", name="B")
    assert "Two players" in server.sit(host.link, "").send(do="join", name="b")["problem"]
    host.make("stand")
    assert late.sync().update["seat"] is None
    guest.make("stand")
    assert (late.sync().update["seat"], late.update["may_move"]) == (2, True)
    assert server.call("unfinished")["tables"][0]["names"] == ["Host", "A", "B"]


def test_a_bot_makes_way_for_a_latecomer(server):
    host, _guest = clients = server.share("A", rules=CASINO_BLACKJACK, bots=["basic"] * 3)
    late = server.sit(host.link, "")
    assert late.send(do="join", name="B")["problem"] == "All 5 seats are taken."
    host.change("remove", seat=3)
    late.send(do="join", name="B")
    for client in (*clients, late):
        client.make("bet 10")
    assert [seat["seat"] for seat in late.scene["seats"]] == [0, 1, 2, 4, 5]
    assert late.scene["seats"][-1]["bet"] == "10"


@BOTH_GAMES
@LOBBY_AND_GAME
def test_the_host_gives_a_seat_back_to_another_browser(server, rules, start):
    host, old = server.share("지우", rules=rules, start=start)
    if start:
        host.change("handover", seat=1)
    new = server.sit(host.link, "")
    assert "already has a seat" in new.send(do="join", name="지우")["question"]
    new.send(do="join", name="지우", sure=True)
    assert (new.update["seat"], old.sync().update["seat"]) == (None, 1)
    ticket = new.update["ticket"]
    assert new.change("admit", ticket=ticket)["problem"] == "Only the host can do that."
    host.change("admit", ticket=ticket)
    assert (new.sync().update["seat"], old.sync().update["seat"]) == (1, None)
    assert "another browser" in old.update["dismissal"]
    assert not new.table["seats"][1]["has_stand_in"]
    server.restart()
    assert server.sit(host.link, new.key).update["seat"] == 1


def test_a_claim_on_a_seat_since_removed_from_the_lobby_gets_a_new_one(server):
    host, _old = server.share("A", start=False)
    new = server.sit(host.link, "")
    new.send(do="join", name="A", sure=True)
    host.sync().change("remove", seat=1)
    assert "problem" not in host.change("admit", ticket=new.update["ticket"])
    assert (names(new), new.update["seat"], new.table["arrivals"]) == (["Host", "A"], 1, [])


def test_a_claim_on_a_seat_left_out_of_the_rematch_gets_a_new_one(server):
    host, old = server.share("A", rules=CASINO_BLACKJACK)
    host.make("leave"), old.make("leave")
    old.socket.close()
    new = server.sit(host.link, "")
    new.send(do="join", name="A", sure=True)
    host.wait_until(lambda _: not host.table["seats"][1]["is_present"]).change("rematch")
    assert "problem" not in host.change("admit", ticket=new.update["ticket"])
    assert (names(new), new.update["seat"], new.update["may_move"]) == (["Host", "A"], 1, True)


def test_a_claim_that_no_longer_fits_the_table_goes_on_waiting(server):
    host, _old = server.share("A", start=False, rules=CASINO_BLACKJACK, bots=["basic"] * 3)
    new = server.sit(host.link, "")
    new.send(do="join", name="A", sure=True)
    host.sync().change("remove", seat=1)
    host.change("addbot", level="basic")
    ticket = new.update["ticket"]
    assert host.change("admit", ticket=ticket)["problem"] == "All 5 seats are taken."
    assert new.sync().update["ticket"] == ticket


def test_a_rematch_gives_a_stand_ins_seat_back_to_whoever_is_there(server):
    host, back, gone = server.share("A", "B")
    gone.socket.close()
    for seat in (1, 2):
        host.change("handover", seat=seat)
    for _box in CLASSIC.boxes:
        host.wait_until(lambda _: host.update["may_move"]).score()
    host.wait_until(lambda _: host.table["is_over"]).change("rematch")
    assert [seat["has_stand_in"] for seat in back.sync().table["seats"]] == [False, False, True]


def test_a_bot_makes_way_where_a_rematch_has_too_many(server):
    host, guest = server.share("A", rules=CASINO_BLACKJACK, bots=["basic"] * 3)
    host.make("leave"), guest.make("leave")
    guest.socket.close()
    host.wait_until(lambda _: host.table["is_over"] and host.table["has_room"])
    late = server.sit(host.link, "")
    late.send(do="join", name="B")
    guest = server.sit(host.link, guest.key)
    host.sync().change("rematch")
    assert (guest.sync().update["seat"], late.sync().update["seat"]) == (1, 4)


def test_a_latecomer_for_whom_the_rematch_has_no_room_is_told(server):
    host, *guests = clients = server.share(*"ABCD", rules=CASINO_BLACKJACK)
    for client in clients:
        client.make("leave")
    guests[0].socket.close()
    host.wait_until(lambda _: host.table["is_over"] and host.table["has_room"])
    late = server.sit(host.link, "")
    late.send(do="join", name="E")
    server.sit(host.link, guests[0].key)
    host.sync().change("rematch")
    assert late.sync().update["dismissal"] == "There was no seat left for you in this game."


def test_a_claim_that_the_host_refuses_changes_nothing(server):
    host, guest = server.share("A")
    stranger, another = (server.sit(host.link, "") for _ in range(2))
    stranger.send(do="join", name="a", sure=True)
    assert "already asked" in another.send(do="join", name="A", sure=True)["problem"]
    host.change("turnaway", ticket=stranger.update["ticket"])
    assert "not given" in stranger.sync().update["dismissal"]
    assert (guest.sync().update["seat"], guest.table["arrivals"]) == (1, [])


@BOTH_GAMES
@LOBBY_AND_GAME
def test_a_guest_who_is_removed_is_told_now_or_when_they_return(server, rules, start):
    host, guest = server.share("A", rules=rules, start=start)
    host.change("remove", seat=1)
    assert (guest.sync().update["seat"], host.update["dismissal"]) == (None, None)
    assert guest.update["dismissal"] == "The host has removed you from this table."
    server.restart()
    assert "내보냈어요" in server.sit(host.link, guest.key, "?lang=ko").update["dismissal"]


def test_a_guest_removed_in_mid_round_has_the_hand_played_and_then_leaves(server):
    host, guest = server.share("A", rules=CASINO_BLACKJACK, deal="K K 8 Q 9 10")
    host.make("bet 10"), guest.make("bet 10")
    host.sync().change("remove", seat=1)
    host.make("stand")
    host.wait_until(lambda _: host.scene["phase"] == "settled")
    assert host.scene["seats"][1]["chips"] == "1,010"
    host.make("bet 10")
    assert [seat["name"] for seat in host.scene["seats"]] == ["Host"]

    guest.send(do="join", name="A", sure=True)
    host.sync().change("admit", ticket=guest.update["ticket"])
    assert (guest.sync().update["seat"], guest.table["seats"][1]["has_left"]) == (1, True)
    assert guest.update["dismissal"] is None


def test_every_shared_table_is_listed(server):
    for rules in [CLASSIC_YACHT, CASINO_BLACKJACK] * 3:
        server.share(rules=rules, start=False)
    titles = [table["title"] for table in server.call("unfinished")["tables"]]
    assert sorted(titles) == ["Blackjack"] * 3 + ["Yacht dice"] * 3


def test_every_game_running_on_one_device_is_listed_once(server, noripan):
    first, second = (server.sit(server.table_for(CLASSIC)) for _ in range(2))
    for client in (second, first):
        client.score()
    noripan("play yacht", "chance", "q")
    assert [int(game["id"]) for game in server.call("unfinished")["games"]] == [3, 1, 2]
    play_out([second])
    server.share("A")[0].score()
    assert [int(game["id"]) for game in server.call("unfinished")["games"]] == [1]


def test_a_second_player_without_a_name_is_asked_for_one(server):
    refused = server.post("start", rules=CLASSIC_YACHT, players=[{"name": ""}, {"name": " "}])
    assert refused.json()["problem"] == "Only one player can go without a name."
