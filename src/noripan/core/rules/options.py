"""A rule option: the values that it takes, and its words in a form and in the rules of the game.

Every text here is a message for the catalogue. A sentence may name any option as a {field}.
"""

import re
from collections.abc import Callable
from fractions import Fraction
from typing import Any, get_args

from msgspec import NODEFAULT, Struct
from msgspec.structs import fields, replace

from noripan.core.typed import normalise
from noripan.locale import N_, _

Setting = bool | int | float | str
"""A rule's value in the one form that files, records and the page share."""

_NUMBER = r"[1-9]\d{0,2}(,\d{3})+|(\d+|\d*\.\d+)(e-\d+)?"


def as_typed(setting: Setting) -> str:
    """As it is written after `--set key=`."""
    return str(setting).lower()


class Choice(Struct, frozen=True):
    """A word or a flag that an option takes."""

    value: bool | str
    label: str
    sentence: str = ""


class Numbers(Struct, frozen=True):
    """The whole numbers from `low` to `high`."""

    low: float
    high: float
    sentence: str = ""
    sentence_at_low: str | None = None
    """For the lowest number, if that reads differently."""
    label: str = ""
    """What a form calls them, where it also offers choices."""
    usual: int | None = None
    """The number that a form starts at, coming from a choice."""

    def read(self, text: str) -> Setting | None:
        number = self._within_bounds(text)
        return int(number) if number is not None and number.is_integer() else None

    def describe(self) -> str:
        return _("a whole number from {low} to {high:,}", low=self.low, high=self.high)

    def show(self, setting: Setting) -> str:
        return f"{setting:,}"

    def _within_bounds(self, text: str) -> float | None:
        if not re.fullmatch(_NUMBER, text, re.ASCII):
            return None
        number = float(text.replace(",", ""))
        return number if self.low <= number <= self.high else None


class Shares(Numbers, frozen=True):
    """Parts of a whole, written as 0.75 and shown as 75%."""

    def read(self, text: str) -> Setting | None:
        return self._within_bounds(text)

    def describe(self) -> str:
        return _("a number from {low:g} to {high:,g}", low=self.low, high=self.high)

    def show(self, setting: Setting) -> str:
        return f"{float(setting) * 100:g}%"


class Ratios(Struct, frozen=True):
    """Odds such as 3:2."""

    sentence: str = ""

    def read(self, text: str) -> Setting | None:
        terms = re.fullmatch(r"([1-9]\d{0,2}) ?(?::|/|to) ?([1-9]\d{0,2})", text, re.ASCII)
        if terms is None:
            return None
        ratio = Fraction(int(terms[1]), int(terms[2]))
        return f"{ratio.numerator}:{ratio.denominator}"

    def describe(self) -> str:
        return _('a ratio of whole numbers below 1,000, such as "3:2"')

    def show(self, setting: Setting) -> str:
        return str(setting)


class Option(Struct, frozen=True):
    """One of some choices, or a figure."""

    title: str
    figures: Numbers | Ratios | None = None
    choices: tuple[Choice, ...] = ()
    matters_if: Callable[[Any], object] = lambda rules: True
    """Whether the other rules leave this one anything to decide."""
    default: Setting | None = None
    """For an option that was added later: its value where a preset or a stored game has none."""

    def read(self, value: object) -> Setting | None:
        text = normalise(str(value))
        for choice in self.choices:
            if text == as_typed(choice.value):
                return choice.value
        return self.figures.read(text) if self.figures else None

    def describe(self, *, in_words: bool = False) -> str:
        """All that it takes: as typed, or in a form's words."""
        names = [_(each.label) if in_words else as_typed(each.value) for each in self.choices]
        return ", ".join([self.figures.describe(), *names] if self.figures else names)

    def show(self, setting: Setting) -> str:
        if choice := self._choice(setting):
            return _(choice.label)
        assert self.figures
        return self.figures.show(setting)

    def sentence(self, setting: Setting) -> str:
        """The message that explains this value, or an empty one."""
        match self._choice(setting) or self.figures:
            case Numbers(low=low, sentence_at_low=str(at_low)) if setting == low:
                return at_low
            case values:
                assert values
                return values.sentence

    def _choice(self, setting: Setting) -> Choice | None:
        # As texts, since False equals 0.
        text = as_typed(setting)
        return next((choice for choice in self.choices if as_typed(choice.value) == text), None)


def on_or_off(*, on: str = "", off: str = "") -> tuple[Choice, ...]:
    """The choices of a flag, with the sentence for each."""
    return Choice(False, N_("off"), off), Choice(True, N_("on"), on)


def options_of(rules_type: type[Struct]) -> dict[str, Option]:
    """The fields that are declared as `Annotated[type, Option(...)]`, with their defaults."""
    return {
        field.name: option if field.default is NODEFAULT else replace(option, default=field.default)
        for field in fields(rules_type)
        for option in get_args(field.type)
        if isinstance(option, Option)
    }
