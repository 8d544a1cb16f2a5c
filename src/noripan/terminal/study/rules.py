"""Rule sets and strategy charts in characters."""

from collections.abc import Sequence

from rich.text import Text

from noripan.locale import _
from noripan.present.blackjack.chart import ChartCell, ChartScene, ChartSection
from noripan.present.rules import Preset, RulesScene
from noripan.terminal.layout import Block, cell, flowed, grid, joined
from noripan.terminal.screen import Screen

_MOVE_STYLES = {
    "hit": "",
    "stand": "black on yellow",
    "double": "black on green",
    "split": "black on cyan",
    "surrender": "white on red",
}
_LABEL_WIDTH = 6


def print_presets(screen: Screen, game: str, presets: Sequence[Preset]) -> None:
    table = grid("", "")
    for preset in presets:
        table.add_row(Text(preset.name, "bold"), preset.summary)
    screen.print(table, "")
    screen.say(_("In full: noripan rules {game} --rules NAME", game=game))
    screen.say(_("To play: noripan play {game} --rules NAME --set key=value", game=game))


def print_rules(screen: Screen, rules: RulesScene) -> None:
    points = grid("", "")
    for number, point in enumerate(rules.points, start=1):
        points.add_row(f"{number}.", point)
    screen.print(Text(rules.title, "bold"), points)
    if rules.boxes:
        boxes = grid("", _("Box"), _("Needs"), _("Pays"))
        for box in rules.boxes:
            boxes.add_row(Text(box.code, "cyan"), box.title, box.pattern, box.pays)
        screen.print("", boxes)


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
