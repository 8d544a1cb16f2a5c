"""A chart as CSV: written in plain ASCII, and read as people write it and spreadsheets save it."""

import csv
import io
import os
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from noripan.blackjack.chart import spellings
from noripan.blackjack.chart.grid import (
    HARD_ROWS,
    LONG_ROWS,
    PAIR_ROWS,
    ROWS,
    SOFT_ROWS,
    TOTAL_OF_PAIR,
    UPCARDS,
    Cell,
    Chart,
)
from noripan.blackjack.chart.spellings import (
    BY_TOTAL,
    OBVIOUS_ROWS,
    is_cell,
    plain,
    read_cell,
    read_rows,
    read_section,
    read_upcard,
)
from noripan.blackjack.counting.files import Line, index_lines, start_of_indices, with_indices
from noripan.blackjack.engine.moves import Action
from noripan.core.errors import MalformedInput
from noripan.core.files import KIB, read_text
from noripan.core.typed import printable, quoted
from noripan.locale import _

MAX_FILE_SIZE = 64 * KIB

_HEADER = ["hand", *UPCARDS]
_DELIMITERS = ",;\t|"
_MOST_CAUSES = 20


def write_chart(chart: Chart) -> str:
    lines = ([row, *(chart.code(row, upcard) for upcard in UPCARDS)] for row in chart.rows)
    return "".join(",".join(line) + "\n" for line in (_HEADER, *lines, *index_lines(chart)))


def read_chart(path: str | os.PathLike[str]) -> Chart:
    """A file with indices gives an `IndexChart`."""
    with _opened(path) as (lines, causes):
        start = start_of_indices(lines)
        return with_indices(_parse_grid(lines[:start], causes), lines, start, causes)


@contextmanager
def _opened(path: str | os.PathLike[str]) -> Iterator[tuple[list[Line], list[str]]]:
    """A file's fields, and a list for what is wrong with them, which ends as one error."""
    text = read_text(path, MAX_FILE_SIZE)
    readings = [
        list(csv.reader(io.StringIO(text, newline=""), delimiter=each, skipinitialspace=True))
        for each in _DELIMITERS
    ]
    causes: list[str] = []
    yield max(readings, key=lambda lines: (any(map(_is_header, lines)), _wide(lines))), causes
    if causes:
        shown = list(dict.fromkeys(causes))
        if len(shown) > _MOST_CAUSES:
            shown[_MOST_CAUSES:] = [_("And {count} more.", count=len(shown) - _MOST_CAUSES)]
        between = "\n- " if len(shown) > 1 else " "
        raise MalformedInput(between.join([f"{printable(os.fspath(path))}:", *shown]))


def _parse_grid(lines: list[Line], causes: list[str]) -> Chart:
    """The chart on these lines. If it adds to `causes`, the result means nothing."""
    cells = _Cells(causes)
    if any(map(_is_header, lines)) or _wide(lines):
        cells.read(lines)
    else:
        causes.append(_no_header())
    return cells.chart()


class _Cells:
    """Gathers a file's cells line by line, and reads on past whatever is wrong."""

    def __init__(self, causes: list[str]) -> None:
        self._causes = causes
        self._cells: dict[tuple[str, str], tuple[Cell, Cell | None]] = {}
        """The moves, and those for rules with no double after a split, if they differ."""
        self._line_of: dict[str, int] = {}
        self._unknown: defaultdict[str, list[tuple[str, str, str]]] = defaultdict(list)

    def read(self, lines: list[Line]) -> None:
        header: Line = []
        if not any(map(_is_header, lines)):
            self._causes.append(_no_header())
            header = _HEADER  # only to find the other causes
        label_place = _label_place(lines)
        section, strays = spellings.HARD, []
        for number, line in enumerate(lines, 1):
            section = next(filter(None, map(read_section, line)), section)
            if _is_header(line):
                header = self._read_header(line, label_place)
                continue
            line = _with_whole_label(line, label_place, header)
            label = _field(line, label_place)
            fields = [(up, _field(line, place)) for place, up in _columns(header).items()]
            if header and (rows := read_rows(label, section)) is not None:
                self._check_alignment(line, header, number)
                for row in rows:
                    self._read_row(row, fields, number)
            elif section != spellings.LEGEND:
                strays.append((number, label, [text for _up, text in fields]))
        self._report_unknown_cells()
        self._report_unknown_rows(strays)
        if missing := [row for row in ROWS if row not in self._line_of | OBVIOUS_ROWS]:
            self._causes.append(_("These rows are missing: {rows}.", rows=", ".join(missing)))

    def chart(self) -> Chart:
        cells: dict[tuple[str, str], Cell] = {}
        instead: dict[tuple[str, str], Cell] = {}
        # Pairs come after the totals, which are then known.
        for row in (*ROWS, *self._line_of.keys() & LONG_ROWS):
            for upcard in UPCARDS:
                left_out = OBVIOUS_ROWS.get(row, (Action.STAND,))
                cell, otherwise = self._cells.get((row, upcard), (left_out, None))
                cells[row, upcard] = cell or cells[TOTAL_OF_PAIR[row], upcard]
                if otherwise is not None:
                    instead[row, upcard] = otherwise or cells[TOTAL_OF_PAIR[row], upcard]
        return Chart(cells, instead)

    def _read_header(self, line: Line, label_place: int) -> Line:
        if missing := [upcard for upcard in UPCARDS if upcard not in _columns(line).values()]:
            self._causes.append(
                _("These columns are missing: {upcards}.", upcards=", ".join(missing))
            )
        has_no_corner = label_place == min(_columns(line))
        return ["", *line] if has_no_corner else line

    def _check_alignment(self, line: Line, header: Line, number: int) -> None:
        """A cell inserted in a row would put each later move under the wrong upcard."""
        for place in {column + step for column in _columns(header) for step in (-1, 1)}:
            if is_cell(text := _field(line, place)) and not plain(_field(header, place)):
                self._causes.append(
                    _("Line {line} has {text} under no upcard.", line=number, text=quoted(text))
                )

    def _read_row(self, row: str, fields: list[tuple[str, str]], number: int) -> None:
        first = self._line_of.setdefault(row, number)
        for upcard, text in fields:
            cell = self._read_cell(text, row, upcard)
            if cell is None or self._cells.setdefault((row, upcard), cell) == cell:
                continue
            self._causes.append(
                _("The columns for {upcard} differ in the row {row}.", upcard=upcard, row=row)
                if first == number
                else _(
                    "The row {row} is on both line {first} and line {second}.",
                    row=row,
                    first=first,
                    second=number,
                )
            )

    def _read_cell(self, text: str, row: str, upcard: str) -> tuple[Cell, Cell | None] | None:
        cell = read_cell(text, row)
        if cell is None or (cell == BY_TOTAL and row not in PAIR_ROWS):
            self._unknown[plain(text)].append((row, upcard, text))
            return None
        if Action.SPLIT in cell and row not in PAIR_ROWS:
            self._causes.append(
                _(
                    "The cell for {row} against {upcard} says to split, but {row} is not a pair.",
                    row=row,
                    upcard=upcard,
                )
            )
            return None
        if plain(text) == spellings.SPLIT_IF_DOUBLING:
            return cell, BY_TOTAL
        return (cell[:1], cell[1:]) if Action.SPLIT in cell[:-1] else (cell, None)

    def _report_unknown_cells(self) -> None:
        for word, ((row, upcard, text), *others) in self._unknown.items():
            cause = (
                _(
                    "The cell for {row} against {upcard} holds {text}, "
                    "which is not a move such as H, S, P, Dh, Ds, Rh, Rs or Rp.",
                    row=row,
                    upcard=upcard,
                    text=quoted(text),
                )
                if word
                else _("The cell for {row} against {upcard} is empty.", row=row, upcard=upcard)
            )
            if others:
                cause += " " + _("Other cells like it: {count}.", count=len(others))
            self._causes.append(cause)

    def _report_unknown_rows(self, strays: list[tuple[int, str, list[str]]]) -> None:
        """A line that is mostly moves is a row. Any other is a title, a note or a legend."""
        spans = ", ".join(f"{rows[0]}-{rows[-1]}" for rows in (HARD_ROWS, SOFT_ROWS, PAIR_ROWS))
        codes = self._unknown.keys() - {""}
        rows = [
            (number, label)
            for number, label, texts in strays
            if sum(is_cell(text) or plain(text) in codes for text in texts) > len(UPCARDS) // 2
        ]
        if not rows:
            return
        (number, label), *others = rows
        cause = _(
            "Line {line} is labelled {text}, which is not a row. The rows are {rows}.",
            line=number,
            text=quoted(label),
            rows=spans,
        )
        if others:
            numbers = ", ".join(str(number) for number, _label in others[: len(ROWS)])
            cause += " " + _("Other lines like it: {lines}.", lines=numbers)
        self._causes.append(cause)


def _no_header() -> str:
    return _(
        "No line names the dealer's upcards. A chart starts with: {header}",
        header=",".join(_HEADER),
    )


def _is_header(line: Line) -> bool:
    return len(set(_columns(line).values())) > len(UPCARDS) // 2


def _wide(lines: list[Line]) -> int:
    """How many lines have room for a whole row."""
    return sum(len(line) >= len(UPCARDS) for line in lines)


def _columns(header: Line) -> dict[int, str]:
    return {place: upcard for place, text in enumerate(header) if (upcard := read_upcard(text))}


def _label_place(lines: list[Line]) -> int:
    """The column that names the most rows."""
    labels: defaultdict[int, set[str]] = defaultdict(set)
    for line in lines:
        for place, text in enumerate(line):
            labels[place].update(read_rows(text) or ())
    return max(labels, key=lambda place: len(labels[place]), default=0)


def _with_whole_label(line: Line, place: int, header: Line) -> Line:
    """Typed without quotes, a label such as A,7 spills into the first upcard's column."""
    label = ",".join(line[place : place + 2])
    spills = read_rows(label) is not None and _field(line, max(_columns(header), default=0) + 1)
    return [*line[:place], label, *line[place + 2 :]] if spills else line


def _field(line: Line, place: int) -> str:
    return line[place] if 0 <= place < len(line) else ""
