"""All that one running server holds."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import ParamSpec, TypeVar

from noripan.locale import current_language
from noripan.match.setup import Setup
from noripan.match.store.database import Store
from noripan.web import worker
from noripan.web.keys import load_host_key
from noripan.web.live.rooms import Rooms
from noripan.web.server.network import LOOPBACK

Given = ParamSpec("Given")
ResultT = TypeVar("ResultT")

_LONG_JOBS_AT_ONCE = 2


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

    async def at_length(
        self, job: Callable[Given, ResultT], *args: Given.args, **kwargs: Given.kwargs
    ) -> ResultT:
        """Run a long job in the worker. Few run at once, to leave room for hints and bots."""
        async with self._long_jobs:
            return await worker.run(job, *args, **kwargs)

    def warm_up(self, setup: Setup) -> None:
        """Have the bots and the coach solve a game's rules before anyone is waiting for them."""
        if setup not in self._warming:
            self._warming[setup] = asyncio.create_task(self._warm_up(setup))

    async def _warm_up(self, setup: Setup) -> None:
        try:
            with suppress(worker.WorkerLost):  # whoever next needs the coach is told
                await self.at_length(setup.prepare_coach)
        finally:
            del self._warming[setup]
