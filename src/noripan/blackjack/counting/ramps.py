"""How much to bet at each count."""

import math
import re
from collections.abc import Sequence
from numbers import Integral
from typing import Self

from msgspec import Struct

from noripan.blackjack.counting.systems import read_whole_numbers
from noripan.core.errors import MalformedInput
from noripan.locale import _

LARGEST_BET = 1000
MOST_STEPS = 10_000


class Ramp(Struct, frozen=True):
    bets: tuple[int, ...] = (1,)
    """In units, for one count after another. A bet of 0 sits the round out."""
    start: int = 0
    """The first bet is for this count or less. The last goes on for ever."""

    def __post_init__(self) -> None:
        if not 1 <= len(self.bets) <= MOST_STEPS:
            raise MalformedInput(
                _("A ramp is 1 to {most:,} bets, such as 1,2,4,8,12.", most=MOST_STEPS)
            )
        if not all(0 <= bet <= LARGEST_BET for bet in self.bets):
            raise MalformedInput(_("A ramp's bets are from 0 to {most:,} units.", most=LARGEST_BET))
        if not any(self.bets):
            raise MalformedInput(_("This ramp never bets."))

    def bet(self, count: int) -> int:
        return self.bets[min(max(count - self.start, 0), len(self.bets) - 1)]


RampSource = str | Sequence[int] | Ramp


def load_ramp(source: RampSource, start: int | None = None) -> Ramp:
    """From whole bets, as numbers or as text such as `1,2,4,8,12`."""
    if isinstance(source, Ramp):
        return source if start is None else Ramp(source.bets, start)
    text = source if isinstance(source, str) else " ".join(map(str, source))
    if re.search(r"\d[,，]0{3}", text):
        raise MalformedInput(_("Commas separate a ramp's bets, so write a thousand as 1000."))
    return Ramp(read_whole_numbers(text), start or 0)


class Betting(Struct, frozen=True):
    """A ramp, or else the spread within which to find the best one, and a bankroll in units."""

    ramp: Ramp
    spread: int | None
    bankroll: float | None

    @classmethod
    def of(
        cls,
        ramp: RampSource | None,
        ramp_from: int | None,
        spread: int | None,
        bankroll: float | None,
    ) -> Self:
        if spread is not None and ramp is not None:
            raise MalformedInput(_("Give a ramp, or a spread to find the best one, but not both."))
        if ramp_from is not None and ramp is None:
            raise MalformedInput(_("There is no ramp to move. Give one, such as 1,2,4,8,12."))
        if spread is not None and not (isinstance(spread, Integral) and 1 <= spread <= LARGEST_BET):
            raise MalformedInput(
                _("A spread is a whole number from 1 to {most:,}.", most=LARGEST_BET)
            )
        if bankroll is not None and not 0 < bankroll < math.inf:
            raise MalformedInput(_("A bankroll is a number of units above 0."))
        return cls(Ramp() if ramp is None else load_ramp(ramp, ramp_from), spread, bankroll)
