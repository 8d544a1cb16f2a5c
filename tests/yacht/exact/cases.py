"""Rule sets and cards for testing the solver and what is built on it.

solver_figures.json comes from an independent float64 solver, which agrees with yatzy-solver 1.0.0
on Yahtzee and Yatzy, with ho94949/yacht-dice on `clubhouse`, and with hkurokawa/yacht-solver on
its strict form.
"""

import json
from pathlib import Path

from noripan import yacht
from noripan.yacht.boxes import DICE, FACES, LOWER_BOXES, Box
from noripan.yacht.scoring import allowed_boxes

FIGURES = json.loads(Path(__file__).with_name("solver_figures.json").read_text())
PRESETS = ["house", "house-four-rolls", "classic", "clubhouse", "yahtzee", "yatzy"]

EXTREME = yacht.load_rules(
    "yahtzee",
    rolls=6,
    upper_bonus=1000,
    upper_bonus_at=84,
    extra_yacht_bonus=1000,
    boxes=dict.fromkeys(map(str, LOWER_BOXES), 1000) | {"chance": "all"},
)


def rules_of(figures):
    return yacht.load_rules(figures["preset"], **figures["overrides"])


def random_dice(random):
    """Dice that lean to one face, so that yachts and jokers are common."""
    favourite, lean = random.choice(FACES), random.choice([0, 0.5, 1])
    return tuple(favourite if random.random() < lean else random.choice(FACES) for _ in range(DICE))


def random_card(rules, random, open_boxes, spare=None):
    """A card filled by legal moves, which leave the `spare` box open."""
    card = yacht.Card(rules)
    while len(card.open_boxes) > open_boxes:
        dice = random_dice(random)
        if boxes := [box for box in allowed_boxes(rules, card.filled, dice) if box != spare]:
            scoring = [box for box in boxes if card.points(box, dice)]
            first = [Box.YACHT] if Box.YACHT in scoring else scoring
            card = card.write(random.choice(first or boxes), dice)
    return card
