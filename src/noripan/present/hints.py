"""The coach's words: what each move is worth, and why."""

from collections.abc import Sequence

from msgspec import Struct, field

from noripan.core.game import Advice
from noripan.locale import N_, _
from noripan.match.kinds.judge import Grade, MoveT

FEW = 4

_GRADES = {
    Grade.BEST: N_("best"),
    Grade.FINE: N_("fine"),
    Grade.INACCURACY: N_("inaccuracy"),
    Grade.MISTAKE: N_("mistake"),
    Grade.BLUNDER: N_("blunder"),
}


class HintLine(Struct, frozen=True):
    move: str
    label: str
    value: str
    gives_up: str
    """Beside the best move. Empty for that move and its equals."""
    why: str
    """Short phrases, with ", " or " · " between them."""
    aside: str = ""
    """A second figure, which does not decide the order."""


class Hint(Struct, frozen=True):
    """Best first."""

    lines: list[HintLine]
    value_title: str
    notes: list[str]
    loss_title: str = field(default_factory=lambda: _("Loss"))
    aside_title: str = ""
    lead: list[str] = []
    """Plain sentences that go above the figures, the most telling first."""


def losses(advice: Sequence[Advice[MoveT]], equal_within: float) -> dict[MoveT, float]:
    """What each move gives up beside the first, for those that give up more than rounding."""
    gaps = {each.move: advice[0].value - each.value for each in advice}
    return {move: gap for move, gap in gaps.items() if gap >= equal_within}


def grade_title(grade: Grade) -> str:
    return _(_GRADES[grade])
