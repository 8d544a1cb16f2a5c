"""The event loop for Windows.

Python's own stops listening for good when one visitor hangs up before being accepted
(CPython issue 93821). Its other loop, on `select`, fails at 512 connections.
"""

import asyncio
import socket
import sys
from typing import Any

assert sys.platform == "win32"

_SECONDS_BEFORE_RETRY = 0.01
_HUNG_UP = 64  # ERROR_NETNAME_DELETED


class _Proactor(asyncio.IocpProactor):
    def accept(self, listener: socket.socket) -> asyncio.Future[Any]:
        return asyncio.ensure_future(self._accept_whoever_stays(listener))

    async def _accept_whoever_stays(self, listener: socket.socket) -> Any:
        while True:
            try:
                return await super().accept(listener)
            except OSError:
                if listener.fileno() == -1:
                    raise
                await asyncio.sleep(_SECONDS_BEFORE_RETRY)


class EventLoop(asyncio.ProactorEventLoop):
    def __init__(self) -> None:
        super().__init__(_Proactor())

    def default_exception_handler(self, context: dict[str, Any]) -> None:
        # Windows reports a visitor's hanging up as an error that nobody was waiting for.
        error = context.get("exception")
        if not (isinstance(error, ConnectionError) or getattr(error, "winerror", 0) == _HUNG_UP):
            super().default_exception_handler(context)
