"""What a counter wins and risks, in characters."""

from collections.abc import Iterator, Sequence

from rich.console import Console, ConsoleOptions, Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from noripan.locale import _
from noripan.present.blackjack.counting.risk import EdgeBar, RiskScene
from noripan.terminal.console.layout import grid
from noripan.terminal.study.plots import bar

_WIDEST_PLOT = 40
_BESIDE_THE_PLOT = 32


def draw_risk(scene: RiskScene) -> RenderableType:
    parts: list[RenderableType] = [Text(scene.title), "", _EdgePlot(scene.edges)]
    parts += ["", Text(scene.ramp_text), ""]
    for figure in scene.figures:
        parts.append(Text.assemble(f"{figure.label}: ", (figure.value, "bold")))
        parts.append(Padding(Text(figure.sentence, "dim"), (0, 0, 0, 2), expand=False))
    if scene.warning:
        parts.append(Text(scene.warning, "yellow"))
    return Group(*parts)


class _EdgePlot:
    """Losses run left of the axis and wins right, as far as the screen allows."""

    def __init__(self, bars: Sequence[EdgeBar]) -> None:
        self._bars = bars

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Table]:
        width = min(max(options.max_width - _BESIDE_THE_PLOT, 1), _WIDEST_PLOT)
        edges = [0.0, *(each.edge for each in self._bars)]
        span = max(edges) - min(edges) or 1
        room = round(-min(edges) / span * width)
        table = grid((_("Count"),), (_("How often"),), (_("Edge"),), "")
        for each in self._bars:
            loss = "█" * round(-each.edge / span * width)
            win = bar(max(each.edge, 0) / span, width)
            plot = Text.assemble((loss.rjust(room), "red"), "│", (win, "green"), no_wrap=True)
            table.add_row(each.counts, each.share_text, each.edge_text, plot)
        yield table
