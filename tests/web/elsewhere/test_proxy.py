"""`serve --url` behind Caddy, with TLS, all on loopback."""

import os
import socket
import subprocess

import pytest
from playwright.sync_api import expect

from noripan.web.server import network
from tests.web.elsewhere.programs import installed
from tests.web.page.driving import button, faces, score
from tests.web.serving import PATIENCE, Server

# Caddy signs its own certificate, has no admin port, and trusts or installs nothing.
CADDYFILE = """
{{
    admin off
    local_certs
    skip_install_trust
    auto_https disable_redirects
    servers {{
        protocols h1 h2
    }}
}}
{origin} {{
    bind 127.0.0.1
    reverse_proxy 127.0.0.1:{port}
}}
"""


class Caddy:
    def __init__(self, program, folder, origin, port):
        self._command, self._folder = [program, "run"], folder
        (folder / "Caddyfile").write_text(CADDYFILE.format(origin=origin, port=port))
        self._start_until("certificate obtained")

    def _start_until(self, news):
        homes = dict.fromkeys(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(self._folder))
        self._process = subprocess.Popen(
            self._command, cwd=self._folder, env=os.environ | homes, stderr=subprocess.PIPE
        )
        assert any(news.encode() in line for line in self._process.stderr)

    def stop(self):
        self._process.kill()
        self._process.communicate()

    def start_again(self):
        self._start_until("serving initial configuration")


@pytest.fixture
def server(home):
    with socket.create_server((network.LOOPBACK, 0)) as free:
        # Chromium takes any name under .localhost for loopback. To the server it is a public name.
        origin = f"https://table.localhost:{free.getsockname()[1]}"
        running = Server(home, public_origin=origin)
    yield running
    running.stop()


@pytest.fixture
def caddy(server, tmp_path):
    running = Caddy(installed("caddy"), tmp_path, server.public_origin, server.port)
    yield running
    running.stop()


@pytest.fixture
def pages(chromium):
    contexts = [
        chromium.new_context(ignore_https_errors=True, reduced_motion="reduce") for _ in "ab"
    ]
    for context in contexts:
        context.set_default_timeout(PATIENCE * 1000)
    yield [context.new_page() for context in contexts]
    for context in contexts:
        context.close()


def test_two_browsers_play_a_whole_game_through_a_restart_of_the_proxy(
    chromium, server, caddy, pages
):
    host, guest = pages
    sockets = []
    guest.on("websocket", lambda socket: sockets.append(socket.url))
    link = server.call("share", rules={"game": "yacht", "preset": "classic"}, name="Host")["table"]
    host.goto(f"{server.public_origin}/#host={server.host_key}")
    host.wait_for_selector(".home")
    host.goto(f"{server.public_origin}/#/table/{link}")
    expect(host.locator(".invite")).to_contain_text("Friends anywhere")

    guest.goto(server.public_origin)
    expect(guest.get_by_text("This table is by invitation")).to_be_visible()
    guest.goto(host.get_by_label("Link to this table").input_value())
    guest.get_by_label("Your name").fill("민수")
    button(guest, "Take a seat").click()
    button(host, "Start the game").click()

    for turn in range(12):
        score(host)
        if turn == 3:
            dice = faces(host)
            caddy.stop()
            expect(guest.get_by_text("Reconnecting…")).to_be_visible()
            caddy.start_again()
            for page in pages:
                expect(page.get_by_text("Reconnecting…")).to_be_hidden()
            assert faces(guest) == dice
        score(guest)
    expect(button(host, "Rematch")).to_be_visible()
    totals = host.locator(".row.total .cell").all_inner_texts()
    expect(guest.locator(".row.total .cell")).to_have_text(totals)
    assert server.call("history")["rows"][0]["finished"]
    assert {url.partition(":")[0] for url in sockets} == {"wss"}
