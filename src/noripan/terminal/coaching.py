"""The coach at the terminal: its hints, and getting it ready without keeping anyone waiting."""

import threading
from collections.abc import Callable
from contextlib import AbstractContextManager

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from noripan.locale import _
from noripan.present.hints import Hint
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


def waiting_for_coach() -> AbstractContextManager[Callable[[int, int], None]]:
    return progress(_("The coach is warming up (slow only once)"))


def draw_hint(
    advice: Hint, *, played: str | None = None, one_line_each: bool = True
) -> RenderableType:
    """Under a table on the screen, each move gets one line, so that the table stays in view."""
    grid = Table(box=None, padding=(0, 1, 0, 0), header_style="dim", pad_edge=False)
    grid.add_column(_("Move"), no_wrap=True)
    grid.add_column(advice.value_title, justify="right", no_wrap=True)
    grid.add_column(advice.loss_title, justify="right", no_wrap=True)
    grid.add_column(_("Why"), ratio=1, no_wrap=one_line_each)
    grid.expand = True
    for line in advice.lines:
        label = f"{line.label} *" if line.move == played else line.label
        grid.add_row(
            label, line.value, line.gives_up, line.why, style="" if line.gives_up else "bold green"
        )
    return Group(grid, *(Text(note, "cyan") for note in advice.notes))
