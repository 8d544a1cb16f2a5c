"""The computer players. NumPy and Numba load when one first has to think."""

from typing import TYPE_CHECKING

from noripan.core.errors import MalformedInput
from noripan.core.typed import quoted, suggestion
from noripan.locale import _
from noripan.yacht.engine.game import Position
from noripan.yacht.engine.moves import Move
from noripan.yacht.positions import check_position
from noripan.yacht.rules import Rules

if TYPE_CHECKING:
    from noripan.yacht.exact.styles import Style

LEVELS = ("easy", "normal", "perfect")


def bot_move(level: str, position: Position) -> Move:
    """The bot's move, which is always the same in the same position."""
    check_position(position)
    return _style(level, position.rules).move(position)


def prepare_bot(level: str, rules: Rules) -> None:
    """Compile and solve now, so that the bot's moves do not wait."""
    _style(level, rules)


def check_level(level: str) -> None:
    if level not in LEVELS:
        problem = _("There is no bot named {name}.", name=quoted(level))
        raise MalformedInput(f"{problem} {suggestion(str(level), LEVELS)}")


def _style(level: str, rules: Rules) -> "Style":
    check_level(level)
    from noripan.yacht.exact.styles import style_of

    return style_of(level, rules)
