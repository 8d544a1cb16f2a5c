"""A Yacht position as the drills store it."""

from msgspec import Struct, json

from noripan.match.kinds.yacht.goals import Goal, MostPoints, Situation
from noripan.yacht import Box, Card, Position, Rules


class _Stored(Struct, omit_defaults=True):
    filled: dict[Box, int]
    extra_bonus: int
    dice: tuple[int, ...]
    rerolls: int
    goal: Goal | None = None
    """None for points."""


def to_text(situation: Situation) -> str:
    position, card = situation.position, situation.position.card
    goal = None if situation.goal == MostPoints() else situation.goal
    stored = _Stored(dict(card.filled), card.extra_bonus, position.dice, position.rerolls, goal)
    return json.encode(stored, order="deterministic").decode()


def from_text(rules: Rules, text: str) -> Situation:
    stored = json.decode(text, type=_Stored)
    card = Card(rules, stored.filled, stored.extra_bonus)
    situation = Situation(Position(card, stored.dice, stored.rerolls), stored.goal or MostPoints())
    situation.check()
    return situation
