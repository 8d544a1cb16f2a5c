"""Connections that have not yet said what they want, on a server that strangers can reach.

A proxy keeps one connection open for each, and a process may hold only so many. A player's page
speaks at once, so when too many are silent, the client that has the most loses its oldest.
"""

import asyncio
from collections import Counter

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from noripan.web import limits
from noripan.web.server.network import client_of


class Doorway:
    """Middleware that waits for a request's body, or for a socket's first message."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._silent: dict[asyncio.Timeout, str] = {}  # each one's client, the oldest first

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        has_spoken = scope["type"] == "http" and not (
            "content-length" in headers or "transfer-encoding" in headers
        )
        deadline = asyncio.get_running_loop().time() + limits.SECONDS_TO_SPEAK

        async def receive_in_time() -> Message:
            nonlocal has_spoken
            if has_spoken:
                return await receive()
            try:
                message = await self._wait(receive, deadline, client_of(scope))
            except TimeoutError:
                return {"type": f"{scope['type']}.disconnect", "code": 1008}
            has_spoken = message["type"] != "websocket.connect" and not message.get("more_body")
            return message

        async def send_and_close_if_unread(message: Message) -> None:
            # Or uvicorn would keep the connection for as long as the rest of the body trickles in.
            if message["type"] == "http.response.start" and not has_spoken:
                MutableHeaders(scope=message)["Connection"] = "close"
            await send(message)

        await self._app(scope, receive_in_time, send_and_close_if_unread)

    async def _wait(self, receive: Receive, deadline: float, client: str) -> Message:
        async with asyncio.timeout_at(deadline) as patience:
            self._silent[patience] = client
            if len(self._silent) > limits.SILENT_CONNECTIONS:
                self._turn_one_away()
            try:
                return await receive()
            finally:
                self._silent.pop(patience, None)

    def _turn_one_away(self) -> None:
        held = Counter(self._silent.values())
        oldest = max(self._silent, key=lambda each: held[self._silent[each]])
        del self._silent[oldest]
        if not oldest.expired():
            oldest.reschedule(0)
