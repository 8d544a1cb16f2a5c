"""The page's requests: each is POST /api/NAME, with JSON both ways."""

from collections.abc import Awaitable, Callable
from typing import Any, get_type_hints

from msgspec import Struct, json
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from noripan.core.errors import NoripanError
from noripan.match.store.errors import NoSuchGame
from noripan.web.errors import Forbidden, NoSuchTable, OverLimit, told
from noripan.web.keys import Visitor, identify
from noripan.web.live.messages import Incoming, decode
from noripan.web.live.seats import check_host
from noripan.web.server.guard import refuse
from noripan.web.server.site import Site

_STATUSES = {Forbidden: 403, NoSuchTable: 404, NoSuchGame: 404, OverLimit: 429}


class Caller(Struct):
    site: Site
    visitor: Visitor


class Nothing(Incoming):
    pass


Call = Callable[[Caller, Any], Awaitable[object]]
"""Its second parameter, `asked`, is decoded to the type that it is annotated with."""


def route(site: Site, call: Call, *, host_only: bool) -> Route:
    shape = get_type_hints(call)["asked"]

    async def respond(request: Request) -> Response:
        key = request.headers.get("authorization", "").removeprefix("Bearer ")
        visitor = identify(key, site.host_key)
        try:
            if host_only:
                check_host(visitor)
            answer = await call(Caller(site, visitor), decode(await request.body(), shape))
        except ClientDisconnect:
            return Response(status_code=400)
        except NoripanError as error:
            return refuse(_STATUSES.get(type(error), 400), told(error, visitor))
        return Response(json.encode(answer), media_type="application/json")

    return Route(f"/api/{call.__name__}", respond, methods=["POST"])
