import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from noripan.web.live import room
from tests.web.page.tapping import NOTE_EACH_TAP, repeat_missed_taps
from tests.web.serving import PATIENCE, Server

# Chromium's own calls home are no part of the page.
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
DESKTOP = {"viewport": {"width": 1280, "height": 760}}
PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}


@pytest.fixture
def server(home, monkeypatch, caplog):
    monkeypatch.setattr(room, "BOT_PAUSE", 0.01)
    running = Server(home)
    yield running
    running.stop()
    assert [each.exc_info[1] for each in caplog.get_records("call") if each.exc_info] == []


def pytest_collection_modifyitems(items):
    """Browser tests run last: once Playwright has started, this thread can run no other loop."""
    items.sort(key=lambda item: "chromium" in getattr(item, "fixturenames", ()))


@pytest.fixture(scope="session")
def chromium():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if path is None:
        problem = "the browser tests need Chromium, and there is no chromium on PATH"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(problem)
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=[*QUIET, "--disable-gpu"])


@pytest.fixture
def visit(chromium, server, monkeypatch):
    """Opens a path in a browser of its own. No page may throw, or ask anything of another host."""
    contexts, faults, requests, ports = [], [], [], []
    repeat_missed_taps(monkeypatch)

    def visit(
        path="/", *, host=True, phone=False, moving=False, locale="en-US", clock=False, port=None
    ):
        """`clock` lets the test stop the page's time. `port` is that of a relay to go through."""
        ports.append(port or server.port)
        url = f"http://127.0.0.1:{ports[-1]}"
        context = chromium.new_context(
            reduced_motion="no-preference" if moving else "reduce",
            locale=locale,
            **(PHONE if phone else DESKTOP),
        )
        context.set_default_timeout(PATIENCE * 1000)
        context.add_init_script(NOTE_EACH_TAP)
        contexts.append(context)
        if clock:
            context.clock.install()
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda line: "Policy" in line.text and faults.append(line.text))
        page.on("request", lambda request: requests.append(request.url))
        page.on("websocket", lambda socket: requests.append(socket.url))
        if host:
            page.goto(f"{url}/#host={server.host_key}")
            page.wait_for_selector(".home")
        if not host or path != "/":
            page.goto(f"{url}/#{path}")
        return page

    yield visit
    for context in contexts:
        context.close()
    assert faults == []
    own = ("data:", *(f"{way}://127.0.0.1:{port}/" for way in ("http", "ws") for port in ports))
    assert [url for url in requests if not url.startswith(own) or server.host_key in url] == []
