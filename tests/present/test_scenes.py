from fractions import Fraction
from random import Random

import pytest

from noripan import blackjack, yacht
from noripan.locale import LANGUAGES, speaking
from noripan.match.kinds.yacht.goals import Situation
from noripan.match.setup import seats_for
from noripan.present import words
from noripan.present.blackjack.table import board as blackjack_board
from noripan.present.games import PRESENTERS, presenter_for
from noripan.present.yacht import board as yacht_board


@pytest.mark.parametrize(
    ("amount", "text"),
    [
        ("1000", "1,000"),
        ("2015/2", "1,007.5"),
        ("0", "0"),
        ("-6/5", "-1.2"),
        ("3010/3", "1,003 1/3"),
    ],
)
def test_chips_are_shown_exactly(amount, text):
    assert words.chips(Fraction(amount)) == text


def test_a_small_chance_is_never_shown_as_none():
    assert [words.percent(p) for p in (0, 0.001, 0.5, 0.999, 1)] == [
        "0%",
        "<1%",
        "50%",
        ">99%",
        "100%",
    ]


def test_rules_are_named_after_the_nearest_preset():
    assert words.rules_name(blackjack.load_rules(ties="dealer")) == "Dealer wins ties"
    assert words.rules_name(yacht.load_rules("yahtzee", joker="free")) == "Yahtzee (Joker: Any box)"


def test_like_bots_are_numbered():
    names = words.seat_names(seats_for([], ["easy", "perfect", "easy"]))
    assert names == ["You", "Easy bot 1", "Perfect bot", "Easy bot 2"]


def test_a_single_deck_shows_no_card_twice_between_shuffles():
    random, table = (
        Random(1),
        blackjack.play(blackjack.load_rules("single-deck", bets=False), seed=1),
    )
    seen = []
    for _ in range(2000):
        view = table.view
        if view.phase is blackjack.Phase.SETTLED:
            scene = blackjack_board.scene(view)
            cards = [card for hand in (scene.dealer, *scene.hands) for card in hand.cards]
            seen = cards if view.shuffled else seen + cards
            assert len(set(seen)) == len(seen)
        table.play(random.choice([move for move in view.actions if move != "leave"]))


def test_the_card_previews_only_the_boxes_that_a_forced_joker_may_take():
    position = yacht.position(yacht.load_rules("yahtzee"), "44444", 0, "yacht=50")
    scene = yacht_board.position_scene(Situation(position))
    assert {row.box: row.preview for row in scene.rows if row.preview is not None} == {"fours": 20}
    assert scene.notes == ["A joker! It must go in Fours.", "Another yacht: 100 extra!"]


def test_a_hint_names_what_a_keep_aims_at():
    rules = yacht.load_rules()
    card = {box: 0 for box in rules.boxes if box != "large-straight"} | {"chance": 5}
    best = presenter_for(rules).hint(Situation(yacht.position(rules, "23455", 1, card))).lines[0]
    assert (best.label, best.why) == ("Keep 2 3 4 5", "Large Straight 33%")


def test_a_hint_says_when_this_shoe_favours_another_move_than_basic_strategy():
    view = blackjack.position(blackjack.load_rules("casino"), "10 6", "10", seen="5 " * 12)
    assert (
        "“Hit”, which is no mistake; these cards favour “Stand”"
        in presenter_for(view.rules).hint(view).notes[-1]
    )


@pytest.mark.parametrize(
    ("deal", "moves", "text"),
    [
        ("9 A 9 K", "", "The dealer's blackjack takes your hand. Insurance pays. (0)"),
        (
            "9 A 9 7 K 8",
            "split stand stand",
            "You break even on the split. Insurance is lost. (-5)",
        ),
    ],
)
def test_an_insured_round_tells_the_hands_and_the_side_bet_apart(deal, moves, text):
    table = blackjack.play(blackjack.load_rules("casino"), deal=deal)
    for move in ["bet 10", "insure", *moves.split()]:
        table.play(move)
    assert blackjack_board.scene(table.view).result.text == text


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_move_can_be_typed_as_the_coach_words_it(language):
    position = yacht.position(yacht.load_rules("yatzy"), "22355")
    with speaking(language):
        for move in position.legal_moves():
            assert (
                yacht.notation.read_move(
                    PRESENTERS["yacht"].label_in(Situation(position), move), position.rules
                )
                == move
            )
        for action in (blackjack.Action.INSURE, blackjack.Action.DECLINE):
            assert blackjack.notation.read_insurance(blackjack.notation.title(action)) is action
