"""The 462 handfuls of up to five dice, each linked to those with one die more or less.

A reroll takes two passes of 1,260 steps, in place of a 462 by 252 product. Downwards, a keep is
worth the mean of the six handfuls with one die more. Upwards, a handful is worth the best of itself
and the handfuls with one die less.
"""

from itertools import combinations, combinations_with_replacement

import numpy as np
from numpy.typing import NDArray

from noripan.yacht.boxes import DICE, FACES, Dice

HANDFULS: list[Dice] = [
    dice for size in range(DICE + 1) for dice in combinations_with_replacement(FACES, size)
]
"""Smallest first: the keeps, then the rolls."""

KEEPS = [dice for dice in HANDFULS if len(dice) < DICE]
ROLLS = HANDFULS[len(KEEPS) :]
KEEP_NUMBER = {dice: number for number, dice in enumerate(KEEPS)}
ROLL_NUMBER = {dice: number for number, dice in enumerate(ROLLS)}
FIRST_DIE = np.array([dice[0] - 1 for dice in ROLLS], np.uint8)
"""For each roll, the place on the card of its first die's upper box."""

_NUMBER = {dice: number for number, dice in enumerate(HANDFULS)}


def padded(lists: list[list[int]]) -> list[list[int]]:
    """Each list with its last item repeated, up to the length of the longest."""
    width = max(map(len, lists))
    return [items + items[-1:] * (width - len(items)) for items in lists]


def _within(dice: Dice, sizes: range) -> list[int]:
    return sorted({_NUMBER[part] for size in sizes for part in combinations(dice, size)})


LARGER = np.array([[_NUMBER[tuple(sorted((*keep, face)))] for face in FACES] for keep in KEEPS])
"""For each keep, the handfuls with one die more."""

SMALLER = [_within(dice, range(len(dice))[-1:]) for dice in HANDFULS]
"""For each handful, those with one die less."""

HIGHEST_FACE = np.array(
    [
        (dice[-1], dice.count(dice[-1]), _NUMBER[dice[: dice.index(dice[-1])]])
        for dice in HANDFULS[1:]
    ]
)
"""For each handful but the empty one: its highest face, how many show it, and the other dice."""

KEEPS_WITHIN = np.array(padded([_within(roll, range(DICE))[::-1] for roll in ROLLS]), np.uint8)
"""For each roll, the keeps that it allows, largest first."""

THROWS = len(FACES) ** DICE
"""A throw is a number below this. Its digits in base six, highest first, are the dice that fall."""


def landings(keep: int) -> NDArray[np.intp]:
    """The roll that a keep becomes, for each way in which the other dice can fall."""
    handfuls: NDArray[np.intp] = np.array([keep])
    for _die in range(DICE - len(KEEPS[keep])):
        handfuls = LARGER[handfuls].ravel()
    return handfuls - len(KEEPS)
