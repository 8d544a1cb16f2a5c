"""Cutting what is too long for the screen into pages."""

from collections.abc import Iterable, Sequence

from rich.console import Console, Group, RenderableType
from rich.segment import Segment, SegmentLines

Section = Sequence[RenderableType]
"""What belongs on one page. If it is too long for that, its first line heads each further page."""


def paginate(console: Console, sections: Iterable[Section], height: int) -> list[RenderableType]:
    height = max(height, 2)
    pages: list[list[list[Segment]]] = []
    for section in sections:
        head, *body = console.render_lines(Group(*section), pad=False)
        if pages and len(pages[-1]) + len([[], head, *body]) <= height:
            pages[-1] += [[], head, *body]
        else:
            starts = range(0, max(len(body), 1), height - 1)
            pages += [[head, *body[start : start + height - 1]] for start in starts]
    return [SegmentLines(page, new_lines=True) for page in pages]
