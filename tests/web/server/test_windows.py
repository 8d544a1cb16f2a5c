"""What Windows would do to the server."""

import asyncio
import mimetypes
import sys

import pytest

from noripan.web.server.startup import STATIC
from tests.web.serving import Server


def test_no_type_in_the_registry_reaches_a_browser(home, monkeypatch):
    files = {path.suffix: path for path in STATIC.rglob("*.*") if path.suffix != ".ts"}
    mimetypes.init()
    for suffix in files:
        monkeypatch.setitem(mimetypes.types_map, suffix, "text/plain")
    server = Server(home)
    responses = [server.http.get(path.relative_to(STATIC).as_posix()) for path in files.values()]
    server.stop()
    assert [each.url for each in responses if "text/plain" in each.headers["content-type"]] == []


@pytest.mark.skipif(sys.platform != "win32", reason="a part of Windows")
def test_the_server_goes_on_after_a_visitor_hangs_up_unaccepted(home, monkeypatch):
    accept = asyncio.IocpProactor.accept

    def fail_once(proactor, listener):
        monkeypatch.setattr(asyncio.IocpProactor, "accept", accept)
        failed = asyncio.get_running_loop().create_future()
        failed.set_exception(OSError(22, "The network name is no longer available", None, 64))
        return failed

    monkeypatch.setattr(asyncio.IocpProactor, "accept", fail_once)
    server = Server(home)
    status = server.http.get("/").status_code
    server.stop()
    assert (status, asyncio.IocpProactor.accept) == (200, accept)
