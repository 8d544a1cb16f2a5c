"""Names and numbers that many scenes share."""

from collections.abc import Sequence
from datetime import datetime
from fractions import Fraction
from functools import lru_cache

from noripan.core.rules.options import Setting, as_typed
from noripan.core.rules.rulebook import Settings
from noripan.locale import N_, _
from noripan.match.kinds import KINDS, kind_of
from noripan.match.kinds.judge import AnyRules
from noripan.match.setup import Mark, Seat

_MARKS = {
    Mark.HINTS: N_("hints"),
    Mark.DEAL: N_("set deal"),
    Mark.SEED: N_("seed"),
    Mark.REAL_DICE: N_("real dice"),
}
_CHANGES_NAMED = 2


def game_title(game: str) -> str:
    return _(KINDS[game].title)


def bot_titles(game: str | None = None) -> dict[str, str]:
    """For every level of one game, or of them all."""
    bots = (kind.bots for kind in KINDS.values() if kind.bots and game in (None, kind.name))
    return {level: _(title) for each in bots for level, title in each.levels.items()}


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
            alike = [at for at, other in enumerate(seats) if other.is_same_player(seat)]
            number = f" {alike.index(place) + 1}" if len(alike) > 1 else ""
            names.append(bot_titles()[seat.bot] + number)
    return names


def mark_names(marks: Mark) -> list[str]:
    return [_(_MARKS[mark]) for mark in marks]


def rules_name(rules: AnyRules, preset: str | None = None, *, in_full: bool = False) -> str:
    """The preset that was chosen, or else the nearest, and the changes to it in words."""
    preset, changes = preset_and_changes(rules, preset)
    title = _(kind_of(rules).rulebook.presets[preset].title)
    named = [change_name(rules, key, value) for key, value in changes.items()]
    if len(named) > _CHANGES_NAMED + 1 and not in_full:
        named[_CHANGES_NAMED:] = [_("{count} more", count=len(named) - _CHANGES_NAMED)]
    return f"{title} ({', '.join(named)})" if named else title


def change_name(rules: AnyRules, key: str, value: Setting) -> str:
    option = kind_of(rules).rulebook.options[key]
    return f"{_(option.title)}: {option.show(value)}"


def rules_as_typed(rules: AnyRules) -> str:
    """For programs: the nearest preset's key, then each change as key=value."""
    preset, changes = preset_and_changes(rules, None)
    return " ".join([preset, *(f"{key}={as_typed(value)}" for key, value in changes.items())])


@lru_cache(maxsize=256)
def preset_and_changes(rules: AnyRules, preset: str | None) -> tuple[str, Settings]:
    rulebook, settings = kind_of(rules).rulebook, rules.settings()
    # A record from a later release may name a preset that is not here.
    if preset is None or preset not in rulebook.presets:
        preset = rulebook.nearest_preset(settings)
    return preset, rulebook.changes(preset, settings)


def faces(dice: Sequence[int]) -> str:
    return " ".join(map(str, dice))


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


def moment(timestamp: float) -> str:
    return datetime.fromtimestamp(timestamp).strftime("%Y-%m-%d %H:%M")
