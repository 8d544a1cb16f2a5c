"""A blackjack simulation's results in characters."""

from rich.console import RenderableType
from rich.text import Text

from noripan import blackjack
from noripan.locale import _
from noripan.terminal.console.layout import grid


def draw_simulation(result: "blackjack.Simulation") -> RenderableType:
    table = grid("", "")
    table.add_row(_("Rounds"), f"{result.rounds:,}")
    mean = Text(f"{result.mean:+.5f} ± {result.stderr:.5f}", "bold")
    table.add_row(_("Mean ± standard error"), Text.assemble(mean, " ", _("opening bets a round")))
    table.add_row(_("Standard deviation"), f"{result.stddev:.4f}")
    rates = (result.win_rate, result.tie_rate, result.loss_rate)
    table.add_row(_("Won, tied, lost"), ", ".join(f"{rate:.2%}" for rate in rates))
    return table
