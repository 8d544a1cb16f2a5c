import re
from itertools import product

import pytest

from noripan import yacht
from noripan.core.errors import IllegalMove
from noripan.yacht import Box, Card, Keep, Position, Score

UPPER = ["ones", "twos", "threes", "fours", "fives", "sixes"]
LOWER = "one-pair two-pairs three-of-a-kind four-of-a-kind full-house small-straight large-straight"
# What each preset pays in those lower boxes. "m" is matching, "a" is all, "-" is not on the card.
PAYS = {
    "house": "- - m m a 30 30",
    "house-four-rolls": "- - m m 25 30 40",
    "classic": "- - - m a 30 30",
    "clubhouse": "- - - a a 15 30",
    "yahtzee": "- - a a 25 30 40",
    "yatzy": "m m m m a 15 20",
}


def obvious_scores(preset, dice):
    """Written apart from the game, on the dice as text, highest first."""
    text = "".join(sorted(map(str, dice), reverse=True))
    faces = "".join(sorted(set(text)))
    low_high = preset in ("classic", "yatzy")

    def alike(pattern):
        found = re.search(pattern, text)
        return found and "".join(found.groups()[::2])

    patterns = [
        alike(r"((.)\2)"),
        alike(r"((.)\2).?(?!\2)((.)\4)"),
        alike(r"((.)\2\2)"),
        alike(r"((.)\2\2\2)"),
        re.fullmatch(r"(.)\1\1(.)\2|(.)\3(.)\4\4", text)
        and (len(faces) == 2 or preset == "clubhouse"),
        faces == "12345" if low_high else re.search("1234|2345|3456", faces),
        faces == "23456" if low_high else faces in ("12345", "23456"),
    ]
    scores = {box: face * dice.count(face) for face, box in enumerate(UPPER, start=1)}
    for box, pay, made in zip(LOWER.split(), PAYS[preset].split(), patterns, strict=True):
        if pay != "-":
            worth = sum(dice) if pay == "a" else made and sum(map(int, made)) if pay == "m" else pay
            scores[box] = int(worth) if made else 0
    return scores | {"yacht": 50 if len(faces) == 1 else 0, "chance": sum(dice)}


@pytest.mark.parametrize("preset", PAYS)
def test_every_roll_scores_as_the_obvious_scorer_says(preset):
    card = Card(yacht.load_rules(preset))
    for dice in product(range(1, 7), repeat=5):
        scores = {box: card.points(box, dice) for box in card.rules.boxes}
        assert scores == obvious_scores(preset, dice), dice


def card_with(filled, preset="yahtzee", **overrides):
    return Card(yacht.load_rules(preset, **overrides), {Box(box): n for box, n in filled.items()})


def choices(card, dice=(4,) * 5):
    return {move.box: card.points(move.box, dice) for move in Position(card, dice, 0).legal_moves()}


def test_a_forced_joker_goes_to_its_own_upper_box_first():
    assert choices(card_with({"yacht": 0})) == {"fours": 20}


def test_a_forced_joker_then_fits_every_lower_box():
    assert choices(card_with({"yacht": 50, "fours": 8})) == {
        "three-of-a-kind": 20,
        "four-of-a-kind": 20,
        "full-house": 25,
        "small-straight": 30,
        "large-straight": 40,
        "chance": 20,
    }


def test_a_forced_joker_last_zeroes_an_upper_box():
    lower = dict.fromkeys(yacht.load_rules("yahtzee").pays, 0)
    assert choices(card_with(lower | {"fours": 8})) == {box: 0 for box in UPPER if box != "fours"}


def test_a_free_joker_goes_anywhere_but_is_wild_only_once_its_upper_box_is_filled():
    scores = choices(card_with({"yacht": 50}, joker="free"))
    assert (scores["ones"], scores["fours"], scores["large-straight"]) == (0, 20, 0)


def test_a_joker_pays_matching_for_the_dice_in_the_pattern():
    scores = choices(card_with({"yacht": 50, "fours": 8}, "yatzy", joker="free"))
    assert [scores[box] for box in LOWER.split()[:4]] == [8, 16, 12, 16]


@pytest.mark.parametrize(("yacht_box", "extra"), [(50, 100), (0, 0)])
def test_the_extra_bonus_needs_points_in_the_yacht_box_but_no_joker(yacht_box, extra):
    card = card_with({"yacht": yacht_box}, joker="none").write(Box.ONES, (4,) * 5)
    assert (card.extra_bonus, card.total) == (extra, yacht_box + extra)


@pytest.mark.parametrize(("sixes", "bonus"), [(18, 35), (12, 0)])
def test_the_upper_bonus_is_paid_from_its_threshold(sixes, bonus):
    card = card_with({"fours": 20, "fives": 25, "sixes": sixes})
    assert (card.bonus, card.total) == (bonus, 45 + sixes + bonus)


@pytest.mark.parametrize(
    ("move", "rerolls", "cause"),
    [
        (Keep((6,)), 2, "None of your dice shows a 6"),
        (Keep((3, 3)), 2, "you hold only 1"),
        (Keep((2, 2, 3, 5, 5)), 2, "keeps all five"),
        (Keep((2,)), 0, "No rolls are left"),
        (Score(Box.ONES), 2, "already filled"),
        (Score(Box.ONE_PAIR), 2, "not on the card"),
    ],
)
def test_refusals_name_their_cause(move, rerolls, cause):
    refusal = Position(card_with({"ones": 3}), (2, 2, 3, 5, 5), rerolls).refusal(move)
    assert cause in str(refusal.error())


def test_players_take_turns_and_get_the_rolls_of_the_rules():
    table = yacht.play(yacht.load_rules("house-four-rolls"), players=2, deal="22355 416 1 6")
    for move in ("keep 5 5", "keep 4 5 5 6", "keep 4 5 5 6"):
        table.play(move)
    with pytest.raises(IllegalMove):
        table.play("keep")
    table.play("score chance")
    assert (table.view.cards[0].filled, table.view.seat) == ({"chance": 26}, 1)
