"""The server under 200 busy tables, the page's first load, and each request on a large store.

All of it goes to a server that this starts on loopback, for a fixed number of moves and requests.
"""

import asyncio
import json
import subprocess
import tempfile
import time
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import count
from pathlib import Path
from random import Random
from shutil import which
from statistics import median, quantiles

import httpx
import msgspec
import psutil
from playwright.sync_api import sync_playwright
from websockets.asyncio.client import connect
from websockets.sync.client import connect as connect_and_wait

from benchmarks.store import fill
from benchmarks.timing import NORIPAN, best_of, environment, timed, verdict
from noripan.match.kinds import KINDS
from noripan.match.store.database import Store
from noripan.match.store.games import archive
from tests.web.conftest import QUIET
from tests.web.serving import Client

TABLES, SEATS, SECONDS = 200, 4, 20
MOST_MILLISECONDS, MOST_MEGABYTES, MOST_KILOBYTES = 50, 500, 150
USUAL_HINT, LONGEST_HINT = 50, 500  # milliseconds, as in `yacht_chances`
SMALL_STORE, LARGE_STORE = 200, 20_000
RUNS = 7
BETWEEN_REQUESTS = 0.011  # seconds: one address is allowed a hundred a second


class Server:
    def __init__(self, process):
        address, self.key = process.stdout.readline().strip().split("/#host=")
        self.address = address
        self.socket = f"{address.replace('http', 'ws')}/socket"
        self.process = psutil.Process(process.pid)
        headers = {"Authorization": f"Bearer {self.key}"}
        self.http = httpx.Client(base_url=address, headers=headers, timeout=120, trust_env=False)

    def call(self, call, /, **body):
        return self.http.post(f"/api/{call}", json=body).raise_for_status().json()

    def usage(self):
        """Processor seconds and megabytes, the worker's included."""
        processes = [self.process, *self.process.children()]
        seconds = sum(sum(each.cpu_times()[:2]) for each in processes)
        return seconds, sum(each.memory_info().rss for each in processes) / 1e6


@contextmanager
def serving(home):
    command = [*NORIPAN, "serve", "--port=0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment(home)) as run:
        try:
            yield Server(run)
        finally:
            run.terminate()


class Heard(msgspec.Struct):
    """The little of a message that every seat must read, so that the clients stay cheap."""

    type: str
    table: msgspec.Raw = msgspec.Raw()
    problem: str | None = None


class Table:
    def __init__(self):
        self.sockets, self.view, self.moves = [], None, 0

    async def open(self, server):
        rules = {"game": "yacht", "preset": "yahtzee"}
        link = server.call("share", rules=rules, name="host")["table"]
        for seat in range(SEATS):
            await asyncio.sleep(2 * BETWEEN_REQUESTS)
            socket = await connect(server.socket, proxy=None, max_queue=None, ping_interval=None)
            self.sockets.append(socket)
            await socket.send(
                json.dumps({"table": link, "key": f"{seat:022}" if seat else server.key})
            )
            if seat:
                await socket.send(json.dumps({"do": "join", "name": f"guest {seat}"}))
                await self._until(socket, "reply")
        for socket in self.sockets:  # read off all that the lobby has sent
            await socket.send('{"do": "sync"}')
            await self._until(socket, "reply")
        await self._command(0, do="start")

    async def play(self, random):
        """A move each second. Returns how long each took to reach the last seat."""
        start, waits = time.perf_counter() + random.random(), []
        for second in range(SECONDS):
            await asyncio.sleep(start + second - time.perf_counter())
            scene = self.view["frames"][-1]["scene"]
            boxes = [row["move"] for row in scene["rows"] if row["preview"] is not None]
            move = f"keep {scene['dice'][0]}" if scene["rerolls"] else random.choice(boxes)
            waits.append(await self._command(scene["seat"], do="play", move=move, sure=True))
            self.moves += 1
        return waits

    async def _command(self, seat, **command):
        sent = time.perf_counter()
        await self.sockets[seat].send(json.dumps(command | {"revision": self.view["revision"]}))
        updates = [await self._until(socket, "update") for socket in self.sockets]
        waited = time.perf_counter() - sent
        assert len({bytes(update.table) for update in updates}) == 1, "the seats disagree"
        self.view = msgspec.json.decode(updates[0].table)
        await self._until(self.sockets[seat], "reply")
        return waited

    async def _until(self, socket, kind):
        async with asyncio.timeout(30):
            while True:
                heard = msgspec.json.decode(await socket.recv(decode=False), type=Heard)
                assert heard.problem is None, heard.problem
                if heard.type == kind:
                    return heard
                if heard.type == "update":
                    self.view = msgspec.json.decode(heard.table)


def keep_solving(server):
    """Meanwhile, the host asks for hints and charts under one new rule set after another."""
    end, number = time.perf_counter() + SECONDS, 0
    while time.perf_counter() < end:
        number += 1
        rules = {"game": "yacht", "preset": "yahtzee", "changes": {"boxes.yacht": number}}
        server.call("hint", table=server.call("start", rules=rules)["table"])
        pays = {"blackjack_pays": f"{number}:997"}
        server.call("chart", game="blackjack", preset="casino", changes=pays)
        time.sleep(0.5)
    return 2 * number


def keep_studying(server):
    """Meanwhile, the host's counting page simulates one rule set after another."""
    end, finished = time.perf_counter() + SECONDS, 0
    while time.perf_counter() < end:
        changes = {"blackjack_pays": f"{700 + finished}:499"}
        rules = {"game": "blackjack", "preset": "casino", "changes": changes}
        answer = server.call("risk", rules=rules, system="hi-lo", spread="12", bankroll="")
        finished += answer["scene"] is not None
        time.sleep(0.3)
    return finished


def keep_asking(server, table):
    """Meanwhile, one player wants ten hints a second. Returns the milliseconds that each took."""
    end, waits = time.perf_counter() + SECONDS, []
    while time.perf_counter() < end:
        waits.append(1000 * timed(partial(server.call, "hint", table=table)))
        time.sleep(0.1)
    return waits


def report(label, waits, is_quick):
    slowest = quantiles(waits, n=100, method="inclusive")[-1]
    print(
        f"  {label}: median {median(waits):.1f} ms, worst {max(waits):.0f} ms,"
        f" 99th percentile {slowest:.1f} ms: {verdict(is_quick)}"
    )


async def load(server, home):
    tables, random = [Table() for _ in range(TABLES)], Random(1)
    for table in tables:
        await table.open(server)

    async def spell(label, *meanwhile):
        before, _megabytes = server.usage()
        found = await asyncio.gather(*meanwhile, *(table.play(random) for table in tables))
        seconds, megabytes = server.usage()
        print(label.format(*found))
        waits = [1000 * wait for waits in found[len(meanwhile) :] for wait in waits]
        report("move to every seat", waits, quantiles(waits, n=100)[-1] <= MOST_MILLISECONDS)
        busy = (seconds - before) / SECONDS
        print(f"  {busy:.0%} of a core, {megabytes:.0f} MB: {verdict(megabytes < MOST_MEGABYTES)}")
        return found

    await spell(f"{TABLES} tables of {SEATS}, each moving once a second for {SECONDS} s")
    solving = asyncio.to_thread(keep_solving, server)
    await spell("the same, while the coach loads and solves {} new rule sets", solving)
    hinted = server.call("start", rules={"game": "yacht"})["table"]
    server.call("hint", table=hinted)
    _runs, hints, *_moves = await spell(
        "the same, while the counting page finishes {} simulations",
        asyncio.to_thread(keep_studying, server),
        asyncio.to_thread(keep_asking, server, hinted),
    )
    report("a hint", hints, median(hints) <= USUAL_HINT and max(hints) <= LONGEST_HINT)
    with Store(home).reading() as database:
        saved = sum(archive.find(database, each.view["game_id"]).revision - 1 for each in tables)
    made = sum(table.moves for table in tables)
    print(f"{made:,} moves made, {saved:,} in the store: {verdict(made == saved)}")
    await asyncio.gather(*(socket.close() for table in tables for socket in table.sockets))


def first_load(server):
    """All that Chromium fetches with an empty cache, in Korean, up to a board ready for play."""

    def visit(label, fragment, *taps):
        page = browser.new_page(locale="ko-KR")
        page.add_init_script("localStorage.language = '\"ko\"'")
        requests = []
        page.on("requestfinished", lambda request: requests.append(request))
        page.goto(f"{server.address}/#{fragment}")
        for control in taps:
            page.locator(control).click()
        page.wait_for_selector(".stage")
        page.wait_for_load_state("networkidle")
        sizes = [request.sizes() for request in requests]
        size = sum(each["responseHeadersSize"] + each["responseBodySize"] for each in sizes) / 1000
        page.close()
        print(
            f"first load, {label}: {size:.0f} KB in {len(sizes)} requests, headers included:"
            f" {verdict(size < MOST_KILOBYTES)}"
        )

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=which("chromium"), args=QUIET)
        for game in KINDS:
            visit(f"front page and {game}", f"host={server.key}", f".game.{game} > .gold")
            link = server.call("share", rules={"game": game}, name="host")["table"]
            with connect_and_wait(server.socket, proxy=None, max_queue=None) as socket:
                host = Client(socket, link, server.key)
                host.change("addbot", level=next(iter(KINDS[game].bots.levels)))
                host.change("start")
                visit(f"a guest at {game}", f"/table/{link}")


def requests_to(server, long_game, stack):
    def seated(table):
        socket = stack.enter_context(connect_and_wait(server.socket, proxy=None, max_queue=None))
        return Client(socket, table, server.key)

    call, rules = server.call, {"game": "yacht"}
    mover, asker = (seated(call("start", rules=rules)["table"]) for _ in range(2))
    duel = call("start", rules=rules, players=[{}, {"bot": "champion"}])["table"]
    casino = {"game": "blackjack", "preset": "casino"}
    boxes = (row["move"] for row in mover.scene["rows"])
    return {
        "the front page": partial(call, "unfinished"),
        "a new game": lambda: seated(call("start", rules=rules)["table"]),
        "resume a long game": lambda: seated(call("resume", game=long_game)["table"]),
        "a move": lambda: mover.play(next(boxes)),
        "a hint": partial(call, "hint", table=asker.link),
        "history": partial(call, "history"),
        "stats": partial(call, "stats"),
        "a review": partial(lambda games: call("review", game=next(games)), count(1)),
        "a decision in it": partial(call, "lesson", game=1, seat=0, number=0),
        "the win bar": partial(call, "chances", table=duel, as_hint=True),
        "the best score": partial(call, "best", rules=rules, player={}),
        "the players": partial(call, "players"),
        "counting skills": partial(call, "skills"),
        "the forms": partial(call, "games"),
        "the rules in words": partial(call, "explain", **casino),
        "the house edge": partial(call, "edge", **casino),
        "the indices": partial(call, "indices", rules=casino, system="hi-lo"),
        "a counting task": partial(call, "counting_task"),
        "a drill's question": partial(call, "question", game="yacht"),
        "the chart": partial(call, "chart", **casino),
    }


def each_request(folder):
    def paced(request):
        time.sleep(2 * BETWEEN_REQUESTS)
        return timed(request)

    with ExitStack() as stack:
        both = []
        for size in (SMALL_STORE, LARGE_STORE):
            long_game = fill(folder / str(size), size)
            server = stack.enter_context(serving(folder / str(size)))
            both.append(requests_to(server, long_game, stack))
        print(f"{'best of ' + str(RUNS):22}{SMALL_STORE:>7,} games{LARGE_STORE:>9,} games")
        for name in both[0]:
            small, large = best_of(RUNS, *(partial(paced, requests[name]) for requests in both))
            print(f"{name:22}{small * 1000:10.1f} ms{large * 1000:12.1f} ms{large / small:7.1f}x")


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        with serving(folder / "first") as server:
            first_load(server)
        with serving(folder / "load") as server:
            asyncio.run(load(server, folder / "load"))
        each_request(folder)


if __name__ == "__main__":
    main()
