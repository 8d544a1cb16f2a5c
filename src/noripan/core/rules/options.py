"""The values that a rule may take, as written in TOML, typed after --set or passed from Python."""

import re
from fractions import Fraction

from msgspec import Struct

from noripan.core.typed import normalise
from noripan.locale import _

Setting = bool | int | float | str
"""A rule's value in the one spelling that files, records and the page's form share."""

FLAG = (False, True)

_NUMBER = r"[1-9]\d{0,2}(,\d{3})+|(\d+|\d*\.\d+)(e-\d+)?"


class Option(Struct, frozen=True):
    """One of some words or flags, or a number within bounds."""

    words: tuple[bool | str, ...] = ()
    bounds: tuple[int, int] | tuple[float, float] | None = None

    def read(self, value: object) -> Setting | None:
        text = normalise(str(value))
        for word in self.words:
            if text == spell(word):
                return word
        if self.bounds is None or not re.fullmatch(_NUMBER, text, re.ASCII):
            return None
        low, high = self.bounds
        number = float(text.replace(",", ""))
        if not low <= number <= high:
            return None
        if isinstance(high, float):
            return number
        return int(number) if number.is_integer() else None

    def describe(self) -> str:
        choices = [spell(word) for word in self.words]
        if self.bounds:
            low, high = self.bounds
            numbers = (
                _("a number from {low:g} to {high:,g}", low=low, high=high)
                if isinstance(high, float)
                else _("a whole number from {low} to {high:,}", low=low, high=high)
            )
            choices.insert(0, numbers)
        return ", ".join(choices)


class Ratio(Option, frozen=True):
    """Odds such as 3:2."""

    def read(self, value: object) -> Setting | None:
        terms = re.fullmatch(
            r"([1-9]\d{0,2}) ?(?::|/|to) ?([1-9]\d{0,2})", normalise(str(value)), re.ASCII
        )
        if terms is None:
            return None
        ratio = Fraction(int(terms[1]), int(terms[2]))
        return f"{ratio.numerator}:{ratio.denominator}"

    def describe(self) -> str:
        return _('a ratio of whole numbers below 1,000, such as "3:2"')


def spell(setting: Setting) -> str:
    return str(setting).lower()
