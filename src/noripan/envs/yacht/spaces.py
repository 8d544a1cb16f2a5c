"""Yacht's moves as numbers, and its positions as rows of them."""

import numpy as np
from gymnasium import spaces

from noripan.yacht.boxes import DICE, FACES, Dice
from noripan.yacht.engine.moves import Keep, Move, Score
from noripan.yacht.exact.states import RuleArrays
from noripan.yacht.rules import Rules

FIRST_BOX = 2**DICE
"""An action below this keeps dice: it has a bit for each, from the lowest die."""
KEEP_ALL = FIRST_BOX - 1
"""Never legal."""

# The columns of an observation, after the dice. Each box's points follow the open boxes.
REROLLS, SUBTOTAL, YACHT_HOLDS_POINTS, TOTAL, OPEN = range(DICE, DICE + 5)


def kept(action: int, dice: Dice) -> Dice:
    return tuple(face for place, face in enumerate(sorted(dice)) if action >> place & 1)


def move_of(action: int, dice: Dice, rules: Rules) -> Move:
    if action >= FIRST_BOX:
        return Score(rules.boxes[action - FIRST_BOX])
    return Keep(kept(action, dice))


def move_names(rules: Rules) -> tuple[str, ...]:
    """Such as `keep 00011`, for the two highest dice."""
    keeps = [f"keep {f'{bits:0{DICE}b}'[::-1]}" for bits in range(FIRST_BOX)]
    return (*keeps, *(str(Score(box)) for box in rules.boxes))


def fields_of(rules: Rules) -> dict[str, int | slice]:
    points = OPEN + len(rules.boxes)
    return {
        "dice": slice(0, DICE),
        "rerolls": REROLLS,
        "subtotal": SUBTOTAL,
        "yacht_holds_points": YACHT_HOLDS_POINTS,
        "total": TOTAL,
        "open": slice(OPEN, points),
        "points": slice(points, points + len(rules.boxes)),
    }


def observation_space_of(arrays: RuleArrays, rows: tuple[int, ...] = ()) -> spaces.Box:
    rules = arrays.rules
    subtotal = arrays.upper_pays.max(axis=1).sum()
    card = [subtotal, 1, arrays.most_points, *[1] * len(rules.boxes)]
    highest = [*[max(FACES)] * DICE, rules.rolls - 1, *card, *arrays.points.max(axis=(0, 1, 2))]
    # Gymnasium warns of a column whose two bounds are one.
    high = np.tile(np.maximum(highest, 1), (*rows, 1))
    return spaces.Box(0, high, dtype=np.int32)
