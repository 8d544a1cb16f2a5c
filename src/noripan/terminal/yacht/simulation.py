"""A Yacht simulation's results in characters."""

import math
from collections import Counter

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from noripan import yacht
from noripan.locale import _
from noripan.present.yacht.figures import PERCENTILES
from noripan.terminal.console.layout import grid
from noripan.terminal.study.plots import bar
from noripan.yacht.notation import title

_BARS, _BAR_WIDTH = 16, 40
_TAIL_PERCENT = 0.5


def draw_simulation(result: "yacht.Simulation", rules: yacht.Rules) -> RenderableType:
    table = grid("", "")
    table.add_row(_("Games"), f"{result.games:,}")
    if isinstance(result, yacht.Duel):
        rate = f"{result.win_rate:.2%} ± {result.win_rate_stderr:.2%}"
        table.add_row(_("Win rate ± standard error"), Text(rate, "bold"))
    table.add_row(
        _("Mean ± standard error"), Text(f"{result.mean:.2f} ± {result.stderr:.2f}", "bold")
    )
    table.add_row(_("Standard deviation"), f"{result.stddev:.2f}")
    if result.bonus_rate:
        table.add_row(_("Bonus earned"), f"{result.bonus_rate:.1%}")
    percentiles = grid(_("Percentile"), *((str(percent),) for percent in PERCENTILES))
    percentiles.add_row(_("Score"), *(str(result.percentile(each)) for each in PERCENTILES))
    boxes = grid(_("Box"), (_("Average"),), (_("Zeroed"),))
    for box, record in result.boxes.items():
        boxes.add_row(title(box, rules), f"{record.average:.2f}", f"{record.zeroed:.1%}")
    return Group(table, "", percentiles, "", _histogram(result), "", boxes)


def _histogram(result: "yacht.Simulation") -> Table:
    """The first and last bars take in the thin tails beyond them."""
    low, high = result.percentile(_TAIL_PERCENT), result.percentile(100 - _TAIL_PERCENT)
    step = 5 * math.ceil((high - low + 1) / _BARS / 5)
    first, last = low // step, high // step
    games: Counter[int] = Counter()
    for score, count in result.histogram.items():
        games[min(max(score // step, first), last)] += count
    table = grid((_("Score"),), (_("Games"),), "")
    for place in range(first, last + 1):
        start = min(result.histogram) if place == first else place * step
        end = max(result.histogram) if place == last else (place + 1) * step - 1
        table.add_row(
            f"{start}-{end}",
            f"{games[place] / result.games:.1%}",
            Text(bar(games[place] / max(games.values()), _BAR_WIDTH), "cyan"),
        )
    return table
