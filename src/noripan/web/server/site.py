"""All that one running server holds."""

import asyncio
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TypeVar

from starlette.concurrency import run_in_threadpool

from noripan.core.steps import AnyGame
from noripan.locale import current_language
from noripan.match.kinds.judge import Chances, Review
from noripan.match.saved import Saved
from noripan.match.setup import Setup
from noripan.match.store.database import Store
from noripan.match.study.review import review_saved
from noripan.web.api.drills import Drills
from noripan.web.keys import load_host_key
from noripan.web.live.rooms import Rooms
from noripan.web.server.network import LOOPBACK

ResultT = TypeVar("ResultT")

_LONG_JOBS_AT_ONCE = 2
_REVIEWS_KEPT = 8
_CHANCES_KEPT = 256


class Site:
    def __init__(
        self,
        store: Store,
        port: int,
        lan_addresses: Sequence[str] | None,
        public_origin: str | None = None,
    ) -> None:
        """`lan_addresses` is None unless other devices may connect without a proxy."""
        self.store, self.port = store, port
        self.lan_addresses, self.public_origin = lan_addresses, public_origin
        self.language = current_language()
        self.host_key = load_host_key(store.path.parent)
        self.rooms = Rooms(store)
        self.drills = Drills(store)
        # Each click on a review's plot asks again.
        self.review_of = lru_cache(_REVIEWS_KEPT)(lambda game, _revision: self._review(game))
        self.reviewing: dict[int, float] = {}
        """How far each long review that is under way has got, from 0 to 1."""
        # Every window on a table asks after each move.
        self.chances_in: Callable[[Setup, AnyGame], Chances | None] = lru_cache(_CHANCES_KEPT)(
            lambda setup, game: setup.judge().chances(game)
        )
        self._warming: dict[Setup, asyncio.Task[None]] = {}
        self._long_jobs = asyncio.Semaphore(_LONG_JOBS_AT_ONCE)

    def local_link(self, fragment: str) -> str:
        """Secrets go in the fragment, which a browser never sends."""
        return f"http://{LOOPBACK}:{self.port}/#{fragment}"

    def links_for_others(self, fragment: str) -> list[str]:
        """The ways in from another device, the likeliest first."""
        if self.public_origin:
            return [f"{self.public_origin}/#{fragment}"]
        return [f"http://{each}:{self.port}/#{fragment}" for each in self.lan_addresses or ()]

    async def at_length(self, job: Callable[[], ResultT]) -> ResultT:
        """Run a long job in a thread. Few run at once, to leave threads for hints and bots."""
        async with self._long_jobs:
            return await run_in_threadpool(job)

    def _review(self, game: int) -> tuple[Saved, list[Review]]:
        def note(done: int, total: int) -> None:
            self.reviewing[game] = done / total

        try:
            return review_saved(self.store, game, note, skim=True)
        finally:
            self.reviewing.pop(game, None)

    def warm_up(self, setup: Setup) -> None:
        """Have the bots and the coach solve a game's rules before anyone is waiting for them."""
        if setup not in self._warming:
            task = asyncio.create_task(self.at_length(setup.prepare_coach))
            task.add_done_callback(lambda _task: self._warming.pop(setup))
            self._warming[setup] = task
