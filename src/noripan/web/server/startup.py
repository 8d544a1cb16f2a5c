"""Putting the server together, and running it."""

import gc
import logging
import mimetypes
import sys
import threading
import webbrowser
from collections.abc import Callable
from functools import partial
from pathlib import Path

import uvicorn
from starlette.middleware.exceptions import ExceptionMiddleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.routing import Mount, Route, Router, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from noripan.core.errors import MalformedInput
from noripan.locale import _, speaking
from noripan.match.store.database import Store
from noripan.web import limits, worker
from noripan.web.api.calls import route
from noripan.web.api.routes import GUEST_CALLS, HOST_CALLS
from noripan.web.live.sockets import attend
from noripan.web.server import network
from noripan.web.server.doorway import Doorway
from noripan.web.server.guard import Guard
from noripan.web.server.site import Site
from noripan.web.server.styles import all_styles

DEFAULT_PORT = 8521
STATIC = Path(__file__).parents[1] / "static"

# A full collection stops every table, and by default busy tables set off many.
_COLLECT_AFTER = (5000, 5, 100)
# Any program may put other types in the Windows registry, and a browser would refuse the files.
_MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}


def serve(
    *,
    port: int | None,
    lan: bool,
    url: str | None,
    open_browser: bool,
    announce: Callable[[str], None],
) -> None:
    """Serve until Ctrl-C, which raises KeyboardInterrupt. Port 0 means any free port."""
    if lan and url is not None:
        raise MalformedInput(
            _("Choose --lan or --url. Friends on your network can use the public address too.")
        )
    public_origin = None if url is None else network.public_origin(url)
    with network.listen(DEFAULT_PORT if port is None else port, lan=lan) as listener:
        lan_addresses = network.lan_addresses() if lan else None
        site = Site(Store(), listener.getsockname()[1], lan_addresses, public_origin)
        server = server_for(site)
        address = site.local_link(f"host={site.host_key}")
        announce(address)
        for line in _advice(site):
            announce(line)
        if open_browser:
            # A text browser would keep the call until it quits.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        gc.set_threshold(*_COLLECT_AFTER)
        # Ctrl-C cancels any request that is waiting for the solver, which is no error to report.
        logging.getLogger("uvicorn.error").addFilter(lambda _record: not server.should_exit)
        try:
            server.run([listener])
        finally:
            worker.stop()
            for problem in site.rooms.save_at_last():
                announce(f"! {problem}")


def server_for(site: Site) -> uvicorn.Server:
    async def every_second() -> None:
        with speaking(site.language):
            site.rooms.keep_saved()

    config = uvicorn.Config(
        _app(site),
        lifespan="off",
        log_config=None,
        log_level="error",
        loop="noripan.web.server.windows:EventLoop" if sys.platform == "win32" else "auto",
        proxy_headers=site.public_origin is not None,
        forwarded_allow_ips=network.LOOPBACK,
        server_header=False,
        h11_max_incomplete_event_size=limits.MESSAGE_BYTES,
        ws="websockets-sansio",
        ws_max_size=limits.MESSAGE_BYTES,
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=1,
        callback_notify=every_second,
        timeout_notify=0,
    )
    return uvicorn.Server(config)


def _app(site: Site) -> ASGIApp:
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    router = Router(
        [
            WebSocketRoute("/socket", partial(attend, site)),
            *(route(site, call, host_only=True) for call in HOST_CALLS),
            *(route(site, call, host_only=False) for call in GUEST_CALLS),
            Route("/css/all.css", partial(all_styles, STATIC / "css")),
            Mount("/", StaticFiles(directory=STATIC, html=True)),
        ]
    )
    names = {"localhost", network.LOOPBACK, *(site.lan_addresses or ())}
    app = GZipMiddleware(ExceptionMiddleware(router), compresslevel=6)
    guarded = Guard(app, names, site.public_origin)
    return Doorway(guarded) if site.public_origin else guarded


def _advice(site: Site) -> list[str]:
    lines = [_("Open this address to play. Keep it to yourself: whoever has it is the host.")]
    for address in site.links_for_others(f"host={site.host_key}")[:1]:
        lines.append(_("On your own phone: {address}", address=address))
    if site.public_origin:
        lines.append(
            _(
                "Friends anywhere can join by a table's Invite link, "
                "while your tunnel or proxy leads from {public} to {local}",
                public=site.public_origin,
                local=f"http://{network.LOOPBACK}:{site.port}",
            )
        )
    elif site.lan_addresses is None:
        lines.append(
            _(
                "Only this computer can connect. Add --lan for friends on your network, "
                "or --url for friends anywhere."
            )
        )
    elif site.lan_addresses:
        lines.append(_("Friends on this network can join by a table's Invite link."))
    else:
        lines.append(_("This computer is on no network, so friends cannot join."))
    return [*lines, _("Press Ctrl-C to stop. Every game is saved as you play.")]
