"""Blocks of lines, measured in terminal cells so that Hangul lines up."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import Literal

from rich.table import Table
from rich.text import Text

from noripan.present.scenes import Result, Tone

Block = list[Text]

TONES: dict[Tone, str] = {"win": "bold green", "loss": "bold red", "tie": "bold yellow"}
FULL_WIDTH = 80


def cell(text: str, width: int, align: Literal["left", "right"] = "left", style: str = "") -> Text:
    """Text padded, or cut short, to exactly `width` cells."""
    content = Text.assemble((text, style))
    content.truncate(width)
    content.align(align, width)
    return content


def width_of(block: Block) -> int:
    return max((line.cell_len for line in block), default=0)


def beside(blocks: Sequence[Block], gap: int = 1) -> Block:
    widths = [width_of(block) for block in blocks]
    return [
        Text(" " * gap).join(
            Text.assemble(part, " " * (width - part.cell_len))
            for part, width in zip(parts, widths, strict=True)
        )
        for parts in zip_longest(*blocks, fillvalue=Text())
    ]


def flowed(blocks: Iterable[Block], width: int, gap: int) -> Block:
    """The blocks side by side, going on below where they would pass `width`."""
    rows: list[list[Block]] = []
    room = 0
    for block in blocks:
        if not rows or width_of(block) > room:
            rows.append([])
            room = width
        rows[-1].append(block)
        room -= width_of(block) + gap
    return [line for row in rows for line in beside(row, gap)]


def heading(left: str, right: str, width: int) -> Text:
    tail = Text(f" {right} ━━" if right else "", "dim")
    title = Text.assemble(("━━ ", "dim"), (left, "bold"), " ")
    title.truncate(max(width - tail.cell_len, 0), overflow="ellipsis")
    return Text.assemble(title, ("━" * (width - title.cell_len - tail.cell_len), "dim"), tail)


def result_line(result: Result) -> Text:
    return Text(result.text, TONES[result.tone])


def joined(block: Block) -> Text:
    return Text("\n").join(block)


def grid(*columns: str | tuple[str]) -> Table:
    """A table without lines. A heading in a tuple is that of a column of numbers."""
    table = Table(box=None, padding=(0, 1), pad_edge=False, header_style="dim")
    table.show_header = any(column not in ("", ("",)) for column in columns)
    for column in columns:
        if isinstance(column, tuple):
            table.add_column(column[0], justify="right", no_wrap=True)
        else:
            table.add_column(column, overflow="fold")
    return table
