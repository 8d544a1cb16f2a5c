from collections import Counter
from functools import cache
from random import Random

import pytest

from noripan import yacht
from noripan.core.errors import IllegalMove, ImpossiblePosition
from noripan.match.kinds.yacht import YACHT
from noripan.yacht import Box, Card, Keep, Position, Score
from tests.random_rules import random_rules
from tests.yacht.exact.cases import EXTREME, random_card, random_dice
from tests.yacht.exact.slow_solver import rolls_after

YAHTZEE = yacht.load_rules("yahtzee")


def random_position(rules, random):
    card = random_card(rules, random, random.randint(1, len(rules.boxes)))
    return Position(card, random_dice(random), random.randrange(rules.rolls))


def all_but(rules, *open_boxes):
    return {box: 5 * (box is Box.CHANCE) for box in rules.boxes if box not in open_boxes}


@pytest.mark.parametrize("seed", range(14))
def test_advice_is_the_legal_moves_best_first(seed):
    random = Random(seed)
    rules = random_rules(YACHT, random)
    for _ in range(40):
        position = random_position(rules, random)
        advice = yacht.advise(position)
        assert Counter(item.move for item in advice) == Counter(position.legal_moves())
        values = [item.value for item in advice]
        assert values == sorted(values, reverse=True)


@pytest.mark.parametrize("rules", [YAHTZEE, EXTREME], ids=["yahtzee", "extreme"])
def test_values_add_up_from_roll_to_roll_and_turn_to_turn(rules):
    """So that a review's luck and costs close."""

    def mean_of_best(card, kept, rerolls):
        return sum(
            chance * yacht.advise(Position(card, dice, rerolls))[0].value
            for dice, chance in rolls_after(kept).items()
        )

    table, gap = yacht.play(rules, seed=1), 0
    while not table.is_over:
        position = table.view.position
        card, best = position.card, yacht.advise(position)[0]
        if position.rerolls == rules.rolls - 1:
            gap += yacht.points_to_come(card) - mean_of_best(card, (), position.rerolls)
        table.play(best.move)
        if isinstance(best.move, Keep):
            gap += best.value - mean_of_best(card, best.move.dice, position.rerolls - 1)
        else:
            [after] = table.view.cards
            gap += best.value - (after.total - card.total + yacht.points_to_come(after))
    assert yacht.points_to_come(table.view.cards[0]) == 0
    assert abs(gap) < 1e-3


def test_scoring_leads_a_keep_that_can_do_no_better():
    card = all_but(YAHTZEE, Box.SMALL_STRAIGHT)
    first, second = yacht.advise(yacht.position(YAHTZEE, "12346", 2, card))[:2]
    assert (first.move, second.move) == (Score(Box.SMALL_STRAIGHT), Keep((1, 2, 3, 4)))
    assert first.value == second.value == 30


def test_the_chance_of_a_fifth_six():
    position = yacht.position(YAHTZEE, "66661", 2, all_but(YAHTZEE, Box.YACHT))
    [aim] = yacht.aims(position, Keep((6, 6, 6, 6)))
    assert (aim.box, aim.chance, aim.points) == (Box.YACHT, pytest.approx(11 / 36), 50)


@pytest.mark.parametrize("seed", range(8))
def test_aims_are_where_following_the_advice_ends(seed):
    random = Random(seed)
    rules = random_rules(YACHT, random)
    rules = yacht.Rules.from_settings(rules.settings() | {"rolls": 4})
    card = random_card(rules, random, random.randint(1, len(rules.boxes)))

    @cache
    def endings(kept, rerolls):
        found = Counter()
        for dice, chance in rolls_after(kept).items():
            move = yacht.advise(Position(card, dice, rerolls))[0].move
            if isinstance(move, Keep):
                found.update(
                    {end: chance * share for end, share in endings(move.dice, rerolls - 1).items()}
                )
            elif points := card.points(move.box, dice):
                found[move.box, points] += chance
        return found

    position = Position(card, random_dice(random), 1 + seed % 3)
    keep = random.choice([move for move in position.legal_moves() if isinstance(move, Keep)])
    chances, totals = Counter(), Counter()
    for (box, points), chance in endings(keep.dice, position.rerolls - 1).items():
        chances[box] += chance
        totals[box] += chance * points

    aims = yacht.aims(position, keep)
    assert {aim.box: aim.chance for aim in aims} == pytest.approx(chances)
    assert {aim.box: aim.chance * aim.points for aim in aims} == pytest.approx(totals)
    assert [aim.chance for aim in aims] == sorted((aim.chance for aim in aims), reverse=True)


def test_aims_refuse_an_illegal_keep():
    with pytest.raises(IllegalMove, match="shows a 6"):
        yacht.aims(yacht.position(YAHTZEE, "12345"), Keep((6,)))
    with pytest.raises(IllegalMove, match="No rolls"):
        yacht.aims(yacht.position(YAHTZEE, "12345", 0), Keep())


@pytest.mark.parametrize(
    "position",
    [
        Position(Card(YAHTZEE), (1, 2, 3, 4), 1),
        Position(Card(YAHTZEE), (0, 2, 3, 4, 5), 1),
        Position(Card(YAHTZEE), (1, 2, 3, 4, 5), 3),
        Position(Card(YAHTZEE, {Box.SIXES: 600}), (1, 2, 3, 4, 5), 1),
        Position(Card(YAHTZEE, {Box.ONE_PAIR: 4}), (1, 2, 3, 4, 5), 1),
        Position(Card(YAHTZEE, all_but(YAHTZEE)), (1, 2, 3, 4, 5), 1),
    ],
)
def test_a_hand_built_position_is_checked(position):
    for ask in (
        yacht.advise,
        lambda it: yacht.aims(it, Keep()),
        lambda it: yacht.bot_move("easy", it),
    ):
        with pytest.raises(ImpossiblePosition):
            ask(position)


def test_a_hand_built_card_is_checked():
    with pytest.raises(ImpossiblePosition, match="Twos cannot hold"):
        yacht.points_to_come(Card(YAHTZEE, {Box.TWOS: 3}))
