from itertools import combinations_with_replacement

import pytest

from noripan.blackjack.chart import ROWS, UPCARDS, Chart, row_of, total_row_of
from noripan.blackjack.engine.cards import RANKS, Hand
from noripan.blackjack.engine.moves import HAND_ACTIONS, Action
from noripan.blackjack.hand_rules import is_closed
from noripan.blackjack.rules import load_rules
from noripan.core.errors import MalformedInput

HIT, STAND, DOUBLE, SPLIT, SURRENDER = HAND_ACTIONS


def chart_of(**rows):
    """Stands everywhere, but for these rows against a ten."""
    cells = {(row, upcard): [STAND] for row in ROWS for upcard in UPCARDS}
    return Chart(cells | {(row, "10"): cell for row, cell in rows.items()})


def hand(cards):
    return Hand(tuple(cards.split()))


@pytest.mark.parametrize(
    ("cards", "row"),
    [
        ("10 2", "H12"),
        ("A 7", "S18"),
        ("A 7 9", "H17"),
        ("A A A", "S13"),
        ("8 8", "P8"),
        ("K Q", "P10"),
        ("A A", "PA"),
    ],
)
def test_rows(cards, row):
    assert row_of(hand(cards)) == row


def test_the_rows_are_just_those_of_hands_that_can_face_a_decision():
    hands = [Hand(cards) for n in (2, 3, 4) for cards in combinations_with_replacement(RANKS, n)]
    rows = {
        row(each)
        for each in hands
        if not is_closed(each, load_rules())
        for row in (row_of, total_row_of)
    }
    assert rows == set(ROWS)


@pytest.mark.parametrize(
    ("ranking", "code"),
    [
        ([HIT, DOUBLE, STAND], "H"),
        ([DOUBLE, STAND, HIT], "Ds"),
        ([SURRENDER, SPLIT, HIT], "Rp"),
        ([SURRENDER, DOUBLE, HIT, SPLIT], "Rdh"),
        (["double", "hit"], "Dh"),
    ],
)
def test_a_ranking_is_cut_to_its_code(ranking, code):
    assert chart_of(P8=ranking).code("P8", "10") == code


def test_the_first_allowed_move_is_made():
    chart = chart_of(P8=[SURRENDER, SPLIT], H16=[DOUBLE, HIT])
    allowed = [SURRENDER, SPLIT, DOUBLE, HIT, STAND]
    moves = [chart.move(hand("8 8"), "K", allowed[start:]) for start in range(len(allowed))]
    assert moves == allowed


def test_a_pair_that_is_not_to_be_split_ignores_its_total():
    assert chart_of(H16=[HIT]).move(hand("8 8"), "10", [HIT, STAND]) is Action.STAND


@pytest.mark.parametrize("rows", [{"H9": [SPLIT]}, {"H9": [DOUBLE]}, {"H9": []}])
def test_a_cell_that_cannot_be_played_is_refused(rows):
    with pytest.raises(MalformedInput, match="H9 against 10"):
        chart_of(**rows)
