"""The strategy chart as a scene, and as a page to print."""

from collections.abc import Iterable, Iterator
from html import escape

from msgspec import Struct
from msgspec.structs import astuple, replace

from noripan import blackjack
from noripan.blackjack.chart import HARD_ROWS, PAIR_ROWS, SOFT_ROWS, UPCARDS, Cell, Chart, code_of
from noripan.blackjack.chart.grid import LONG_ROWS
from noripan.blackjack.counting import IndexChart
from noripan.blackjack.notation import title
from noripan.locale import _, current_language
from noripan.present import words
from noripan.present.blackjack.counting.indices import IndicesScene, indices_scene
from noripan.present.blackjack.counting.labels import cell_label, signed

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
small { display: block; font-size: .75em; font-weight: bold }
.indices { break-inside: auto } .indices :is(td, th) { padding: .15em .6em }
@media print { body { margin: 0; font-size: 11px } }
"""


class ChartCell(Struct, frozen=True):
    code: str
    move: str
    meaning: str
    indices: list[str] = []
    """The counts at which the cell changes."""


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
    indices: IndicesScene | None = None


def chart_scene(
    rules: blackjack.Rules, chart: Chart, preset: str | None = None, top: int | None = None
) -> ChartScene:
    """`top` keeps only that many of a chart's indices."""
    indices = chart.indices[:top] if isinstance(chart, IndexChart) else ()

    def marked(row: str, upcard: str) -> ChartCell:
        counts = [
            signed(each.index) for each in indices if (each.hand, each.upcard) == (row, upcard)
        ]
        return replace(_cell(chart.cells[row, upcard]), indices=counts)

    def section(heading: str, rows: tuple[str, ...]) -> ChartSection:
        return ChartSection(
            heading,
            [ChartRow(_label(row), [marked(row, up) for up in UPCARDS]) for row in rows],
        )

    sections = [section(_("Hard totals"), HARD_ROWS), section(_("Soft totals"), SOFT_ROWS)]
    sections.append(section(_("Pairs"), PAIR_ROWS))
    for heading, totals in (
        (_("Hard totals, by number of cards"), HARD_ROWS),
        (_("Soft totals, by number of cards"), SOFT_ROWS),
    ):
        if rows := tuple(
            row for row in chart.rows if row in LONG_ROWS and LONG_ROWS[row][0] in totals
        ):
            sections.append(section(heading, rows))
    used = {
        cell.code: replace(cell, indices=[])
        for each in sections
        for row in each.rows
        for cell in row.cells
    }
    return ChartScene(
        title=_("Basic strategy · {rules}", rules=words.rules_name(rules, preset, in_full=True)),
        caption=" ".join(_caption(rules, chart)),
        upcards=list(UPCARDS),
        sections=sections,
        legend=sorted(used.values(), key=lambda cell: (len(cell.code), cell.code)),
        indices=indices_scene(rules, chart, top) if isinstance(chart, IndexChart) else None,
    )


def _caption(rules: blackjack.Rules, chart: Chart) -> Iterator[str]:
    yield _("Find your hand on the left and the dealer's upcard at the top.")
    if rules.surrender.startswith("early") and rules.dealer_peeks:
        yield _("Against a 10 or an ace, R is for the offer that comes before the peek.")
    if LONG_ROWS.keys() & chart.rows:
        yield _("A row such as 12/4+ replaces that total's row once you hold 4 cards or more.")
    if not isinstance(chart, IndexChart) and (notes := "; ".join(_footnotes(rules))):
        yield _("The number of cards changes these: {notes}.", notes=notes)


def _footnotes(rules: blackjack.Rules) -> Iterator[str]:
    from noripan.blackjack.exact.basic_strategy import footnotes  # it loads NumPy

    for note in footnotes(rules):
        hand, move = cell_label(note.row, note.upcard), title(note.move)
        if note.most is None:
            yield _("{hand} with {cards}+ cards, {move}", hand=hand, cards=note.fewest, move=move)
        else:
            cards = note.fewest if note.most == note.fewest else f"{note.fewest}-{note.most}"
            yield _("{hand} with {cards} cards, {move}", hand=hand, cards=cards, move=move)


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
        f"<main>\n{tables}\n<ul>{legend}</ul>\n</main>\n"
        f"{_html_indices(chart.indices) if chart.indices else ''}</html>\n"
    )


def _html_indices(scene: IndicesScene) -> str:
    def line(tag: str, fields: Iterable[object]) -> str:
        return f"<tr>{''.join(f'<{tag}>{escape(str(field))}</{tag}>' for field in fields)}</tr>\n"

    rows = line("th", scene.headings) + "".join(line("td", astuple(row)) for row in scene.rows)
    return (
        f"<h2>{escape(scene.title)}</h2>\n<p>{escape(' '.join(scene.notes))}</p>\n"
        f'<table class="indices">\n{rows}</table>\n'
    )


def _html_cell(cell: ChartCell) -> str:
    indices = "".join(f"<small>{index}</small>" for index in cell.indices)
    return f'<td class="{cell.move}">{cell.code}{indices}</td>'


def _html_row(row: ChartRow) -> str:
    cells = "".join(map(_html_cell, row.cells))
    return f'<tr><th scope="row">{row.label}</th>{cells}</tr>'


def _label(row: str) -> str:
    if row in LONG_ROWS:
        return f"{row[1:]}+"
    return f"{row[1:]},{row[1:]}" if row in PAIR_ROWS else row[1:]


def _cell(cell: Cell) -> ChartCell:
    meaning = title(cell[-1])
    for action in reversed(cell[:-1]):
        meaning = _("{move} if allowed, else {other}", move=title(action), other=meaning)
    return ChartCell(code_of(cell), cell[0], meaning)
