"""History and stats in characters."""

from collections.abc import Sequence

from rich.table import Table
from rich.text import Text

from noripan.locale import _
from noripan.present.progress import HistoryRow, SkillsScene, StatsScene
from noripan.terminal.layout import FULL_WIDTH, grid, heading
from noripan.terminal.screen import Screen
from noripan.terminal.study.plots import sparkline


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


def print_stats(screen: Screen, stats: StatsScene) -> None:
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
    screen.print(heading(stats.title, "", min(screen.width, FULL_WIDTH)), table, "")


def print_skills(screen: Screen, skills: SkillsScene) -> None:
    table = grid("", (_("Answers"),), (_("Accuracy"),), "", (_("Seconds"),), "")
    for row in skills.rows:
        accuracy, seconds = (
            Text(sparkline(trend) if len(trend) > 1 else "", "cyan")
            for trend in (row.accuracy_trend, row.seconds_trend)
        )
        table.add_row(row.title, row.answers, row.accuracy, accuracy, row.speed, seconds)
    title = heading(skills.title, "", min(screen.width, FULL_WIDTH))
    screen.print(title, table, Text(skills.note, "dim"), "")
