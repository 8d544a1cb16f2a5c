"""Who gets in, what they may reach, and how much the server takes."""

import json
import re
import stat
import sys
import time

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from noripan import blackjack, yacht
from noripan.match.setup import Setup
from noripan.match.store.games import archive
from noripan.web import limits
from noripan.web.api.routes import HOST_CALLS
from noripan.web.errors import OverLimit
from noripan.web.live import rooms
from tests.web.serving import Server, play_out

YACHT = {"game": "yacht"}


@pytest.fixture
def stopped_clock(monkeypatch):
    """No allowance refills, however slowly the test runs."""
    monkeypatch.setattr(limits, "monotonic", lambda: 0.0)


@pytest.mark.parametrize("host", ["evil.example", "localhost.evil.example", "192.0.2.7", ""])
def test_a_host_name_that_is_not_ours_is_refused(server, host):
    response = server.http.get("/", headers={"Host": f"{host}:{server.port}"})
    assert response.status_code == 403
    assert server.http.get("/", headers={"Host": f"localhost:{server.port}"}).status_code == 200


def test_lan_admits_this_machines_addresses_and_no_others(home):
    server = Server(home, ["192.0.2.7"])
    statuses = [
        server.http.get("/", headers={"Host": f"{host}:{server.port}"}).status_code
        for host in ("192.0.2.7", "192.0.2.8", "evil.example")
    ]
    (host,) = server.share(start=False)
    (invitation,) = server.call("invite", table=host.link)["links"]
    server.stop()
    assert statuses == [200, 403, 403]
    assert invitation["link"] == f"http://192.0.2.7:{server.port}/#/table/{host.link}"
    assert invitation["qr"].startswith("data:image/svg+xml")


@pytest.mark.parametrize("origin", ["http://evil.example", "http://127.0.0.1:1", "null"])
def test_another_site_is_refused_even_with_the_hosts_key(server, origin):
    headers = {"Origin": origin, "Authorization": f"Bearer {server.host_key}"}
    assert server.http.post("/api/history", json={}, headers=headers).status_code == 403
    with pytest.raises(InvalidStatus, match="403"):
        server.socket(origin=origin)
    server.socket(origin=server.url)


def test_responses_forbid_other_hosts_and_set_no_cookie(server):
    for response in (server.http.get("/"), server.post("hello"), server.http.get("/missing")):
        assert "default-src 'none'" in response.headers["content-security-policy"]
        assert "unsafe" not in response.headers["content-security-policy"]
        assert response.headers["referrer-policy"] == "no-referrer"
        assert "set-cookie" not in response.headers
    assert server.http.get("/%2e%2e/keys.py").status_code == 404


def test_the_hosts_calls_need_the_hosts_key(server):
    _host, guest = server.share("Guest")
    for call in HOST_CALLS:
        for key in ("", "wrong", guest.key, guest.link):
            assert server.post(call.__name__, key).status_code == 403, call


def test_keys_are_long_private_and_kept_over_a_restart(server, home, store):
    _host, guest = server.share("Guest")
    keys = [server.host_key, guest.link, guest.key]
    assert len(set(keys)) == 3
    assert all(re.fullmatch(r"[\w-]{22}", key) for key in keys)
    if sys.platform != "win32":  # there, the user's folder is private as a whole
        assert stat.S_IMODE((home / "host-key").stat().st_mode) == 0o600
    with store.reading() as database:
        assert guest.key not in "".join(database.iterdump())
    server.restart()
    assert server.host_key == keys[0]
    (home / "host-key").unlink()
    server.restart()
    assert server.post("history", keys[0]).status_code == 403


def test_a_guest_cannot_reach_the_hosts_own_table(server):
    _host, guest = server.share("Guest")
    own = server.call("start", rules=YACHT)["table"]
    for link in (own, "x" * 22):
        assert server.sit(link, guest.key).first["type"] == "closed"
        for call in ("rules", "hint"):
            assert server.post(call, guest.key, table=link).status_code == 404


def test_a_guest_moves_for_their_own_seat_only(server):
    host, guest, other = server.share("Guest", "Other")
    _, stranger = server.share("Stranger")
    onlooker = server.sit(host.link, stranger.key)
    assert onlooker.update["seat"] is None
    host.score()
    revision = host.table["revision"]
    for client in (host, other, onlooker):
        assert client.sync().play("keep")["problem"] == "It is not your turn."
        assert client.change("hold", dice=[])["problem"] == "It is not your turn."
    assert guest.sync().table["revision"] == revision
    assert "problem" not in guest.play("keep")


@pytest.mark.parametrize(
    "command",
    [
        {"do": "start"},
        {"do": "addbot", "level": "easy"},
        {"do": "remove", "seat": 1},
        {"do": "handover", "seat": 1},
        {"do": "allowhints", "on": True},
        {"do": "coach", "on": True},
        {"do": "undo"},
    ],
    ids=lambda command: command["do"],
)
def test_a_guest_cannot_run_the_table(server, command):
    _host, guest = server.share("Guest", start=False)
    assert guest.change(**command)["problem"] == "Only the host can do that."


def test_a_guest_reviews_only_their_own_seat_in_their_own_finished_game(server):
    private = server.sit(server.call("start", rules=YACHT)["table"]).table["game_id"]
    host, guest = server.share("Guest")
    asked = {"table": host.link, "game": host.table["game_id"]}
    assert server.post("review", guest.key, **asked).status_code == 403
    play_out([host, guest])
    host.change("rematch")
    assert [each["seat"] for each in server.call("review", guest.key, **asked)["seats"]] == [1]
    assert server.post("lesson", guest.key, **asked, seat=0, number=0).status_code == 400
    assert server.post("review", guest.key, **asked | {"game": private}).status_code == 403
    assert server.post("review", "", **asked).status_code == 403


def test_the_hole_card_and_the_future_change_nothing_that_is_sent(server, store):
    def everything_sent(deal, seed):
        host = server.sit(server.table_for(blackjack.load_rules("single-deck"), deal, seed))
        host.play("bet 10")
        for message in (sent := list(map(json.loads, host.heard))):
            for name in ("revision", "game_id"):
                message.get("table", {}).pop(name, None)
        assert host.scene["dealer"]["cards"][1] is None
        return sent, server.call("hint", table=host.link)

    assert everything_sent("9 6 7 K", seed=1) == everything_sent("9 6 7 2", seed=2)


def test_the_dice_to_come_change_nothing_that_is_sent(server):
    def opening(seed):
        table = server.sit(server.table_for(yacht.load_rules(), "12346", seed)).table
        return table | {"revision": None, "game_id": None}

    assert opening(seed=1) == opening(seed=2)


def test_a_player_cannot_choose_their_dice(server):
    (host,) = server.share()
    for reply in (host.change("throw", dice=[6] * 5), host.play("6"), host.change("undo")):
        assert "problem" in reply
    assert host.table["revision"].endswith(".1")


def test_a_move_sent_twice_is_made_once(server):
    host = server.sit(server.call("start", rules=YACHT)["table"])
    revision = host.table["revision"]
    replies = [host.play("keep", revision=revision) for _ in range(2)]
    assert ["problem" in reply for reply in replies] == [False, True]
    assert host.sync().scene["rerolls"] == 1


def test_a_move_from_the_last_game_is_stale_in_the_rematch(server):
    (host,) = server.share()
    first = host.table["revision"]
    play_out([host])
    host.change("rematch")
    assert "moved on" in host.play("keep", revision=first)["problem"]


def test_rules_are_never_read_from_a_path(server, tmp_path):
    (tmp_path / "family.toml").write_text("rolls = 4")
    path = str(tmp_path / "family.toml")
    assert "no preset" in server.post("explain", **YACHT, preset=path).json()["problem"]
    assert "no rule" in server.post("explain", **YACHT, changes={"base": path}).json()["problem"]


@pytest.mark.parametrize(
    ("name", "problem"),
    [("x" * 33, "32 characters"), ("a\nb", "control"), (" ", "empty"), ("HOST", "Two players")],
)
def test_a_bad_name_is_refused(server, name, problem):
    (host,) = server.share(start=False)
    assert problem in server.sit(host.link, "").send(do="join", name=name)["problem"]


def test_what_cannot_be_read_is_refused_and_the_table_goes_on(server):
    (host,) = server.share()
    unreadable = ["", "{", "[" * 9000, '{"do": "nothing"}', '{"do": "play"}', '"\\ud800"', b"\xff"]
    for message in unreadable:
        host.socket.send(message)
        assert "cannot read" in host.until("reply")["problem"]
        assert server.http.post("/api/hello", content=message).status_code == 400
    assert server.post("resume", game=10**30).status_code in (400, 404)
    assert "problem" not in host.play("keep")


def test_a_request_or_a_message_over_16_kib_is_refused(server):
    padded = lambda text, size: text.ljust(size).encode()  # noqa: E731
    assert server.http.post("/api/hello", content=padded("{}", 16384)).status_code == 200
    for content in (padded("{}", 16385), iter([padded("{}", 16385)])):
        response = server.http.post("/api/hello", content=content)
        assert (response.status_code, "16 KiB" in response.text) == (413, True)
    (host,) = server.share()
    host.socket.send(padded('{"do": "sync"}', 16384))
    assert "problem" not in host.until("reply")
    host.socket.send(padded('{"do": "sync"}', 16385))
    with pytest.raises(ConnectionClosed, match="16384"):
        host.until("reply")


def test_too_many_requests_are_refused(stopped_clock, server):
    responses = [server.post("history") for _ in range(301)]
    assert [each.status_code for each in responses] == [200] * 300 + [429]
    assert "100 a second" in responses[-1].text


def test_too_many_messages_end_that_connection_only(stopped_clock, server):
    host, guest = server.share("Guest")
    replies = (guest.send(do="sync") for _ in range(101))
    assert "20 a second" in next(reply["problem"] for reply in replies if "problem" in reply)
    with pytest.raises(ConnectionClosed):
        guest.until("reply")
    assert "problem" not in host.play("keep")


def test_an_allowance_refills_up_to_its_burst(monkeypatch):
    now = 0.0
    monkeypatch.setattr(limits, "monotonic", lambda: now)
    allowance = limits.Allowance(per_second=2, burst=3)
    for now, open_to_spend in ((0.0, 3), (1.0, 2), (100.0, 3)):  # noqa: B007
        for _ in range(open_to_spend):
            allowance.spend()
        with pytest.raises(OverLimit):
            allowance.spend()


def test_onlookers_cannot_crowd_out_a_seat(server):
    host, guest = server.share("Guest")
    firsts = [server.sit(host.link, "").first for _ in range(limits.WINDOWS_FOR_A_SEAT + 1)]
    assert [first["type"] for first in firsts[-2:]] == ["update", "closed"]
    assert server.sit(host.link, guest.key).update["seat"] == 1


def test_a_server_holds_a_thousand_tables_and_clears_away_abandoned_ones(store):
    tables = rooms.Rooms(store)
    setup = Setup(yacht.load_rules())
    own = tables.open_own(setup)
    shared = [tables.open_shared(setup, hints=False) for _ in range(999)]
    with pytest.raises(OverLimit, match="1,000 open tables"):
        tables.open_own(setup)
    for room in (own, *shared[:2]):
        room.table.seating.visited = time.time() - rooms.SHARED_TABLE_WAITS - 1
    shared[0].windows.append("someone is still there")
    shared[2].table.seating.visited = time.time() - rooms.OWN_TABLE_WAITS - 1
    tables.open_own(setup)
    assert {own, *shared} - set(tables) == {own, shared[1]}
    assert len(list(rooms.Rooms(store))) == 999
    with store.reading() as database:
        assert archive.count(database) == 2
