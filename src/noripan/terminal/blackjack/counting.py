"""What a counter wins and risks, in characters."""

from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from noripan.locale import _
from noripan.present.blackjack.counting import EdgeBar, RiskScene
from noripan.terminal.layout import grid
from noripan.terminal.study.plots import bar

_PLOT_WIDTH = 36


def draw_risk(scene: RiskScene) -> RenderableType:
    figures = grid("", "")
    for figure in scene.figures:
        figures.add_row(figure.label, Text.assemble((figure.value, "bold"), "\n", figure.sentence))
    figures.columns[0].no_wrap = True
    return Group(scene.title, "", _edge_plot(scene.edges), "", scene.ramp_text, "", figures)


def _edge_plot(bars: Sequence[EdgeBar]) -> Table:
    """Losses run left of the axis, and wins right."""
    edges = [0.0, *(each.edge for each in bars)]
    span = max(edges) - min(edges) or 1
    room = round(-min(edges) / span * _PLOT_WIDTH)
    table = grid((_("Count"),), (_("Rounds"),), (_("Edge"),), "")
    for each in bars:
        loss = "█" * round(-each.edge / span * _PLOT_WIDTH)
        win = bar(max(each.edge, 0) / span, _PLOT_WIDTH)
        plot = Text.assemble((loss.rjust(room), "red"), "│", (win, "green"), no_wrap=True)
        table.add_row(each.counts, each.share_text, each.edge_text, plot)
    return table
