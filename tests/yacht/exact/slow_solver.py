"""The definition of perfect play, run on the game engine. Fit for the last turns only."""

from collections import Counter
from functools import cache
from itertools import product

from noripan.yacht import Card, Game, Keep, Position
from noripan.yacht.boxes import DICE, FACES


@cache
def rolls_after(kept):
    throws = list(product(FACES, repeat=DICE - len(kept)))
    rolls = Counter(tuple(sorted(kept + throw)) for throw in throws)
    return {dice: count / len(throws) for dice, count in rolls.items()}


class SlowSolver:
    def __init__(self, rules):
        self.rules = rules
        self.after_keep = cache(self.after_keep)
        self.best = cache(self.best)

    def points_to_come(self, card):
        if card.is_full:
            return 0
        return self.after_keep(frozenset(card.filled.items()), (), self.rules.rolls - 1)

    def value(self, position, move):
        card = position.card
        if isinstance(move, Keep):
            return self.after_keep(frozenset(card.filled.items()), move.dice, position.rerolls - 1)
        [after] = Game((card,), dice=position.dice).apply(move).cards
        return after.total - card.total + self.points_to_come(self.simplified(after))

    def after_keep(self, filled, kept, rerolls):
        rolls = rolls_after(kept).items()
        return sum(chance * self.best(filled, dice, rerolls) for dice, chance in rolls)

    def best(self, filled, dice, rerolls):
        position = Position(Card(self.rules, dict(filled)), dice, rerolls)
        return max(self.value(position, move) for move in position.legal_moves())

    @staticmethod
    def simplified(card):
        """No rule asks what a lower box holds, beyond whether it is zero."""
        filled = {
            box: points if box in card.rules.boxes[: len(FACES)] else min(points, 1)
            for box, points in card.filled.items()
        }
        return Card(card.rules, filled)
