"""Everyone's chances through a game, and its turning points, in characters."""

from collections.abc import Mapping

from rich.cells import cell_len
from rich.console import Group, RenderableType
from rich.text import Text

from noripan.locale import _
from noripan.present.study.course import Course
from noripan.terminal.console.layout import cell, grid, heading, joined
from noripan.terminal.study.plots import columns

_COLOURS = ("yellow", "cyan", "red", "green", "magenta", "blue")
_LINES_IN_ALL, _MOST_LINES_EACH = 8, 4
_WIDEST_NAME, _FIGURE = 14, 6
_LETTERS = "ABCDE"


def draw_course(course: Course, width: int) -> RenderableType:
    labels = [_("Turn"), *(line.name for line in course.lines)]
    label = min(max(map(cell_len, labels)), _WIDEST_NAME) + 1
    count, last = max(width - label - _FIGURE, 10), len(course.rounds) - 1
    places = [round(column * last / (count - 1)) for column in range(count)]
    height = min(max(_LINES_IN_ALL // len(course.lines), 1), _MOST_LINES_EACH)
    lines = [heading(course.title, "0-100%", width)]
    for line, colour in zip(course.lines, _COLOURS, strict=False):
        *above, floor = columns([line.chances[place] for place in places], height)
        lines += [Text.assemble(" " * label, (each, colour)) for each in above]
        name = Text.assemble(cell(line.name, label - 1), " ")
        lines.append(Text.assemble(name, (floor, colour), cell(line.last, _FIGURE, "right")))

    def column_of(place: int) -> int:
        return next(column for column, shown in enumerate(places) if shown >= place)

    starts = {course.rounds.index(each): f"{each} " for each in course.rounds}
    ticks = _spread({text: column_of(place) for place, text in starts.items()}, count)
    lines.append(Text.assemble(cell(_("Turn"), label), ticks, style="dim"))
    points = dict(zip(_LETTERS, course.turning_points, strict=False))
    table = grid("", "", "", "", ("",))
    for letter, point in points.items():
        change = Text(point.change, "green" if point.is_gain else "red")
        table.add_row(Text(letter, "bold"), point.when, point.cause, point.what, change)
    if points:
        marks = _spread({letter: column_of(point.place) for letter, point in points.items()}, count)
        lines.append(Text.assemble(" " * label, (marks, "bold")))
    parts: list[RenderableType] = [joined(lines)]
    if points:
        parts += [Text(_("Turning points"), "bold"), table]
    if course.note:
        parts.append(Text(course.note, "dim"))
    return Group(*parts)


def _spread(marks: Mapping[str, int], width: int) -> str:
    """Each mark at its column, or just after the one before it."""
    line = ""
    for text, column in marks.items():
        line = line.ljust(column) + text
    return line[: width + _FIGURE].rstrip()
