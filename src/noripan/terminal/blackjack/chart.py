"""A strategy chart in characters."""

from collections.abc import Sequence

from msgspec.structs import astuple
from rich.text import Text

from noripan.present.blackjack.chart import ChartCell, ChartScene, ChartSection
from noripan.present.blackjack.counting.indices import IndicesScene
from noripan.terminal.console.layout import Block, cell, flowed, grid, joined
from noripan.terminal.console.screen import Screen

_MOVE_STYLES = {
    "hit": "",
    "stand": "black on yellow",
    "double": "black on green",
    "split": "black on cyan",
    "surrender": "white on red",
}
_LABEL_WIDTH = 6


def print_chart(screen: Screen, chart: ChartScene) -> None:
    column = 1 + max(2, *(len(entry.code) for entry in chart.legend))
    hard, soft, pairs, *by_cards = (
        _section(each, chart.upcards, column) for each in chart.sections
    )
    legend = [[Text.assemble(_code(entry, column), " ", entry.meaning)] for entry in chart.legend]
    screen.print(
        Text(chart.title, "bold"),
        Text(chart.caption, "dim"),
        joined(flowed([hard, [*soft, *pairs], *by_cards], screen.width, 4)),
        "",
        joined(flowed(legend, screen.width, 3)),
    )
    if chart.indices:
        _print_indices(screen, chart.indices)


def _print_indices(screen: Screen, scene: IndicesScene) -> None:
    rank, hand, index, above, below, gain, share = scene.headings
    table = grid((rank,), hand, (index,), above, below, (gain,), (share,))
    for row in scene.rows:
        table.add_row(*map(str, astuple(row)))
    screen.print("", Text(scene.title, "bold"), Text(" ".join(scene.notes), "dim"), table)


def _section(section: ChartSection, upcards: Sequence[str], column: int) -> Block:
    head = "".join(f" {upcard}".ljust(column) for upcard in upcards)
    return [
        Text(section.title, "bold"),
        Text(" " * _LABEL_WIDTH + head, "bold"),
        *(
            Text.assemble(
                cell(f"{row.label} ", _LABEL_WIDTH, "right", "bold"),
                *(_code(entry, column) for entry in row.cells),
            )
            for row in section.rows
        ),
    ]


def _code(entry: ChartCell, column: int) -> Text:
    code = Text(entry.code, "bold underline" if entry.indices else "")
    return Text.assemble(" ", code, " " * (column - 1 - len(code)), style=_MOVE_STYLES[entry.move])
