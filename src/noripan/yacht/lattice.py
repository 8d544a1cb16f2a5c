"""The 462 handfuls of up to five dice, each linked to those with one die more or less."""

from itertools import combinations, combinations_with_replacement

import numpy as np

from noripan.yacht.boxes import DICE, FACES, Dice

HANDFULS: list[Dice] = [
    dice for size in range(DICE + 1) for dice in combinations_with_replacement(FACES, size)
]
"""Smallest first: the keeps, then the rolls."""

KEEPS = [dice for dice in HANDFULS if len(dice) < DICE]
ROLLS = HANDFULS[len(KEEPS) :]
KEEP_NUMBER = {dice: number for number, dice in enumerate(KEEPS)}
ROLL_NUMBER = {dice: number for number, dice in enumerate(ROLLS)}

_NUMBER = {dice: number for number, dice in enumerate(HANDFULS)}


def _padded(lists: list[list[int]]) -> list[list[int]]:
    """Each list with its last item repeated, up to the length of the longest."""
    width = max(map(len, lists))
    return [items + items[-1:] * (width - len(items)) for items in lists]


def _within(dice: Dice, sizes: range) -> list[int]:
    return sorted({_NUMBER[part] for size in sizes for part in combinations(dice, size)})


LARGER = np.array([[_NUMBER[tuple(sorted((*keep, face)))] for face in FACES] for keep in KEEPS])
"""For each keep, the handfuls with one die more."""

SMALLER = [_within(dice, range(len(dice))[-1:]) for dice in HANDFULS]
"""For each handful, those with one die less."""

KEEPS_WITHIN = np.array(_padded([_within(roll, range(DICE))[::-1] for roll in ROLLS]), np.uint8)
"""For each roll, the keeps that it allows, largest first."""
