"""A relay on loopback between a browser and the server, whose traffic a test can spoil."""

import socket
import threading
from contextlib import suppress

LOOPBACK = "127.0.0.1"


class Relay:
    def __init__(self, server_port):
        self._server_port = server_port
        self._listener = socket.create_server((LOOPBACK, 0))
        self.port = self._listener.getsockname()[1]
        self._sockets = []
        self.mend()

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_error):
        self._sockets.append(self._listener)
        self.cut()
        for each in self._sockets:
            each.close()

    def lose_replies(self):
        self._losing = {"replies"}

    def lose_everything(self):
        """Nothing is closed, so neither end is told."""
        self._losing = {"requests", "replies"}

    def cut(self):
        """Close every connection, and each new one."""
        self._is_cut = True
        _hang_up(*self._sockets)

    def mend(self):
        """A connection that has lost anything stays silent."""
        self._losing, self._is_cut = set(), False

    def _accept(self):
        with suppress(OSError):
            while True:
                browser, _address = self._listener.accept()
                server = socket.create_connection((LOOPBACK, self._server_port))
                self._sockets += [browser, server]
                if self._is_cut:
                    _hang_up(browser, server)
                for way in [(browser, server, "requests"), (server, browser, "replies")]:
                    threading.Thread(target=self._carry, args=way, daemon=True).start()

    def _carry(self, source, sink, what):
        is_silent = False
        with suppress(OSError):
            while data := source.recv(1 << 16):
                is_silent = is_silent or what in self._losing
                if not is_silent:
                    sink.sendall(data)
        if not (is_silent or what in self._losing):
            _hang_up(sink)


def _hang_up(*sockets):
    for each in sockets:
        with suppress(OSError):
            each.shutdown(socket.SHUT_RDWR)
