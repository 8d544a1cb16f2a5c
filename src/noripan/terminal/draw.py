"""Any scene of play, and the coach's hints, in characters."""

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from noripan.locale import _
from noripan.present.blackjack.scene import BlackjackScene
from noripan.present.hints import Hint
from noripan.present.scenes import Scene
from noripan.present.yacht.scene import YachtScene
from noripan.terminal.blackjack import draw as draw_blackjack
from noripan.terminal.layout import FULL_WIDTH, joined
from noripan.terminal.yacht import draw as draw_yacht


def table(scene: Scene, width: int) -> Text:
    width = min(width, FULL_WIDTH)
    if isinstance(scene, BlackjackScene):
        return joined(draw_blackjack.draw(scene, width))
    assert isinstance(scene, YachtScene)
    return joined(draw_yacht.draw(scene, width))


def position(scene: Scene, width: int) -> Text:
    width = min(width, FULL_WIDTH)
    if isinstance(scene, BlackjackScene):
        return joined(draw_blackjack.draw_position(scene, width))
    assert isinstance(scene, YachtScene)
    return joined(draw_yacht.draw_position(scene, width))


def hint(advice: Hint, *, played: str | None = None, one_line_each: bool = True) -> RenderableType:
    """Under a table on the screen, each move gets one line, so that the table stays in view."""
    grid = Table(box=None, padding=(0, 1, 0, 0), header_style="dim", pad_edge=False)
    grid.add_column(_("Move"), no_wrap=True)
    grid.add_column(advice.value_title, justify="right", no_wrap=True)
    grid.add_column(advice.loss_title, justify="right", no_wrap=True)
    grid.add_column(_("Why"), ratio=1, no_wrap=one_line_each)
    grid.expand = True
    for line in advice.lines:
        label = f"{line.label} *" if line.move == played else line.label
        grid.add_row(
            label, line.value, line.gives_up, line.why, style="" if line.gives_up else "bold green"
        )
    return Group(grid, *(Text(note, "cyan") for note in advice.notes))
