"""Where the program writes: a terminal that is redrawn, or a pipe that gets plain lines."""

import json
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager

from rich.console import Console, RenderableType
from rich.text import Text

_SECONDS_BEFORE_PROGRESS_SHOWS = 0.4


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError  # Rich would exit with status 1


def _console(*, stderr: bool) -> Console:
    legacy = False
    if sys.platform == "win32":
        from noripan.terminal.console.windows import enable_escape_codes

        # Rich's legacy renderer never clears the screen, and it would be chosen even for a pipe.
        stream = sys.stderr if stderr else sys.stdout
        legacy = stream.isatty() and not enable_escape_codes(stream)
    # No markup and no emoji codes, so that players' names stay text.
    return _Console(
        stderr=stderr, legacy_windows=legacy, markup=False, emoji=False, highlight=False
    )


class Screen:
    """With `as_json`, stdout carries only what `emit` is given, and the rest goes to stderr."""

    def __init__(self, *, as_json: bool = False) -> None:
        self.as_json = as_json
        self.console = _console(stderr=as_json)
        self.has_keyboard = sys.stdin.isatty()
        self.is_live = (
            self.has_keyboard and self.console.file.isatty() and not self.console.is_dumb_terminal
        )

    @property
    def width(self) -> int:
        return self.console.width

    def print(self, *parts: RenderableType) -> None:
        with self.console:
            for part in parts:
                self.console.print(part)

    def say(self, sentence: str, style: str = "") -> None:
        self.write(Text(sentence, style))

    def write(self, *parts: RenderableType) -> None:
        """As `print`, but through a pipe a line of text stays one line, however long."""
        for part in parts:
            is_unbroken = isinstance(part, Text) and not self.console.is_terminal
            self.console.print(part, soft_wrap=is_unbroken)

    def redraw(self, *parts: RenderableType) -> None:
        with self.console:
            self.console.clear()
            self.print(*parts)

    def pause(self, seconds: float) -> None:
        if self.is_live:
            time.sleep(seconds)

    def emit(self, figures: object) -> None:
        if self.as_json:
            print(json.dumps(figures), flush=True)

    def emit_long(self, figures: Mapping[str, object], key: str, items: Iterable[object]) -> None:
        """With one more key, whose list is written as it comes and never held whole."""
        if self.as_json:
            sys.stdout.write(json.dumps({**figures, key: []}).removesuffix("]}"))
            for number, item in enumerate(items):
                sys.stdout.write(f"{', ' if number else ''}{json.dumps(item)}")
            print("]}", flush=True)


@contextmanager
def progress(description: str) -> Iterator[Callable[[int, int], None]]:
    """A bar on stderr, if someone is there to see it and the work turns out to take a while."""
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

    bar = Progress(
        TextColumn("{task.description}"),
        BarColumn(bar_width=20),
        TaskProgressColumn(),
        TimeElapsedColumn(),
        console=_console(stderr=True),
        transient=True,
        redirect_stdout=False,
    )
    task = bar.add_task(description, total=None)
    delay = threading.Timer(_SECONDS_BEFORE_PROGRESS_SHOWS, bar.start)
    delay.start()
    try:
        yield lambda done, total: bar.update(task, completed=done, total=total)
    finally:
        delay.cancel()
        delay.join()
        if bar.live.is_started:
            bar.stop()
