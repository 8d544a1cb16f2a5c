"""The definition of playing for a chance, on the game engine. Fit for the last turns only."""

from functools import cache
from itertools import combinations, combinations_with_replacement

import numpy as np

from noripan.yacht import Game, Keep, Position
from noripan.yacht.boxes import DICE, FACES
from tests.yacht.exact.slow_solver import SlowSolver, rolls_after

ROLLS = list(combinations_with_replacement(FACES, DICE))
KEEPS = [kept for size in range(DICE) for kept in combinations_with_replacement(FACES, size)]


@cache
def _throws():
    """By keep and roll: the chance of the roll, and whether the roll allows the keep."""
    parts = [{part for size in range(DICE) for part in combinations(dice, size)} for dice in ROLLS]
    chances = [[rolls_after(kept).get(dice, 0) for dice in ROLLS] for kept in KEEPS]
    return np.array(chances), np.array([[kept in held for held in parts] for kept in KEEPS])


class SlowMinimax:
    """Players are the simplified cards with their totals, the one on turn first. Every value is
    that player's chance. More than two will do only where all the others have finished."""

    def __init__(self, target=None):
        self.target = target
        self.keeps = cache(self.keeps)
        self.endings = cache(self.endings)

    def values(self, position, opponents=()):
        players = tuple((SlowSolver.simplified(c), c.total) for c in (position.card, *opponents))
        return {move: self.value(players, position, move) for move in position.legal_moves()}

    def value(self, players, position, move):
        if isinstance(move, Keep):
            return self.keeps(players)[position.rerolls - 1][KEEPS.index(move.dice)]
        return self.after(players, *self.written(players[0][0], position.dice, move))

    def written(self, card, dice, move):
        [after] = Game((card,), dice=dice).apply(move).cards
        return SlowSolver.simplified(after), after.total - card.total

    def endings(self, card):
        """The different cards that a turn can leave, and by roll, which of them are on offer."""
        offers = [
            {self.written(card, dice, move) for move in Position(card, dice, 0).legal_moves()}
            for dice in ROLLS
        ]
        endings = list(set().union(*offers))
        return endings, np.array([[ending in offer for ending in endings] for offer in offers])

    def after(self, players, card, gain):
        total, others = players[0][1] + gain, players[1:]
        if not all(each.is_full for each, _total in (*others, (card, total))):
            chance = self.keeps((*others, (card, total)))[-1][0]
            return 1 - chance if others else chance
        if self.target is not None:
            return float(total >= self.target)
        totals = [total, *(each for _card, each in others)]
        return (total == max(totals)) / totals.count(total)

    def keeps(self, players):
        """By throws to come, less one, and by keep."""
        card, (chances, allowed) = players[0][0], _throws()
        endings, on_offer = self.endings(card)
        stop = (on_offer * [self.after(players, *ending) for ending in endings]).max(axis=1)
        found = [chances @ stop]
        for _reroll in range(card.rules.rolls - 1):
            found.append(chances @ np.maximum(stop, (allowed * found[-1][:, None]).max(axis=0)))
        return found
