"""A review's result as a sum that adds up as it is shown."""

from typing import Self

from msgspec import Struct

from noripan.locale import _
from noripan.match.kinds.judge import Review
from noripan.present.scenes import Figure


class Sum(Struct, frozen=True):
    expected: str
    luck: str
    cost: str
    result: str

    @classmethod
    def of(cls, review: Review, decimals: int, *, signed: bool = False) -> Self:
        """Luck takes up the rounding of the other three."""
        expected, cost, result = (
            round(value, decimals) for value in (review.expected, review.cost, review.result)
        )
        style = f"{'+' if signed else ''}z.{decimals}f"
        luck = f"{result - expected + cost:+z.{decimals}f}"
        return cls(f"{expected:{style}}", luck, f"{cost:z.{decimals}f}", f"{result:{style}}")

    def tiles(self) -> list[Figure]:
        is_free = float(self.cost) == 0
        return [
            Figure(_("Perfect play"), self.expected),
            Figure(_("Luck"), self.luck, "down" if float(self.luck) < 0 else "up"),
            Figure(_("Choices"), self.cost)
            if is_free
            else Figure(_("Choices"), f"-{self.cost}", "down"),
            Figure(_("Result"), self.result, "main"),
        ]
