"""`serve --url`, with the test standing where the proxy would."""

import socket

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from noripan.web import limits
from noripan.web.api import guest_calls
from noripan.web.api.routes import GUEST_CALLS, HOST_CALLS
from noripan.web.server import network
from tests.web.serving import PATIENCE, Client, Server

PUBLIC = "https://table.example"


@pytest.fixture
def server(home):
    running = Server(home, public_origin=PUBLIC)
    yield running
    running.stop()


@pytest.fixture
def three_requests_each(monkeypatch):
    monkeypatch.setattr(limits, "for_an_address", lambda: limits.Allowance(per_second=0, burst=3))


def statuses(server, clients, host="table.example"):
    forwarded = [{"X-Forwarded-For": client} if client else {} for client in clients]
    return [server.http.get("/", headers={"Host": host} | each).status_code for each in forwarded]


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        (" HTTPS://Table.Example:443/ ", PUBLIC),
        ("https://table.example:8443", f"{PUBLIC}:8443"),
        ("https://놀이판.한국", "https://xn--w80b992b0gi.xn--3e0b707e"),
        ("https://[2001:DB8:0::1]:8443", "https://[2001:db8::1]:8443"),
    ],
)
def test_an_address_is_read_as_a_browser_reads_it(typed, origin):
    assert network.public_origin(typed) == origin


@pytest.mark.parametrize(
    ("options", "problem"),
    [
        ("http://table.example", "must start with https://"),
        ("table.example", "must start with https://"),
        ("''", "must start with https://"),
        ("https://…", "not a site's address"),
        ("https://", "not a site's address"),
        (f"{PUBLIC}/games", "no path"),
        (f"{PUBLIC}:99999", "not a site's address"),
        ("https://me@table.example", "not a site's address"),
        ("'https://table example'", "not a site's address"),
        ("https://table..example", "not a site's address"),
        (f"{PUBLIC} --lan", "Choose --lan or --url"),
    ],
)
def test_a_bad_address_is_refused(noripan, options, problem):
    run = noripan(f"serve --port 0 --no-browser --url {options}")
    assert (run.status, problem in run.err) == (2, True), run.err


def test_the_invitation_is_to_the_public_address(server):
    (host,) = server.share(start=False)
    (invitation,) = server.call("invite", table=host.link)["links"]
    assert invitation["link"] == f"{PUBLIC}/#/table/{host.link}"


@pytest.mark.parametrize(
    ("host", "origin", "status"),
    [
        ("table.example", PUBLIC, 200),
        ("127.0.0.1:8521", PUBLIC, 200),
        ("localhost:8521", "http://localhost:8521", 200),
        ("table.example", "http://table.example", 403),
        ("table.example", f"{PUBLIC}:8443", 403),
        ("table.example", "https://other.example", 403),
        ("table.example", "null", 403),
        ("other.example", PUBLIC, 403),
        ("table.example.other.example", PUBLIC, 403),
    ],
)
def test_host_and_origin_must_be_the_public_ones_or_loopback(server, host, origin, status):
    headers = {"Host": host, "Origin": origin, "X-Forwarded-Host": "table.example"}
    assert server.http.post("/api/hello", json={}, headers=headers).status_code == status


def test_a_socket_from_the_plain_http_page_is_refused(server):
    server.socket(origin=PUBLIC)
    with pytest.raises(InvalidStatus, match="403"):
        server.socket(origin="http://table.example")


def test_a_stranger_gets_only_the_page_and_its_words(server):
    host, _guest = server.share("Guest")
    for call in HOST_CALLS:
        assert server.post(call.__name__, "").status_code == 403, call
    for call in set(GUEST_CALLS) - {guest_calls.hello, guest_calls.ping}:
        for asked in ({}, {"table": ""}, {"game": 1}, {"game": 1, "seat": 0, "number": 0}):
            assert server.post(call.__name__, "", **asked).status_code in (400, 404), call
    assert host.link not in server.post("hello", "").text
    stranger = server.sit("", "")
    assert stranger.first["type"] == "closed"
    with pytest.raises(ConnectionClosed):
        stranger.receive()


def test_each_client_has_an_allowance_of_its_own(three_requests_each, server):
    # The proxy's word comes last. What a client says of itself comes before, and is not believed.
    one = [f"198.51.100.{claimed}, 192.0.2.1" for claimed in range(3)]
    assert statuses(server, [*one, "::ffff:192.0.2.1", "192.0.2.2"]) == [200] * 3 + [429, 200]
    home = [f"2001:db8::{device}" for device in range(4)]
    assert statuses(server, [*home, "2001:db8:0:1::1"]) == [200] * 3 + [429, 200]


def test_unnamed_clients_cannot_use_up_the_hosts_allowance(three_requests_each, server):
    assert statuses(server, [None] * 4)[-1] == 429
    assert server.post("history").status_code == 200


def test_forwarded_headers_count_for_nothing_without_a_public_address(three_requests_each, home):
    server = Server(home)
    found = statuses(server, [f"192.0.2.{each}" for each in range(4)], host="localhost")
    server.stop()
    assert found[-1] == 429


def test_silent_sockets_make_room_for_players(server, monkeypatch):
    monkeypatch.setattr(limits, "SECONDS_TO_SPEAK", 10 * PATIENCE)
    monkeypatch.setattr(limits, "SILENT_CONNECTIONS", 3)
    host, guest = server.share("Guest")
    slow_player = server.socket(additional_headers={"X-Forwarded-For": "192.0.2.1"})
    silent = [server.socket(additional_headers={"X-Forwarded-For": "192.0.2.2"}) for _ in range(6)]
    for each in silent[:4]:
        with pytest.raises(ConnectionClosed):
            each.recv(PATIENCE)
    assert Client(slow_player, guest.link, guest.key).update["seat"] == 1
    assert "problem" not in host.play("keep")


@pytest.mark.parametrize("call", ["hello", "history"])
def test_a_body_that_never_comes_ends_its_connection(server, monkeypatch, call):
    monkeypatch.setattr(limits, "SECONDS_TO_SPEAK", 0.01)
    with socket.create_connection((network.LOOPBACK, server.port), PATIENCE) as stalled:
        head = f"POST /api/{call} HTTP/1.1\r\nHost: table.example\r\nContent-Length: 9\r\n\r\n"
        stalled.sendall(head.encode())
        with stalled.makefile("rb") as answer:
            assert b"connection: close" in answer.read().lower()
