from contextlib import suppress

import pytest

from noripan import yacht
from noripan.core.errors import MalformedInput
from noripan.locale import LANGUAGES, speaking
from noripan.match.kinds import KINDS
from noripan.yacht.engine.card import Card
from noripan.yacht.notation import CODES, read_move, read_move_at_table, title

HOUSE, CLUBHOUSE, YATZY = map(yacht.load_rules, ("house", "clubhouse", "yatzy"))
MEANINGS = {
    "keep 2 2 5": [
        "2,2,5",
        "2 2 5",
        "225",
        "2, 2, 5,",
        "keep 2 2 5",
        "KEEP522",
        "２２５",
        " 5 22 ",
    ],
    "keep": ["", "  ", "keep"],
    "keep 1": ["1"],
    "score full-house": [
        "score full-house",
        "Full House",
        "fullhouse",
        "풀 하우스",
        "FH",
        "ful",
        "풀하",
    ],
    "score fours": ["포", "fours", "4s"],
    "score four-of-a-kind": ["포 카인드", "포 다이스", "포카드", "포커", "포카", "4k", "four of"],
    "score threes": ["threes", "트레이"],
    "score ones": ["one", "에이스", "1s"],
    "score small-straight": ["S. 스트레이트", "s스트레이트", "스몰", "sma", "ｓｓ", "스스", "리틀"],
    "score large-straight": ["L. 스트레이트", "라지 스트레이트", "라스", "빅 스트레이트"],
    "score chance": ["초이스", "찬스", "cha", "choice"],
    "score yacht": ["야추", "요트", "ya", "Yahtzee", "야찌", "five of a kind"],
    "score fives": ["five", "파이브"],
}


@pytest.mark.parametrize(
    ("line", "token"), [(line, token) for token, lines in MEANINGS.items() for line in lines]
)
def test_lines_as_people_type_them(line, token):
    assert str(read_move(line, HOUSE)) == token


@pytest.mark.parametrize("language", LANGUAGES)
def test_all_that_the_card_shows_can_be_typed(language):
    with speaking(language):
        for box in yacht.Box:
            assert (
                read_move(title(box, YATZY), YATZY).box is read_move(CODES[box], YATZY).box is box
            )


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("preset", KINDS["yacht"].rulebook.presets)
def test_no_start_of_an_open_boxs_name_scores_another_box(preset, language):
    rules = yacht.load_rules(preset)
    card, dice = Card(rules), (1, 2, 2, 4, 6)
    with speaking(language):
        for box in rules.boxes:
            assert read_move_at_table(CODES[box], card, dice).box is box
            name = title(box, rules)
            for end in range(1, len(name) + 1):
                with suppress(MalformedInput):
                    assert read_move_at_table(name[:end], card, dice).box is box


@pytest.mark.parametrize(
    ("line", "filled", "dice", "outcome"),
    [
        ("포", {}, (4, 4, 4, 4, 1), "Fours (4s), Four of a Kind (4k)"),
        ("포", {"fours": 4}, (4, 4, 4, 4, 1), "If you mean Four of a Kind (4k)"),
        ("포", {"four-of-a-kind": 0}, (4, 4, 4, 4, 1), "score fours"),
        ("포에 기록", {}, (4, 4, 4, 4, 1), "score fours"),
        ("파이브", {}, (5, 5, 5, 5, 1), "score fives"),
        ("파이브", {}, (3, 3, 3, 3, 3), "Fives (5s), Yacht (ya)"),
        ("five", {}, (3, 3, 3, 3, 3), "Fives (5s), Yacht (ya)"),
        ("fives", {}, (3, 3, 3, 3, 3), "score fives"),
    ],
)
def test_a_whole_name_is_asked_about_while_it_starts_an_open_box(line, filled, dice, outcome):
    card = Card(HOUSE, {yacht.Box(box): points for box, points in filled.items()})
    try:
        answer = read_move_at_table(line, card, dice)
    except MalformedInput as question:
        answer = question
    assert outcome in str(answer)


def test_a_prefix_need_fit_only_the_boxes_on_this_card():
    assert read_move("thr", CLUBHOUSE).box == "threes"


@pytest.mark.parametrize(
    ("line", "rules", "cause"),
    [
        ("thr", HOUSE, r"Threes \(3s\), Three of a Kind \(3k\)"),
        ("트리플", HOUSE, r"Threes \(3s\), Three of a Kind \(3k\)"),
        ("쓰리", HOUSE, r"Threes \(3s\), Three of a Kind \(3k\)"),
        ("스리", HOUSE, r"Threes \(3s\), Three of a Kind \(3k\)"),
        ("투", YATZY, r"Twos \(2s\), Two Pairs \(2p\)"),
        ("pair", YATZY, r"One Pair \(1p\), Two Pairs \(2p\)"),
        ("스트", HOUSE, "Small Straight .* Large Straight"),
        ("롱 스트레이트", HOUSE, "Small Straight .* Large Straight"),
        ("short straight", HOUSE, "Small Straight .* Large Straight"),
        ("for of a kind", HOUSE, "Three of a Kind .* Four of a Kind"),
        ("three of a knd", CLUBHOUSE, "not a box. Type a name"),
        ("ㄴ", HOUSE, "'ㄴ' is not a box"),
        ("keep ㅋㅋ", HOUSE, "'ㅋㅋ' is not dice"),
        ("one", YATZY, r"Ones \(1s\), One Pair \(1p\)"),
        ("fu", HOUSE, r"Full House \(fh\)"),
        ("풀", HOUSE, r"Full House \(fh\)"),
        ("straight", HOUSE, "Small Straight .* Large Straight"),
        ("ful hose", HOUSE, "Did you mean 'Full House'"),
        ("풀 하우수", HOUSE, "Did you mean 'Full House'"),
        ("2 7", HOUSE, "1 to 6, not 7"),
        ("2.2", HOUSE, "not dice"),
        ("트리플", CLUBHOUSE, r"If you mean Threes \(3s\)"),
        ("쓰리", CLUBHOUSE, r"If you mean Threes \(3s\)"),
        ("keep two", HOUSE, "not dice"),
        ("score 6", HOUSE, r"Sixes \(6s\)"),
        ("score", HOUSE, "not a box"),
        ("\x1b[2J", HOUSE, r"'\\x1b\[2j' is not a box"),
    ],
)
def test_wrong_and_ambiguous_lines_name_the_cause(line, rules, cause):
    with pytest.raises(MalformedInput, match=cause):
        read_move(line, rules)
