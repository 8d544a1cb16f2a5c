"""A strategy chart in characters."""

from collections.abc import Sequence

from rich.text import Text

from noripan.present.blackjack.chart import ChartCell, ChartScene, ChartSection
from noripan.terminal.layout import Block, cell, flowed, joined
from noripan.terminal.screen import Screen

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
    hard, *others = (_section(section, chart.upcards, column) for section in chart.sections)
    legend = [[Text.assemble(_code(entry, column), " ", entry.meaning)] for entry in chart.legend]
    screen.print(
        Text(chart.title, "bold"),
        Text(chart.caption, "dim"),
        joined(flowed([hard, [line for block in others for line in block]], screen.width, 4)),
        "",
        joined(flowed(legend, screen.width, 3)),
    )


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
    return Text(f" {entry.code}".ljust(column), _MOVE_STYLES[entry.move])
