"""One player's score card."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Self

from msgspec import Struct

from noripan.core.display import Row, Tabular, as_call
from noripan.yacht import scoring
from noripan.yacht.boxes import DICE, UPPER_BOXES, Box, Dice, face_of
from noripan.yacht.rules import Rules


class Card(Tabular, Struct, frozen=True):
    rules: Rules
    filled: Mapping[Box, int] = {}
    extra_bonus: int = 0

    def __hash__(self) -> int:
        return hash((self.rules, frozenset(self.filled.items()), self.extra_bonus))

    def __repr__(self) -> str:
        entries = [f"{box}={self.filled[box]}" for box in Box if box in self.filled]
        extra = [f"extra={self.extra_bonus}"] if self.extra_bonus else []
        return as_call("Card", ",".join(entries + extra), total=self.total)

    def __iter__(self) -> Iterator[Row]:
        """Each box and each bonus that the rules have, so that the points add up to the total."""
        points: dict[str, int | None] = {box: self.filled.get(box) for box in self.rules.boxes}
        if self.rules.upper_bonus:
            points["bonus"] = self.bonus
        if self.rules.extra_yacht_bonus:
            points["extra"] = self.extra_bonus
        return ({"box": box, "points": each} for box, each in points.items())

    def _rows_shown(self) -> Sequence[Row]:
        return [*self, {"box": "total", "points": self.total}]

    @property
    def open_boxes(self) -> list[Box]:
        return [box for box in self.rules.boxes if box not in self.filled]

    @property
    def is_full(self) -> bool:
        return len(self.filled) == len(self.rules.boxes)

    @property
    def subtotal(self) -> int:
        return sum(self.filled.get(box, 0) for box in UPPER_BOXES)

    @property
    def bonus(self) -> int:
        return scoring.upper_bonus(self.rules, self.subtotal)

    @property
    def bonus_is_open(self) -> bool:
        """Whether the upper bonus is neither earned yet nor out of reach."""
        at_most = sum(DICE * face_of(box) for box in UPPER_BOXES if box not in self.filled)
        return self.subtotal < self.rules.upper_bonus_at <= self.subtotal + at_most

    @property
    def yacht_holds_points(self) -> bool:
        return self.filled.get(Box.YACHT, 0) > 0

    @property
    def total(self) -> int:
        return sum(self.filled.values()) + self.bonus + self.extra_bonus

    def points(self, box: Box, dice: Dice) -> int:
        wild = scoring.is_wild(self.rules, self.filled, dice)
        return _points(self.rules, box, tuple(sorted(dice)), wild)

    def write(self, box: Box, dice: Dice) -> Self:
        extra = scoring.extra_bonus(self.rules, dice, yacht_holds_points=self.yacht_holds_points)
        filled = {**self.filled, box: self.points(box, dice)}
        return type(self)(self.rules, filled, self.extra_bonus + extra)


@lru_cache(maxsize=2**14)
def _points(rules: Rules, box: Box, dice: Dice, wild: bool) -> int:
    return scoring.points(rules, box, dice, wild=wild)


def with_only_open(rules: Rules, box: Box) -> Card:
    """A card with a zero in every other box."""
    return Card(rules, {other: 0 for other in rules.boxes if other != box})
