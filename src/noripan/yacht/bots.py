"""The computer players. NumPy and Numba load when one first has to think."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from noripan.core.errors import MalformedInput
from noripan.core.typed import quoted, suggestion
from noripan.locale import _
from noripan.yacht.engine.moves import Move
from noripan.yacht.positions import (
    GivenCard,
    GivenPosition,
    decision_in,
    read_opponents,
)
from noripan.yacht.rules import Rules

if TYPE_CHECKING:
    from noripan.yacht.exact.styles import Style

LEVELS = ("easy", "normal", "perfect")
"""The bots that mind only their own card, weakest first."""
CHAMPION = "champion"
BOTS = (*LEVELS, CHAMPION)


def bot_move(level: str, position: GivenPosition, against: Sequence[GivenCard] = ()) -> Move:
    """The bot's move, which is always the same in the same position.

    Only the champion looks at the opponents' cards. Without any, it plays as `perfect`.
    """
    position = decision_in(position)
    opponents = read_opponents(position.card, against)
    if level == CHAMPION and opponents:
        from noripan.yacht.winning.champion import champion_move

        return champion_move(position, opponents)
    return _style(level, position.rules).move(position)


def prepare_bot(level: str, rules: Rules) -> None:
    """Compile and solve now, so that the bot's moves do not wait."""
    _style(level, rules)
    if level == CHAMPION:
        from noripan.yacht.winning.champion import prepare_champion

        prepare_champion(rules)


def check_level(level: str) -> None:
    if level not in BOTS:
        problem = _("There is no bot named {name}.", name=quoted(level))
        raise MalformedInput(f"{problem} {suggestion(str(level), BOTS)}")


def _style(level: str, rules: Rules) -> "Style":
    check_level(level)
    from noripan.yacht.exact.styles import style_of

    return style_of(level, rules)
