import pytest

from noripan import blackjack
from noripan.blackjack.engine.moves import HAND_ACTIONS
from noripan.blackjack.notation import read_action, read_bet, read_cards, read_insurance, title
from noripan.core.errors import MalformedInput
from noripan.locale import LANGUAGES, speaking

HOUSE, CASINO = blackjack.load_rules("house"), blackjack.load_rules("casino")
YES, NO = "y YES 네 예 응 ㅇ ㅇㅇ ㅛ ｙ", "n no 아니오 아니요 ㄴ ㄴㄴ ㅜ"


@pytest.mark.parametrize(
    ("action", "lines"),
    [
        ("hit", "hit,H,ㅗ,히트, ｈ "),
        ("stand", "stand,s,ㄴ,스탠드,스테이"),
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


def test_cards():
    assert read_cards("a, T 10,k  ２") == ("A", "10", "10", "K", "2")
    with pytest.raises(MalformedInput, match="'11' is not a card"):
        read_cards("A 11")
