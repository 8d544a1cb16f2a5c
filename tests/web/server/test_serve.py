"""`noripan serve` as a process."""

import re
import signal
import subprocess
import sys
from types import SimpleNamespace

import httpx
import ifaddr
import pytest
from websockets.sync.client import connect

from noripan.web.server import network
from tests.web.serving import PATIENCE, Client

# Windows sends Ctrl-C only to a whole console, so there a thread raises it when a file appears.
RAISING_CTRL_C = """
import os, runpy, signal, threading, time

def watch():
    while not os.path.exists("ctrl-c"):
        time.sleep(0.05)
    signal.raise_signal(signal.SIGINT)

threading.Thread(target=watch, daemon=True).start()
runpy.run_module("noripan", run_name="__main__")
"""


def test_it_prints_the_hosts_address_first_and_stops_at_ctrl_c(tmp_path):
    program = ["-c", RAISING_CTRL_C] if sys.platform == "win32" else ["-m", "noripan"]
    command = [sys.executable, *program, "serve", "--port=0", "--no-browser", "--lang=ko"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, cwd=tmp_path, **pipes) as process:
        try:
            line = process.stdout.readline()
            address, key = re.fullmatch(r"http://(127\.0\.0\.1:\d+)/#host=(\S+)\n", line).groups()
            options = {"headers": {"Authorization": f"Bearer {key}"}, "trust_env": False}
            with httpx.Client(base_url=f"http://{address}/api", **options) as http:
                assert http.post("hello", json={}).json()["language"] == "ko"
                table = http.post("start", json={"rules": {"game": "yacht"}}).json()["table"]
            with connect(f"ws://{address}/socket", proxy=None) as socket:
                assert Client(socket, table, key).update["may_move"]  # the coach is now warming up
                if sys.platform == "win32":
                    (tmp_path / "ctrl-c").touch()
                else:
                    process.send_signal(signal.SIGINT)
                process.wait(PATIENCE)
            out, err = process.stdout.read(), process.stderr.read()
        finally:
            process.kill()
    assert (process.returncode, err.strip()) == (130, "")
    assert "--lan" in out


def test_it_listens_on_loopback_only():
    with network.listen(0, lan=False) as listener:
        assert listener.getsockname()[0] == "127.0.0.1"


def test_a_port_in_use_is_named(server, noripan):
    run = noripan(f"serve --port {server.port} --no-browser")
    assert run.status == 2
    assert f"Port {server.port} is in use" in run.err


@pytest.mark.parametrize(
    ("found", "offered"),
    [
        (
            ["127.0.0.1", "172.17.0.1", "10.8.0.6", "192.168.0.12"],
            ["192.168.0.12", "10.8.0.6", "172.17.0.1"],
        ),
        (["127.0.0.1", "169.254.3.4"], []),
    ],
)
def test_the_likeliest_wifi_address_is_offered_first(monkeypatch, found, offered):
    ips = [ifaddr.IP(address, 24, "any") for address in found] + [
        ifaddr.IP(("::1", 0, 0), 128, "lo")
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [SimpleNamespace(ips=ips)])
    assert network.lan_addresses() == offered
