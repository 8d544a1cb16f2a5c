"""What a simulation finds."""

import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import accumulate

from msgspec import Struct
from msgspec.structs import asdict

from noripan.core.display import Column, OneRow
from noripan.core.errors import MalformedInput
from noripan.locale import _
from noripan.yacht.boxes import Box
from noripan.yacht.exact.states import Array
from noripan.yacht.rules import Rules


@dataclass(frozen=True)
class BoxRecord(Column):
    average: float
    zeroed: float
    """The share of games that end with a zero in the box."""


class Simulation(OneRow, Struct, frozen=True):
    games: int
    mean: float
    stddev: float
    stderr: float
    histogram: Mapping[int, int]
    """The number of games with each score, from the lowest."""
    boxes: Mapping[Box, BoxRecord]
    bonus_rate: float
    """The share of games that earn the upper bonus."""
    interrupted: bool

    def percentile(self, percent: float) -> int:
        """The lowest score that at least this percentage of games do not beat."""
        if not 0 <= percent <= 100:
            raise MalformedInput(_("A percentile is from 0 to 100, not {value}.", value=percent))
        so_far = zip(self.histogram, accumulate(self.histogram.values()), strict=True)
        return next(score for score, games in so_far if 100 * games >= percent * self.games)


class Duel(Simulation, frozen=True):
    """The first-named strategy's games against others."""

    win_rate: float
    """A tie counts as a share of a win."""
    win_rate_stderr: float


class Tally(Struct, frozen=True):
    scores: Counter[int]
    boxes: Array
    """A row of each box's points, and a row of its zeros."""
    bonuses: int
    winners: Counter[int]
    """The games that the player won or tied, by how many players had the top score."""


def summary(rules: Rules, tally: Tally, interrupted: bool) -> Simulation:
    histogram = dict(sorted(tally.scores.items()))
    games = tally.scores.total()
    mean = sum(score * count for score, count in histogram.items()) / games
    variance = sum((score - mean) ** 2 * count for score, count in histogram.items()) / games
    records = (BoxRecord(*shares) for shares in (tally.boxes.T / games).tolist())
    return Simulation(
        games=games,
        mean=mean,
        stddev=math.sqrt(variance),
        stderr=math.sqrt(variance / games),
        histogram=histogram,
        boxes=dict(zip(rules.boxes, records, strict=True)),
        bonus_rate=tally.bonuses / games,
        interrupted=interrupted,
    )


def duel_summary(rules: Rules, tally: Tally, interrupted: bool) -> Duel:
    scores = summary(rules, tally, interrupted)
    rate = sum(count / winners for winners, count in tally.winners.items()) / scores.games
    square = sum(count / winners**2 for winners, count in tally.winners.items()) / scores.games
    stderr = math.sqrt(max(square - rate**2, 0) / scores.games)
    return Duel(**asdict(scores), win_rate=rate, win_rate_stderr=stderr)


def merge(one: Tally, other: Tally) -> Tally:
    return Tally(
        one.scores + other.scores,
        one.boxes + other.boxes,
        one.bonuses + other.bonuses,
        one.winners + other.winners,
    )
