"""A chart as CSV: written in plain ASCII, and read however a spreadsheet saves it again."""

import csv
import io
import os
from collections import Counter
from collections.abc import Iterator
from itertools import permutations

from noripan.blackjack.cards import ACE, RANKS
from noripan.blackjack.chart import (
    HARD_ROWS,
    LAST_RESORTS,
    PAIR_ROWS,
    ROWS,
    SOFT_ROWS,
    UPCARDS,
    Cell,
    Chart,
    code_of,
    column_of,
)
from noripan.blackjack.moves import Action
from noripan.core.errors import MalformedInput
from noripan.core.files import KIB, read_text
from noripan.core.typed import normalise, printable, quoted
from noripan.locale import _

MAX_FILE_SIZE = 64 * KIB

_HEADER = ",".join(["hand", *UPCARDS])
_DELIMITERS = ",;\t"
_COLUMNS = {rank.lower(): column_of(rank) for rank in RANKS} | {"t": "10", "ace": ACE}
_ROWS = {row.lower(): row for row in ROWS} | {"pt": "P10"}
_CELLS: dict[str, Cell] = {
    code_of((*first, last)).lower(): (*first, last)
    for count in range(3)
    for first in permutations((Action.DOUBLE, Action.SURRENDER), count)
    for last in LAST_RESORTS
}
# Printed charts write a bare D for this.
_CELLS["d"] = _CELLS["dh"]

_Line = list[str]


def write_chart(chart: Chart) -> str:
    lines = (",".join([row, *(chart.code(row, upcard) for upcard in UPCARDS)]) for row in ROWS)
    return "\n".join([_HEADER, *lines, ""])


def read_chart(path: str | os.PathLike[str]) -> Chart:
    text = read_text(path, MAX_FILE_SIZE)
    try:
        return Chart(_read_cells(_split(text)))
    except MalformedInput as error:
        raise MalformedInput(f"{printable(os.fspath(path))}: {error}") from None


def _split(text: str) -> list[_Line]:
    """The fields, by the delimiter that gives a header."""
    for delimiter in _DELIMITERS:
        source = io.StringIO(text, newline="")
        lines = list(csv.reader(source, delimiter=delimiter, skipinitialspace=True))
        if any(map(_is_header, lines)):
            return lines
    raise MalformedInput(
        _("No line names the dealer's upcards. A chart starts with: {header}", header=_HEADER)
    )


def _read_cells(lines: list[_Line]) -> dict[tuple[str, str], Cell]:
    cells: dict[tuple[str, str], Cell] = {}
    line_of: dict[str, int] = {}
    for number, row, fields in _rows(lines):
        if row in line_of:
            raise MalformedInput(
                _(
                    "The row {row} is on both line {first} and line {second}.",
                    row=row,
                    first=line_of[row],
                    second=number,
                )
            )
        line_of[row] = number
        cells |= {(row, upcard): _read_cell(text, row, upcard) for upcard, text in fields.items()}
    if missing := [row for row in ROWS if row not in line_of]:
        raise MalformedInput(_("These rows are missing: {rows}.", rows=", ".join(missing)))
    return cells


def _rows(lines: list[_Line]) -> Iterator[tuple[int, str, dict[str, str]]]:
    """Each row's line number, label and fields by upcard. Titles and notes are passed over."""
    labelled = Counter(
        place for line in lines for place, text in enumerate(line) if _word(text) in _ROWS
    )
    label_place = max(labelled, key=labelled.__getitem__, default=0)
    header: _Line = []
    places: dict[str, int] = {}
    for number, line in enumerate(lines, 1):
        if _is_header(line):
            header, places = line, _read_header(line)
            continue
        label = _field(line, label_place)
        fields = {upcard: _field(line, place) for upcard, place in places.items()}
        if header and _word(label) in _ROWS:
            _check_alignment(line, header, number)
            yield number, _ROWS[_word(label)], fields
        elif any(_word(text) in _CELLS for text in fields.values()):
            spans = [f"{rows[0]}-{rows[-1]}" for rows in (HARD_ROWS, SOFT_ROWS, PAIR_ROWS)]
            raise MalformedInput(
                _(
                    "Line {line} is labelled {text}, which is not a row. The rows are {rows}.",
                    line=number,
                    text=quoted(label),
                    rows=", ".join(spans),
                )
            )


def _is_header(line: _Line) -> bool:
    return len({_word(text) for text in line} & _COLUMNS.keys()) > len(UPCARDS) // 2


def _read_header(line: _Line) -> dict[str, int]:
    places: dict[str, int] = {}
    for place, text in enumerate(line):
        if upcard := _COLUMNS.get(_word(text)):
            if upcard in places:
                raise MalformedInput(_("There are two columns for {upcard}.", upcard=upcard))
            places[upcard] = place
    if missing := [upcard for upcard in UPCARDS if upcard not in places]:
        raise MalformedInput(_("These columns are missing: {upcards}.", upcards=", ".join(missing)))
    return places


def _check_alignment(line: _Line, header: _Line, number: int) -> None:
    """A cell inserted in a row would put each later move under the wrong upcard."""
    for place, text in enumerate(line):
        if _word(text) in _CELLS and not _word(_field(header, place)):
            raise MalformedInput(
                _("Line {line} has {text} under no upcard.", line=number, text=quoted(text))
            )


def _read_cell(text: str, row: str, upcard: str) -> Cell:
    if not _word(text):
        raise MalformedInput(
            _("The cell for {row} against {upcard} is empty.", row=row, upcard=upcard)
        )
    if _word(text) not in _CELLS:
        raise MalformedInput(
            _(
                "The cell for {row} against {upcard} holds {text}, "
                "which is not a move such as H, S, P, Dh, Ds, Rh, Rs or Rp.",
                row=row,
                upcard=upcard,
                text=quoted(text),
            )
        )
    return _CELLS[_word(text)]


def _field(line: _Line, place: int) -> str:
    return line[place] if place < len(line) else ""


def _word(text: str) -> str:
    return normalise(text).replace(" ", "")
