"""The checks that every request passes first, and the headers that every response gets."""

import re
from collections.abc import Collection
from functools import lru_cache

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from noripan.core.files import KIB
from noripan.locale import LANGUAGES, _, speaking
from noripan.web import limits
from noripan.web.errors import OverLimit
from noripan.web.server.network import client_of

_ADDRESSES_REMEMBERED = 4096
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'; require-trusted-types-for 'script'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


class Guard:
    """Middleware. Within it, messages are in the language that the request asks for."""

    def __init__(
        self, app: ASGIApp, local_names: Collection[str], public_origin: str | None
    ) -> None:
        self._app, self._local_names, self._public_origin = app, local_names, public_origin
        self._public_name = public_origin and _name_in(public_origin.removeprefix("https://"))
        self._allowance_of = lru_cache(_ADDRESSES_REMEMBERED)(lambda _: limits.for_an_address())

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        connection = HTTPConnection(scope)
        with speaking(_language_of(connection)):
            refusal = self._refusal(connection)
            if refusal and scope["type"] == "websocket":
                await WebSocketClose()(scope, receive, send)
            else:
                await (refusal or self._app)(scope, receive, send_with_headers)

    def _refusal(self, connection: HTTPConnection) -> Response | None:
        headers = connection.headers
        host = headers.get("host", "")
        is_local, is_public = (
            _name_in(host) in self._local_names,
            _name_in(host) == self._public_name,
        )
        try:
            # Behind a proxy that does not name its clients, strangers would pass for this machine.
            self._allowance_of((client_of(connection.scope), is_public)).spend()
        except OverLimit as error:
            return refuse(429, str(error))
        # A name that is not ours may be another site's, pointed at this machine.
        if not (is_local or is_public):
            return refuse(403, _("Use the address that `noripan serve` printed."))
        # Some proxies put this machine's name in `Host`, so the public origin goes with either.
        own_origins = {self._public_origin, f"http://{host}" if is_local else None}
        if "origin" in headers and headers["origin"] not in own_origins:
            return refuse(403, _("Requests from other sites are refused."))
        size = int(headers.get("content-length", 0))
        if size > limits.MESSAGE_BYTES or "transfer-encoding" in headers:
            limit = limits.MESSAGE_BYTES // KIB
            return refuse(
                413, _("A request must state its size, of {limit} KiB at most.", limit=limit)
            )
        return None


def refuse(status: int, problem: str) -> Response:
    return JSONResponse({"problem": problem}, status)


def _name_in(host: str) -> str:
    return re.sub(r":\d+$", "", host).lower()


def _language_of(connection: HTTPConnection) -> str:
    wanted = [
        connection.query_params.get("lang", ""),
        *re.findall(r"(?:^|,)\s*([a-z]+)", connection.headers.get("accept-language", "")),
    ]
    return next((language for language in wanted if language in LANGUAGES), "en")
