"""A server on loopback, and clients that talk to it as the page does."""

import asyncio
import json
import threading
import time
from contextlib import ExitStack
from functools import partial
from unittest.mock import patch

import httpx
from websockets.sync.client import connect

from noripan.match.match import Match
from noripan.match.setup import Setup
from noripan.match.store.database import Store
from noripan.web import worker
from noripan.web.keys import new_key
from noripan.web.server import network
from noripan.web.server.site import Site
from noripan.web.server.startup import server_for

PATIENCE = 90  # seconds: the first hint after an install waits for the compiler
PULSE = '{"type":"pulse"}'
AT_ANY_REVISION = {"handover", "takeback", "admit", "turnaway", "allowhints", "coach"}
CLASSIC_YACHT = {"game": "yacht", "preset": "classic"}
CASINO_BLACKJACK = {"game": "blackjack", "preset": "casino"}


def dealing(deal, seed=None):
    """A game that starts meanwhile gets these cards or dice first."""
    return patch.object(Match, "start", partial(Match.start, deal=deal, seed=1 if deal else seed))


def keep_jobs_here(monkeypatch):
    """The worker's jobs run in threads of this process, where a test's patches reach them."""
    monkeypatch.setattr(worker, "run", asyncio.to_thread)


class Server:
    """Runs in a thread, and on loopback whatever LAN addresses it is told that it has."""

    def __init__(self, home, lan_addresses=None, public_origin=None):
        self.home, self.lan_addresses, self.port = home, lan_addresses, 0
        self.public_origin = public_origin
        self.start()

    def start(self):
        listener = network.listen(self.port, lan=False)
        self.port = listener.getsockname()[1]
        self.site = Site(Store(self.home), self.port, self.lan_addresses, self.public_origin)
        self.url, self.host_key = f"http://127.0.0.1:{self.port}", self.site.host_key
        self._clients = ExitStack()
        self.http = self._clients.enter_context(
            httpx.Client(base_url=self.url, timeout=PATIENCE, trust_env=False, verify=False)
        )
        self._server = server_for(self.site)
        self._thread = threading.Thread(target=self._server.run, args=[[listener]], daemon=True)
        self._thread.start()
        while not self._server.started:
            assert self._thread.is_alive()
            time.sleep(0.01)

    def stop(self):
        self._server.should_exit = True
        self._thread.join()
        self._clients.close()

    def restart(self):
        self.stop()
        self.start()

    def post(self, call, key=None, /, **body):
        key = self.host_key if key is None else key
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        return self.http.post(f"/api/{call}", json=body, headers=headers)

    def call(self, call, key=None, /, **body):
        response = self.post(call, key, **body)
        assert response.status_code == 200, response.text
        return response.json()

    def socket(self, query="", **options):
        address = f"ws://127.0.0.1:{self.port}/socket{query}"
        return self._clients.enter_context(connect(address, proxy=None, max_queue=None, **options))

    def sit(self, table, key=None, query=""):
        """As the host, or with a guest's key. An empty one stands for a new browser's."""
        return Client(self.socket(query), table, self.host_key if key is None else key or new_key())

    def table_for(self, rules, deal="", seed=1, **setup):
        """The link to a game begun elsewhere, as in a terminal, with these cards or dice first."""
        store = Store(self.home)
        match, _ = Match.start(store, Setup(rules, **setup), seed=seed, deal=deal)
        store.close()
        return self.call("resume", game=match.saved.id)["table"]

    def share(self, *guests, start=True, rules=CLASSIC_YACHT, bots=(), deal="", **options):
        """The host and the guests at a new shared table."""
        table = self.call("share", rules=rules, name="Host", **options)["table"]
        clients = [self.sit(table)]
        for name in guests:
            clients.append(self.sit(table, ""))
            assert "problem" not in clients[-1].send(do="join", name=name)
        for level in bots:
            assert "problem" not in clients[0].sync().change("addbot", level=level)
        if start:
            with dealing(deal):
                assert "problem" not in clients[0].sync().change("start")
        return [client.sync() for client in clients]


class Client:
    def __init__(self, socket, link, key):
        self.socket, self.link, self.key = socket, link, key
        self.heard = []
        socket.send(json.dumps({"table": link, "key": key}))
        self.first = self.receive()

    @property
    def table(self):
        return self.update["table"]

    @property
    def scene(self):
        return self.table["frames"][-1]["scene"]

    def receive(self):
        deadline = time.monotonic() + PATIENCE
        while (text := self.socket.recv(deadline - time.monotonic())) == PULSE:
            pass
        self.heard.append(text)
        message = json.loads(text)
        if message["type"] == "update":
            self.update = message
        return message

    def until(self, kind):
        while (message := self.receive())["type"] != kind:
            pass
        return message

    def send(self, **command):
        self.socket.send(json.dumps(command))
        return self.until("reply")

    def sync(self):
        self.send(do="sync")
        return self

    def change(self, do, **details):
        seen = {} if do in AT_ANY_REVISION else {"revision": self.table["revision"]}
        return self.send(**{"do": do, **seen, **details})

    def play(self, move, **details):
        return self.change("play", move=move, **{"sure": True, **details})

    def wait_until(self, condition):
        self.sync()
        while not condition(self):
            self.until("update")
        return self

    def make(self, move):
        """Play it as soon as this player is asked."""
        self.wait_until(lambda _: self.update["may_move"])
        assert self.play(move) == {"type": "reply"}

    def score(self):
        """Write the dice in the box that pays most."""
        rows = [row for row in self.sync().scene["rows"] if row["preview"] is not None]
        assert "problem" not in self.play(max(rows, key=lambda row: row["preview"])["move"])


def play_out(clients):
    while not clients[0].sync().table["is_over"]:
        clients[clients[0].scene["seat"]].score()
    for client in clients:
        client.sync()
