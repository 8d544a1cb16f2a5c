"""The dice and the boxes of a score card."""

from enum import StrEnum

from noripan.locale import N_

DICE = 5
FACES = range(1, 7)

Dice = tuple[int, ...]


class Box(StrEnum):
    ONES = "ones"
    TWOS = "twos"
    THREES = "threes"
    FOURS = "fours"
    FIVES = "fives"
    SIXES = "sixes"
    ONE_PAIR = "one-pair"
    TWO_PAIRS = "two-pairs"
    THREE_OF_A_KIND = "three-of-a-kind"
    FOUR_OF_A_KIND = "four-of-a-kind"
    FULL_HOUSE = "full-house"
    SMALL_STRAIGHT = "small-straight"
    LARGE_STRAIGHT = "large-straight"
    YACHT = "yacht"
    CHANCE = "chance"

    __repr__ = str.__repr__


UPPER_BOXES = tuple(Box)[: len(FACES)]
LOWER_BOXES = tuple(Box)[len(FACES) :]

TITLES = {
    Box.ONES: N_("Ones"),
    Box.TWOS: N_("Twos"),
    Box.THREES: N_("Threes"),
    Box.FOURS: N_("Fours"),
    Box.FIVES: N_("Fives"),
    Box.SIXES: N_("Sixes"),
    Box.ONE_PAIR: N_("One Pair"),
    Box.TWO_PAIRS: N_("Two Pairs"),
    Box.THREE_OF_A_KIND: N_("Three of a Kind"),
    Box.FOUR_OF_A_KIND: N_("Four of a Kind"),
    Box.FULL_HOUSE: N_("Full House"),
    Box.SMALL_STRAIGHT: N_("Small Straight"),
    Box.LARGE_STRAIGHT: N_("Large Straight"),
    Box.YACHT: N_("Yacht"),
    Box.CHANCE: N_("Chance"),
}

GROUPS = {
    Box.ONE_PAIR: (2,),
    Box.TWO_PAIRS: (2, 2),
    Box.THREE_OF_A_KIND: (3,),
    Box.FOUR_OF_A_KIND: (4,),
}
"""The pairs and kinds: how many dice of each different face make the pattern."""


def upper_box(face: int) -> Box:
    return UPPER_BOXES[face - 1]


def face_of(box: Box) -> int:
    return UPPER_BOXES.index(box) + 1
