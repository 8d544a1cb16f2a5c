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
    bot_cost: str
    result: str

    @classmethod
    def of(cls, review: Review, decimals: int, *, signed: bool = False) -> Self:
        """Luck takes up the rounding of the others."""
        expected, cost, bot_cost, result = (
            round(value, decimals)
            for value in (review.expected, review.cost, review.bot_cost, review.result)
        )
        plain = f"z.{decimals}f"
        outcome = f"+{plain}" if signed else plain
        return cls(
            expected=format(expected, outcome),
            luck=format(result - expected + cost + bot_cost, f"+{plain}"),
            cost=format(cost, plain),
            bot_cost=format(bot_cost, plain),
            result=format(result, outcome),
        )

    def tiles(self) -> list[Figure]:
        return [
            Figure(_("Perfect play"), self.expected),
            Figure(_("Luck"), self.luck, "down" if float(self.luck) < 0 else "up"),
            _loss(_("Choices"), self.cost),
            *([_loss(_("The bot's choices"), self.bot_cost)] if float(self.bot_cost) else []),
            Figure(_("Result"), self.result, "main"),
        ]

    def with_bots_part(self, sentence: str) -> str:
        if not float(self.bot_cost):
            return sentence
        aside = _("That includes {cost} lost by the bot that stood in for you.", cost=self.bot_cost)
        return f"{sentence} {aside}"


def _loss(label: str, cost: str) -> Figure:
    return Figure(label, f"-{cost}", "down") if float(cost) else Figure(label, cost)
