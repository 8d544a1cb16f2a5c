import subprocess
import sys
from random import Random

import pytest

from noripan import yacht
from noripan.core.errors import ImpossiblePosition, MalformedInput
from noripan.match.kinds.yacht import YACHT
from noripan.yacht import Box, Card, Position
from tests.random_rules import random_rules
from tests.yacht.exact.cases import random_card

HOUSE, YAHTZEE = yacht.load_rules(), yacht.load_rules("yahtzee")


@pytest.mark.parametrize("dice", ["22355", "2, 2, 3, 5, 5", [2, 2, 3, 5, 5]])
@pytest.mark.parametrize(
    "card",
    [
        "ones=3,full-house=0",
        " 1s = 3 , Full House=0, ",
        "에이스=3，풀 하우스＝０",
        {"ones": 3, Box.FULL_HOUSE: 0},
    ],
)
def test_a_position_as_people_type_it(dice, card):
    expected = Position(Card(HOUSE, {Box.ONES: 3, Box.FULL_HOUSE: 0}), (2, 2, 3, 5, 5), 1)
    assert yacht.position(HOUSE, dice, 1, card) == expected


def test_the_default_is_the_first_roll_of_a_game():
    rules = yacht.load_rules(rolls=5)
    assert yacht.position(rules, "12345") == Position(Card(rules), (1, 2, 3, 4, 5), 4)


@pytest.mark.parametrize(
    ("dice", "rerolls", "card", "cause"),
    [
        ("2235", 1, "", "five dice, not 4"),
        ("223556", 1, "", "five dice, not 6"),
        ("22357", 1, "", "1 to 6, not 7"),
        ([2, 2, 3, 5, 7], 1, "", "1 to 6, not '7'"),
        ([2, 2, 3, 5, 5.5], 1, "", "1 to 6"),
        ("22355", 3, "", "from 0 to 2"),
        ("22355", -1, "", "from 0 to 2"),
        ("22355", 1.5, "", "from 0 to 2"),
        ("22355", 1, "ones=9", "Ones cannot hold '9'.* 0, 1, 2, 3, 4, 5"),
        ("22355", 1, "twos=3", "Twos cannot hold"),
        ("22355", 1, "twos=-2", "Twos cannot hold"),
        ("22355", 1, {"twos": "4"}, "Twos cannot hold"),
        ("22355", 1, "chance=0", "Chance cannot hold"),
        ("22355", 1, "yacht=49", "Yacht cannot hold"),
        ("22355", 1, "full-house=30", "Full House cannot hold"),
        ("22355", 1, "ones=3,1s=3", "Ones twice"),
        ("22355", 1, "one-pair=4", "not on the card"),
        ("22355", 1, "bananas=4", "not a box"),
        ("22355", 1, "ones", "such as ones=3"),
        ("22355", 1, "ones=3 twos=4", "such as ones=3"),
        ("22355", 1, "ones=" + "9" * 5000, "such as ones=3"),
        ("22355", 1, dict.fromkeys(HOUSE.boxes, 0) | {Box.CHANCE: 5}, "card is full"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_an_impossible_position_names_its_cause(dice, rerolls, card, cause):
    with pytest.raises((ImpossiblePosition, MalformedInput), match=cause):
        yacht.position(HOUSE, dice, rerolls, card)


def test_a_joker_widens_what_a_box_can_hold():
    rules = yacht.load_rules(joker="free")
    assert yacht.position(rules, "12345", 0, "yacht=0,sixes=6,full-house=30").card.total == 36


def test_every_card_from_a_real_game_is_accepted():
    random = Random(1)
    for _ in range(30):
        rules = random_rules(YACHT, random)
        card = random_card(rules, random, open_boxes=1)
        assert yacht.position(rules, "12345", 0, card.filled).card.filled == card.filled


def test_positions_and_bots_load_without_numpy():
    code = (
        "import sys; from noripan import yacht; yacht.position(yacht.load_rules(), '12345');"
        "print(yacht.LEVELS[0], 'numpy' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == [
        "easy",
        "False",
    ]
