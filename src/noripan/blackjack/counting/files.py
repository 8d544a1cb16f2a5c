"""The indices in a chart's CSV file: a line that names the system, then a line for each."""

import re
from collections.abc import Iterator

from noripan.blackjack.chart import PAIR_ROWS, Chart
from noripan.blackjack.chart.spellings import plain, read_cell, read_rows, read_upcard
from noripan.blackjack.counting.indices import INSURANCE, Index, IndexChart
from noripan.blackjack.counting.systems import load_system, read_whole_numbers
from noripan.blackjack.engine.cards import ACE
from noripan.blackjack.engine.moves import INSURANCE_ACTIONS, Action
from noripan.core.errors import MalformedInput
from noripan.core.typed import quoted, squash
from noripan.locale import _

_SYSTEM = "count"
_HEADER = ["hand", "upcard", "index", "at or above", "below", "gain"]
_NEEDED = [squash(name) for name in _HEADER[:-1]]

Line = list[str]


def index_lines(chart: Chart) -> Iterator[Line]:
    if isinstance(chart, IndexChart):
        yield from ([], [_SYSTEM, *chart.system.name.split(",")], _HEADER)
        for each in chart.indices:
            moves = each.at_or_above, each.below
            yield [each.hand, each.upcard, str(each.index), *moves, f"{each.gain:.9f}"]


def start_of_indices(lines: list[Line]) -> int:
    """Where the grid ends. Without a header of indices, that is the end of the file."""
    header = next((place for place, line in enumerate(lines) if _is_header(line)), None)
    if header is None:
        return len(lines)
    return next((place for place in range(header) if _names_system(lines[place])), header)


def with_indices(chart: Chart, lines: list[Line], start: int, causes: list[str]) -> Chart:
    """The chart with the indices from `start` on. What is wrong with them joins `causes`."""
    if start == len(lines):
        return chart
    system, header = None, list[str]()
    indices: dict[tuple[str, str, Action], Index] = {}
    for number, line in enumerate(lines[start:], start + 1):
        try:
            if _names_system(line):
                system = load_system(" ".join(_filled(line)[1:]))
            elif _is_header(line):
                header = _read_header(line)
            elif not _is_note(fields := dict(zip(header, line, strict=False))):
                for index in _read_indices(fields, chart):
                    key = index.hand, index.upcard, index.question
                    if indices.setdefault(key, index) is not index:
                        raise MalformedInput(_("An earlier index decides the same thing."))
        except MalformedInput as error:
            causes.append(_("Line {line}: {cause}", line=number, cause=str(error)))
    if not any(map(_names_system, lines[start:])):
        causes.append(_("Name the system above the indices, in a line such as: count,hi-lo"))
    return chart if system is None else IndexChart.of(chart, system, indices.values())


def _read_indices(fields: dict[str, str], chart: Chart) -> Iterator[Index]:
    """One for each row that the line's label covers."""
    hand, upcard_text, index_text, *move_texts = (fields.get(name, "") for name in _NEEDED)
    if len(numbers := read_whole_numbers(index_text)) != 1:
        raise MalformedInput(_("{text} is not a whole number.", text=quoted(index_text)))
    gain_text = fields.get("gain", "").strip().replace(",", ".")
    gain = float(gain_text) if re.fullmatch(r"\d*\.?\d+([eE]-\d\d?)?", gain_text) else 0.0
    if plain(hand) == INSURANCE:
        if [plain(text) for text in move_texts] not in (["", ""], list(INSURANCE_ACTIONS)):
            raise MalformedInput(_("The moves for insurance are insure, then decline."))
        yield Index(INSURANCE, ACE, numbers[0], Action.INSURE, Action.DECLINE, gain)
        return
    if not (rows := [row for row in read_rows(hand) or () if row in chart.rows]):
        raise MalformedInput(_("{text} is not a hand such as H16, S18 or P10.", text=quoted(hand)))
    if not (upcard := read_upcard(upcard_text)):
        raise MalformedInput(_("{text} is not an upcard.", text=quoted(upcard_text)))
    for row in rows:
        above, below = (_read_move(text, row) for text in move_texts)
        if above is below:
            raise MalformedInput(_("The two moves are the same."))
        yield Index(row, upcard, numbers[0], above, below, gain)


def _read_move(text: str, row: str) -> Action:
    cell = read_cell(text, row)
    if not cell or (cell[0] is Action.SPLIT and row not in PAIR_ROWS):
        raise MalformedInput(_("{text} is not a move for {row}.", text=quoted(text), row=row))
    return cell[0]


def _read_header(line: Line) -> Line:
    """As in the grid, the hands' column may have any name."""
    header = list(map(squash, line))
    if "hand" not in header:
        header[header.index("upcard") - 1] = "hand"
    if missing := [name for name in _HEADER[:-1] if squash(name) not in header]:
        raise MalformedInput(_("These columns are missing: {upcards}.", upcards=", ".join(missing)))
    return header


def _is_note(fields: dict[str, str]) -> bool:
    """A line with neither a hand nor a count, where they belong."""
    hand = fields.get("hand", "")
    has_hand = plain(hand) == INSURANCE or read_rows(hand) is not None
    return not has_hand and not re.fullmatch(r"[-+]?\d+", plain(fields.get("index", "")))


def _is_header(line: Line) -> bool:
    return {"index", "upcard"} <= set(map(squash, line))


def _names_system(line: Line) -> bool:
    return [plain(text) for text in _filled(line)[:1]] == [_SYSTEM]


def _filled(line: Line) -> Line:
    return [text for text in line if plain(text)]
