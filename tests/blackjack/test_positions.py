import pytest

from noripan.blackjack import Action, advise, basic_move, load_rules, play, position
from noripan.blackjack.exact.counts import by_value
from noripan.blackjack.positions import read_shoe
from noripan.core.errors import ImpossiblePosition, MalformedInput

CASINO = load_rules("casino")
ONE_DECK = load_rules("casino", decks=1)
HOUSE = load_rules("house")


@pytest.mark.parametrize("preset", ["house", "casino-h17", "single-deck", "european"])
@pytest.mark.parametrize("hand", ["8 8", "J K", "A 7", "5 6"])
def test_a_position_gets_the_advice_of_the_same_deal_in_play(preset, hand):
    rules = load_rules(preset, bets=False)
    first, second = hand.split()
    dealt = play(rules, deal=f"{first} 10 {second} 4").view
    described = position(rules, hand, "10")
    assert described.actions == dealt.actions
    assert advise(described) == advise(dealt)


def test_cards_may_be_text_or_sequences():
    typed = position(CASINO, "a, 7", "t", seen="5 5 k")
    assert typed == position(CASINO, ["A", 7], 10, seen=("5", "5", "K"))


def test_seen_cards_leave_the_shoe():
    view = position(ONE_DECK, "A 7", "9", seen="5 5 K")
    assert by_value(view.unseen) == (3, 4, 4, 4, 2, 4, 3, 4, 3, 15)
    assert view == position(ONE_DECK, "A 7", "9", shoe="4,4,4,4,2,4,4,4,4,15")


def test_seen_cards_change_nothing_in_an_infinite_deck():
    assert position(HOUSE, "10 6", "9", seen="5 " * 40) == position(HOUSE, "10 6", "9")


def test_an_infinite_deck_holds_any_hand():
    assert advise(position(HOUSE, "A " * 9, "A"))[0].move is Action.STAND


def test_a_10_stands_for_any_ten_value():
    assert by_value(position(ONE_DECK, "10 10", "10", seen="T T T K").unseen)[-1] == 9


def test_a_drawn_21_stands():
    view = position(HOUSE, "7 7 7", "10")
    assert [(each.move, each.value) for each in advise(view)] == [(Action.STAND, 1)]
    assert basic_move(view) is Action.STAND
    assert 0.9 < advise(position(CASINO, "7 7 7", "10"))[0].value < 1


def test_a_21_from_the_smallest_shoe_is_valued_on_that_shoe():
    rules = load_rules("house", first_21_wins=False)
    # The dealer's 10 meets the one 9 that is left, or the 7.
    assert advise(position(rules, "10 9 2", "10", shoe="0,1,0,0,0,0,1,0,2,2"))[0].value == 1


def test_without_a_peek_a_certain_blackjack_is_only_bad_news():
    view = position(load_rules("european"), "5 6", "A", shoe="1,0,0,0,1,1,0,0,0,30")
    assert {each.move: each.value for each in advise(view)} == {
        Action.STAND: -1,
        Action.HIT: -1,
        Action.DOUBLE: -2,
    }


@pytest.mark.parametrize(
    ("hand", "dealer", "more", "cause"),
    [
        ("10 6 K", "9", {}, "already bust, with 26"),
        ("10", "9", {}, "at least two cards"),
        ("", "9", {}, "at least two cards"),
        ("A K", "9", {}, "is a blackjack"),
        ("10 6", "", {}, "exactly one card, not 0"),
        ("10 6", "9 5", {}, "exactly one card, not 2"),
        ("A A A A", "A", {}, "card A: it holds 4, and this takes 5"),
        ("5 5", "9", {"seen": "5 5 5"}, "card 5: it holds 4, and this takes 5"),
        ("K K", "K", {"seen": "K K"}, "card K: it holds 4, and this takes 5"),
        ("K Q", "J", {"seen": "10 " * 14}, "ten-values: it holds 16, and this takes 17"),
        ("A 7", "9", {"shoe": "0,4,4,4,4,4,4,4,4,16"}, "card A: it holds 0, and this takes 1"),
        ("10 6", "9", {"shoe": "0,0,0,0,0,1,0,0,1,5"}, r"too small.*\(7 in all\)"),
        ("10 6", "9", {"seen": "10 " * 14 + "9 8 8 8 8 7 7 7 7 5 5 5 5 4 4 4"}, "too small"),
        ("5 6", "A", {"shoe": "1,0,0,0,1,1,0,0,0,30"}, "gives the dealer blackjack"),
    ],
)
def test_an_impossible_position_is_refused_with_its_cause(hand, dealer, more, cause):
    with pytest.raises(ImpossiblePosition, match=cause):
        position(ONE_DECK, hand, dealer, **more)


def test_seen_cards_and_a_shoe_are_refused_together():
    with pytest.raises(MalformedInput, match="not both"):
        position(CASINO, "10 6", "9", seen="5", shoe=[24] * 10)


def test_a_shoe_is_read_in_any_spacing_and_width():
    assert read_shoe(" ４, 4,4 4,4,4,4,4,04,16,") == (4,) * 9 + (16,)


@pytest.mark.parametrize(
    ("last", "cause"),
    [
        ("", "This one has 9"),
        ("4,16", "This one has 11"),
        ("-1", "cannot be negative"),
        ("1.5", "not a whole number"),
        ("nan", "not a whole number"),
        ("10001", "at most 10,000"),
        pytest.param("9" * 5000, "at most 10,000", id="endless"),
    ],
)
def test_a_bad_shoe_is_refused_with_its_cause(last, cause):
    with pytest.raises(MalformedInput, match=cause):
        read_shoe("4," * 9 + last)
