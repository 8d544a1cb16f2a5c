"""The strategy chart as a scene, and as a page to print."""

from html import escape

from msgspec import Struct

from noripan import blackjack
from noripan.blackjack.chart import HARD_ROWS, PAIR_ROWS, SOFT_ROWS, UPCARDS, Cell, Chart, code_of
from noripan.blackjack.notation import title
from noripan.locale import _, current_language
from noripan.present import words

_STYLE = """
body { font: 14px system-ui, sans-serif; margin: 2em auto; max-width: 60em; color: #111 }
h1 { font-size: 1.4em }
main { display: flex; flex-wrap: wrap; gap: 1.5em; align-items: start }
table { border-collapse: collapse; break-inside: avoid; print-color-adjust: exact }
caption { font-weight: bold; text-align: left; padding-bottom: .3em }
td, th { border: 1px solid #888; min-width: 1.7em; padding: .15em; text-align: center }
ul { list-style: none; padding: 0; line-height: 2 }
b { display: inline-block; min-width: 2.2em; text-align: center; print-color-adjust: exact }
.stand { background: #ffe28a } .double { background: #a8e0a8 } .hit { background: #f4f4f4 }
.split { background: #a9d3f5 } .surrender { background: #f3b1b1 }
@media print { body { margin: 0; font-size: 11px } }
"""


class ChartCell(Struct, frozen=True):
    code: str
    move: str
    meaning: str


class ChartRow(Struct, frozen=True):
    label: str
    cells: list[ChartCell]


class ChartSection(Struct, frozen=True):
    title: str
    rows: list[ChartRow]


class ChartScene(Struct, frozen=True):
    title: str
    caption: str
    upcards: list[str]
    sections: list[ChartSection]
    legend: list[ChartCell]


def chart_scene(rules: blackjack.Rules, chart: Chart, preset: str | None = None) -> ChartScene:
    def section(heading: str, rows: tuple[str, ...]) -> ChartSection:
        return ChartSection(
            heading,
            [
                ChartRow(_label(row), [_cell(chart.cells[row, up]) for up in UPCARDS])
                for row in rows
            ],
        )

    sections = [section(_("Hard totals"), HARD_ROWS), section(_("Soft totals"), SOFT_ROWS)]
    sections.append(section(_("Pairs"), PAIR_ROWS))
    used = {cell.code: cell for each in sections for row in each.rows for cell in row.cells}
    return ChartScene(
        title=_("Basic strategy · {rules}", rules=words.rules_name(rules, preset, in_full=True)),
        caption=_("Find your hand on the left and the dealer's upcard at the top."),
        upcards=list(UPCARDS),
        sections=sections,
        legend=sorted(used.values(), key=lambda cell: (len(cell.code), cell.code)),
    )


def chart_page(chart: ChartScene) -> str:
    """A whole HTML document that needs no other file."""
    head = "<tr><td></td>" + "".join(f'<th scope="col">{up}</th>' for up in chart.upcards) + "</tr>"
    tables = "\n".join(
        f"<table><caption>{escape(section.title)}</caption>\n{head}\n"
        + "\n".join(map(_html_row, section.rows))
        + "</table>"
        for section in chart.sections
    )
    legend = "".join(
        f'<li><b class="{cell.move}">{cell.code}</b> {escape(cell.meaning)}'
        for cell in chart.legend
    )
    return (
        f'<!doctype html>\n<html lang="{current_language()}">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width">\n'
        f"<title>{escape(chart.title)}</title>\n<style>{_STYLE}</style>\n"
        f"<h1>{escape(chart.title)}</h1>\n<p>{escape(chart.caption)}</p>\n"
        f"<main>\n{tables}\n<ul>{legend}</ul>\n</main>\n</html>\n"
    )


def _html_row(row: ChartRow) -> str:
    cells = "".join(f'<td class="{cell.move}">{cell.code}</td>' for cell in row.cells)
    return f'<tr><th scope="row">{row.label}</th>{cells}</tr>'


def _label(row: str) -> str:
    return f"{row[1:]},{row[1:]}" if row in PAIR_ROWS else row[1:]


def _cell(cell: Cell) -> ChartCell:
    meaning = title(cell[-1])
    for action in reversed(cell[:-1]):
        meaning = _("{move} if allowed, else {other}", move=title(action), other=meaning)
    return ChartCell(code_of(cell), cell[0], meaning)
