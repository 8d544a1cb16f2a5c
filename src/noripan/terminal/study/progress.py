"""History and stats in characters."""

from collections.abc import Sequence

from rich.console import Console
from rich.table import Table
from rich.text import Text

from noripan.locale import _
from noripan.match.store.database import Store
from noripan.match.study.skills import Skills, skills_of_all
from noripan.match.study.stats import Stats, stats_of_all
from noripan.present.study.progress import (
    HistoryRow,
    SkillsScene,
    StatsScene,
    skills_scene,
    stats_scene,
)
from noripan.terminal.console.layout import FULL_WIDTH, Block, grid, heading
from noripan.terminal.console.pages import Section
from noripan.terminal.console.screen import Screen, progress
from noripan.terminal.study.plots import sparkline

_MARGIN = "   "


def history_table(rows: Sequence[HistoryRow]) -> Table:
    table = grid(("ID",), _("Started"), _("Game"), _("Result"), "")
    for row in rows:
        notes = row.marks if row.finished else [_("unfinished"), *row.marks]
        table.add_row(
            str(row.id),
            row.started,
            Text.assemble(row.title, (f" {row.rules}", "dim")),
            row.result,
            Text(", ".join(notes), "yellow"),
        )
    table.columns[1].no_wrap = True
    return table


def stats_in(store: Store) -> tuple[Sequence[Stats], Sequence[Skills]]:
    with progress(_("The coach is going over your games")) as advance:
        return stats_of_all(store, advance), skills_of_all(store)


def stats_sections(
    screen: Screen, players: Sequence[Stats], practised: Sequence[Skills]
) -> list[Section]:
    width = min(screen.width, FULL_WIDTH)
    return [
        *(_stats(screen.console, stats_scene(player), width) for player in players),
        *(_skills(screen.console, skills_scene(skills), width) for skills in practised),
    ]


def _title(console: Console, title: str, width: int) -> Block:
    """Never cut, since its end may be all that tells two rule sets apart."""
    first, *rest = Text(title).wrap(console, width - 2 * len(_MARGIN))
    return [
        heading(first.plain.rstrip(), "", width),
        *(Text(_MARGIN + each.plain, "bold") for each in rest),
    ]


def _stats(console: Console, stats: StatsScene, width: int) -> Section:
    table = grid("", "")
    for figure in stats.figures:
        table.add_row(figure.label, Text(figure.value, "bold"))
    if len(stats.trend) > 1:
        trend = Text.assemble((sparkline(stats.trend), "cyan"), " ", (_("lower is better"), "dim"))
        table.add_row(_("Its trend"), trend)
    for place, high in enumerate(stats.high_scores):
        line = Text.assemble((high.value, "bold green"), "  ", (high.label, "dim"))
        table.add_row("" if place else _("High scores"), line)
    for place, met in enumerate(stats.opponents):
        table.add_row("" if place else _("Against"), f"{met.label}: {met.value}")
    for place, topic in enumerate(stats.topics):
        table.add_row("" if place else _("Costing you most"), f"{topic.label}: {topic.value}")
    return [*_title(console, stats.title, width), table]


def _skills(console: Console, skills: SkillsScene, width: int) -> Section:
    table = grid("", (_("Answers"),), (_("Accuracy"),), "", (_("Seconds"),), "")
    for row in skills.rows:
        accuracy, seconds = (
            Text(sparkline(trend) if len(trend) > 1 else "", "cyan")
            for trend in (row.accuracy_trend, row.seconds_trend)
        )
        table.add_row(row.title, row.answers, row.accuracy, accuracy, row.speed, seconds)
    return [*_title(console, skills.title, width), table, Text(skills.note, "dim")]
