"""Names and numbers that many scenes share."""

from collections.abc import Sequence
from datetime import datetime
from fractions import Fraction
from functools import lru_cache

from noripan import blackjack, yacht
from noripan.core.rules.options import spell
from noripan.locale import N_, _
from noripan.match.kinds import kind_of
from noripan.match.kinds.judge import AnyRules
from noripan.match.setup import Mark, Seat

_GAMES = {"blackjack": N_("Blackjack"), "yacht": N_("Yacht dice")}
_BOTS = {"easy": N_("Easy bot"), "normal": N_("Normal bot"), "perfect": N_("Perfect bot")}
_MARKS = {
    Mark.HINTS: N_("hints"),
    Mark.DEAL: N_("set deal"),
    Mark.SEED: N_("seed"),
    Mark.REAL_DICE: N_("real dice"),
}
_CHANGES_NAMED = 2


def game_title(game: str) -> str:
    return _(_GAMES[game])


def bot_title(level: str) -> str:
    return _(_BOTS[level])


def player_name(name: str) -> str:
    return name or _("You")


def seat_names(seats: Sequence[Seat]) -> list[str]:
    names = []
    for place, seat in enumerate(seats):
        if seat.bot is None:
            names.append(player_name(seat.name))
        elif seat.name:
            names.append(_("{name} (bot)", name=seat.name))
        else:
            number = f" {seats[: place + 1].count(seat)}" if seats.count(seat) > 1 else ""
            names.append(bot_title(seat.bot) + number)
    return names


def mark_names(marks: Mark) -> list[str]:
    return [_(_MARKS[mark]) for mark in marks]


@lru_cache(maxsize=256)
def rules_label(rules: AnyRules, *, in_full: bool = False) -> str:
    """The nearest preset and the changes to it, as one would type them."""
    preset, changes = kind_of(rules).rulebook.nearest_preset(rules.settings())
    if len(changes) > _CHANGES_NAMED and not in_full:
        return f"{preset} +{len(changes)}"
    return " ".join([preset, *(f"{key}={spell(value)}" for key, value in changes.items())])


def faces(dice: Sequence[int]) -> str:
    return " ".join(map(str, dice))


def move_label(move: yacht.Move | blackjack.Action) -> str:
    if isinstance(move, blackjack.Action):
        return blackjack.notation.title(move)
    if isinstance(move, yacht.Score):
        return _("Score {box}", box=yacht.notation.title(move.box))
    return _("Keep {dice}", dice=faces(move.dice)) if move.dice else _("Roll all five")


def chips(amount: Fraction | int, *, signed: bool = False) -> str:
    """Exactly: 1,007.5, or 1,003 1/3 where no short decimal will do."""
    sign = "-" if amount < 0 else "+" if signed and amount > 0 else ""
    whole, part = divmod(abs(Fraction(amount)), 1)
    if (part * 1000).denominator == 1:
        return f"{sign}{whole:,}.{int(part * 1000):03}".rstrip("0").rstrip(".")
    return f"{sign}{whole:,} {part}" if whole else f"{sign}{part}"


def percent(chance: float) -> str:
    """Never 0% or 100% for what is only nearly so."""
    if 1e-6 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - 1e-6 else f"{chance:.0%}"


def amount(rules: AnyRules, value: float, *, signed: bool = False) -> str:
    """Yacht points, or blackjack opening bets, to the precision that decisions turn on."""
    return f"{value:{'+' if signed else ''}z.{2 if isinstance(rules, yacht.Rules) else 3}f}"


def moment(timestamp: float) -> str:
    return datetime.fromtimestamp(timestamp).strftime("%Y-%m-%d %H:%M")
