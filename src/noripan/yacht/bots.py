"""The computer players. NumPy and Numba load when one first has to think."""

from noripan.core.errors import MalformedInput
from noripan.core.typed import quoted, suggestion
from noripan.locale import _
from noripan.yacht.game import Position
from noripan.yacht.moves import Move
from noripan.yacht.positions import check_position

LEVELS = ("easy", "normal", "perfect")


def bot_move(level: str, position: Position) -> Move:
    """The bot's move, which is always the same in the same position."""
    from noripan.yacht.styles import style_of

    check_level(level)
    check_position(position)
    return style_of(level, position.rules).move(position)


def check_level(level: str) -> None:
    if level not in LEVELS:
        problem = _("There is no bot called {name}.", name=quoted(level))
        raise MalformedInput(f"{problem} {suggestion(str(level), LEVELS)}")
