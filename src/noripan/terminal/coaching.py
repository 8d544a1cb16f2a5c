"""The coach at the terminal: getting it ready without keeping the player waiting."""

import threading
from collections.abc import Callable
from contextlib import AbstractContextManager

from noripan.locale import _
from noripan.terminal.screen import progress

# Long enough for the first prompt to appear before importing Numba competes with it.
_SECONDS_BEFORE_WARMING = 0.1


class WarmUp:
    """Runs `prepare` once: in the background if started early, or else when first waited for."""

    def __init__(self, prepare: Callable[[], None]) -> None:
        self._prepare = prepare
        self._thread: threading.Timer | None = None
        self._is_ready = False

    def start(self) -> None:
        self._thread = threading.Timer(_SECONDS_BEFORE_WARMING, self._prepare)
        self._thread.daemon = True
        self._thread.start()

    def wait(self) -> None:
        if self._is_ready:
            return
        with waiting_for_coach():
            if self._thread:
                self._thread.cancel()
                self._thread.join()
            self._prepare()
        self._is_ready = True


def waiting_for_coach() -> AbstractContextManager[object]:
    return progress(_("The coach is warming up (slow only once)"))
