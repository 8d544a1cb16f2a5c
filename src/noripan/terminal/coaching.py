"""The coach at the terminal: its hints, and getting it ready without keeping anyone waiting."""

import re
import threading
from collections.abc import Callable
from contextlib import AbstractContextManager

from msgspec import Struct
from msgspec.structs import replace
from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.text import Text

from noripan.locale import _
from noripan.present.hints import FEW, Hint
from noripan.terminal.console.layout import Block, cell, joined
from noripan.terminal.console.screen import Screen, progress

# Long enough for the first prompt to appear before importing Numba competes with it.
_SECONDS_BEFORE_WARMING = 0.1
_NARROWEST_REASON = 22
_SHELL_LINES = 2
"""The command as it was typed, and the next prompt."""


class WarmUp:
    """Runs `prepare` once: in the background if started early, or else when first waited for."""

    def __init__(
        self, prepare: Callable[[], None], waiting: Callable[[], AbstractContextManager[object]]
    ) -> None:
        self._prepare, self._waiting = prepare, waiting
        self._thread: threading.Timer | None = None
        self._is_ready = False

    def start(self) -> None:
        self._thread = threading.Timer(_SECONDS_BEFORE_WARMING, self._prepare)
        self._thread.daemon = True
        self._thread.start()

    def wait(self) -> None:
        if self._is_ready:
            return
        with self._waiting():
            if self._thread:
                self._thread.cancel()
                self._thread.join()
            self._prepare()
        self._is_ready = True


def waiting_for_coach() -> AbstractContextManager[Callable[[int, int], None]]:
    return progress(_("The coach is warming up (slow only once)"))


def waiting_for_bots() -> AbstractContextManager[Callable[[int, int], None]]:
    return progress(_("The bot is warming up (slow only once)"))


def waiting_for_review() -> AbstractContextManager[Callable[[int, int], None]]:
    return progress(_("The coach is going over the game"))


def draw_hint(hint: Hint, *, played: str | None = None, room: int | None = None) -> RenderableType:
    """In at most `room` lines if it can be, so that the table above stays in view."""
    return _DrawnHint(hint, played, room)


def draw_all_that_fit(screen: Screen, hint: Hint) -> RenderableType:
    """On a terminal the worst moves give way, so that the best does not scroll off."""
    console, drawn = screen.console, draw_hint(hint)
    for count in range(len(hint.lines) - 1, FEW - 1, -1):
        if not screen.is_live or len(console.render_lines(drawn)) <= console.height - _SHELL_LINES:
            break
        note = _(
            "The best {count} of {all}. A pipe or --json gets them all.",
            count=count,
            all=len(hint.lines),
        )
        drawn = draw_hint(replace(hint, lines=hint.lines[:count], notes=[*hint.notes, note]))
    return drawn


class _DrawnHint(Struct):
    hint: Hint
    played: str | None
    room: int | None

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        hint, width = self.hint, options.max_width
        lead = [list(Text(each, "bold").wrap(console, width)) for each in hint.lead]
        notes = [line for each in hint.notes for line in Text(each, "cyan").wrap(console, width)]
        header, *rows = self._rows(console, width)
        spare = [
            row for row, line in zip(rows, hint.lines, strict=True) if line.move != self.played
        ][1:]
        # What gives way, in this order: each is a block, and the lines of it that stay.
        # A move that was played keeps the sentence about it, at the cost of a third move.
        asides = lead[:0:-1] if self.played is None else []
        dropped = [notes, *spare[:1:-1], *asides, *spare[1::-1], *lead[::-1]]
        cuts = [(row, 1) for row in rows] + [(block, 0) for block in dropped]
        blocks = [*lead, header, *rows, notes]
        for block, kept in cuts:
            if self.room is not None and sum(map(len, blocks)) > self.room:
                del block[kept:]
        yield joined([line for block in blocks for line in block])

    def _rows(self, console: Console, width: int) -> list[Block]:
        """The headings, and then each move."""
        hint = self.hint
        table = [[_("Move"), hint.value_title, hint.loss_title, hint.aside_title]]
        for line in hint.lines:
            label = f"{line.label} *" if line.move == self.played else line.label
            table.append([label, line.value, line.gives_up, line.aside])
        widths = [max(map(cell_len, column)) for column in zip(*table, strict=True)]
        indent = sum(each + 1 for each in widths if each)
        is_beside = width - indent >= _NARROWEST_REASON
        styles = ["dim", *("" if line.gives_up else "bold green" for line in hint.lines)]
        reasons = [_("Why") * is_beside, *(line.why for line in hint.lines)]
        rows = []
        for (label, *figures), why, style in zip(table, reasons, styles, strict=True):
            cells = [cell(label, widths[0])]
            cells += [cell(f, w, "right") for f, w in zip(figures, widths[1:], strict=True) if w]
            margin = indent if is_beside else 2
            phrases = _in_phrases(console, why, width - margin)
            first = Text(" ").join([*cells, *phrases[:is_beside]])
            rest = [Text.assemble(" " * margin, each) for each in phrases[is_beside:]]
            rows.append([Text.assemble(line, style=style) for line in (first, *rest)])
        return rows


def _in_phrases(console: Console, text: str, width: int) -> Block:
    """Broken between phrases, so that a name keeps its figure, or failing that between words."""
    lines: list[str] = []
    for gap, phrase in re.findall(r"(^|, | · )(.+?)(?=, | · |$)", text):
        if lines and cell_len(lines[-1] + gap + phrase) <= width:
            lines[-1] += gap + phrase
        else:
            lines.append(phrase)
    return [part for line in lines for part in Text(line).wrap(console, width)]
