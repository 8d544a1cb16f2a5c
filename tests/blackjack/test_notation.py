import pytest

from noripan import blackjack
from noripan.blackjack.engine.cards import Hand
from noripan.blackjack.engine.moves import HAND_ACTIONS
from noripan.blackjack.notation import (
    hand_totalling,
    read_action,
    read_bet,
    read_cards,
    read_insurance,
    read_surrender,
    title,
)
from noripan.core.errors import MalformedInput
from noripan.locale import LANGUAGES, speaking

HOUSE, CASINO = blackjack.load_rules("house"), blackjack.load_rules("casino")
YES, NO = "y YES 네 예 응 ㅇ ㅇㅇ ㅛ ｙ", "n no 아니오 아니요 ㄴ ㄴㄴ ㅜ"


@pytest.mark.parametrize(
    ("action", "lines"),
    [
        ("hit", "hit,H,ㅗ,히트, ｈ ,고"),
        ("stand", "stand,s,ㄴ,스탠드,스테이,스톱"),
        ("double", "double,d,더블 다운,더블"),
        ("split", "split,p,ㅔ,스플릿"),
        ("surrender", "surrender,r,서렌더"),
    ],
)
def test_moves(action, lines):
    assert {read_action(line, CASINO) for line in lines.split(",")} == {action}


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_move_can_be_typed_as_it_is_shown(language):
    with speaking(language):
        assert tuple(read_action(title(action), CASINO) for action in HAND_ACTIONS) == HAND_ACTIONS


def test_yes_and_no_answer_another_card_and_insurance():
    assert {read_action(line, HOUSE) for line in YES.split()} == {"hit"}
    assert {read_action(line, HOUSE) for line in NO.split()} == {"stand"}
    assert {read_insurance(line) for line in [*YES.split(), "보험"]} == {"insure"}
    assert {read_insurance(line) for line in NO.split()} == {"decline"}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("ㅇ", "more than one"),
        ("y", "more than one"),
        ("ㄱ", "not a move"),
        ("", "empty"),
        ("stnad", "'stand'"),
    ],
)
def test_lines_that_are_no_casino_move(line, cause):
    with pytest.raises(MalformedInput, match=cause):
        read_action(line, CASINO)


@pytest.mark.parametrize(
    ("line", "chips"), [("1,000", 1000), (" 25 ", 25), ("１０", 10), ("bet 5", 5), ("50칩", 50)]
)
def test_bets(line, chips):
    assert read_bet(line).chips == chips


@pytest.mark.parametrize("line", ["nan", "inf", "1e9", "2.5", "1,00", "1.000", "1 0", "-5"])
def test_bets_that_are_no_whole_number(line):
    with pytest.raises(MalformedInput, match=r"whole number|negative"):
        read_bet(line)


@pytest.mark.parametrize("line", ["", "zzz"])
def test_an_error_names_the_keys_that_the_prompt_offers(line):
    for rules, keys in ((HOUSE, "y to hit or n to stand"), (CASINO, "h to hit or s to stand")):
        with pytest.raises(MalformedInput, match=keys):
            read_action(line, rules)


def test_go_never_surrenders():
    assert read_surrender("고") == "decline"


def test_every_total_has_a_hand_that_is_a_pair_only_if_it_must_be():
    for prefix, totals in (("", range(4, 22)), ("하드 ", range(4, 22)), ("S", range(12, 22))):
        for total in totals:
            hand = Hand(hand_totalling(f"{prefix}{total}"))
            assert (hand.total, hand.is_soft, hand.is_blackjack) == (total, prefix == "S", False)
            assert len(set(hand.cards)) > 1 or hand.cards[0] in ("A", "2", "10")
    assert {hand_totalling(text) for text in ("88", "22", "3", "A7", "10 6", "soft 11")} == {None}


def test_cards():
    assert read_cards("A7 106 10-j 88") == ("A", "7", "10", "6", "10", "J", "8", "8")
    assert read_cards("a, T 10,k  ２") == ("A", "10", "10", "K", "2")
    with pytest.raises(MalformedInput, match="'11' is not a card"):
        read_cards("A 11")
