"""Chances as figures, and as people say them."""

from noripan.locale import N_, _

_FRACTIONS = {
    1 / 10: N_("one time in ten"),
    1 / 8: N_("one time in eight"),
    1 / 6: N_("one time in six"),
    1 / 5: N_("one time in five"),
    1 / 4: N_("one time in four"),
    3 / 10: N_("three times in ten"),
    1 / 3: N_("one time in three"),
    2 / 5: N_("two times in five"),
    1 / 2: N_("half the time"),
    3 / 5: N_("three times in five"),
    2 / 3: N_("two times in three"),
    3 / 4: N_("three times in four"),
    4 / 5: N_("four times in five"),
    5 / 6: N_("five times in six"),
    9 / 10: N_("nine times in ten"),
}
_ROUNDING = 1e-6
_RARE, _VERY_RARE, _NEARLY_SURE = 0.095, 0.001, 0.95


def chance_figure(chance: float, *, exact: bool, decimals: int | None = None) -> str:
    """An estimate has a ~, and fewer digits. What is not certain never reads as 0% or 100%."""
    if decimals is None:
        decimals = 2 if exact else 1
    step, mark = 10.0 ** -(decimals + 2), "" if exact else "~"
    if chance < step / 2 and (chance > 0 or not exact):
        return f"<{step:.{decimals}%}" if exact else "~0%"
    if chance >= 1 - step / 2 and (chance < 1 - _ROUNDING or not exact):
        return f">{1 - step:.{decimals}%}" if exact else "~100%"
    return f"{mark}{chance:z.{decimals}%}"


def how_often(chance: float, *, exact: bool) -> str:
    """Such as "about one time in three"."""
    if chance >= _NEARLY_SURE:
        return _("every time") if exact and chance > 1 - _ROUNDING else _("nearly every time")
    if chance < _VERY_RARE:
        return _("less than one time in 1,000")
    if chance < _RARE:
        times = round(float(f"{1 / chance:.2g}"))
        nearest, phrase = 1 / times, _("one time in {count:,}", count=times)
    else:
        nearest = min(_FRACTIONS, key=lambda fraction: abs(fraction - chance))
        phrase = _(_FRACTIONS[nearest])
    is_just_so = exact and abs(nearest - chance) < _ROUNDING
    return phrase if is_just_so else _("about {how_often}", how_often=phrase)


def chance_title(target: int | None) -> str:
    return _("Win chance") if target is None else _("Reach {points}", points=target)


def as_loss(figure: str) -> str:
    """With a minus sign, unless it starts with a mark such as ~."""
    return f"-{figure}" if figure[:1].isdigit() else figure
