from random import Random

import pytest

from noripan import blackjack, yacht
from noripan.core.errors import MalformedInput, RulesError
from noripan.core.rules.rulebook import RULE_FILE_LIMIT, read_overrides
from noripan.match.kinds import KINDS, rules_from_text, rules_to_text
from tests.random_rules import random_rules

FAMILY = """# 우리 집 규칙
base = "clubhouse"
rolls = 4

[boxes]
yacht = 100
two-pairs = "matching"
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp949"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_rule_file_as_notepad_saves_it(tmp_path, encoding, newline):
    path = tmp_path / "family.toml"
    path.write_text(FAMILY, encoding=encoding, newline=newline)
    expected = yacht.load_rules("clubhouse", rolls=4, boxes={"yacht": 100, "two-pairs": "matching"})
    assert yacht.load_rules(path) == yacht.load_rules(str(path)) == expected
    assert (expected.rolls, expected.upper_bonus, expected.pays["yacht"]) == (4, 35, 100)


def test_a_rule_file_pasted_from_a_web_page(tmp_path):
    path = tmp_path / "rules.toml"
    path.write_text("decks\u00a0= ２\rbets = true", encoding="utf-8")
    assert blackjack.load_rules(path) == blackjack.load_rules(decks=2, bets=True)


def test_an_empty_file_is_house_and_overrides_come_last(tmp_path):
    path = tmp_path / "rules.toml"
    path.write_text("")
    assert blackjack.load_rules(path) == blackjack.load_rules()
    path.write_text("decks = 2")
    assert blackjack.load_rules(path, decks=3).decks == 3


def test_overrides_as_people_type_them():
    typed = ["Decks = 2", "dealer-hits-soft-17=TRUE", "blackjack_pays='6:5'", "penetration=.5"]
    assert blackjack.load_rules(**read_overrides(typed)) == blackjack.load_rules(
        decks=2, dealer_hits_soft_17=True, blackjack_pays="6:5", penetration=0.5
    )
    rules = yacht.load_rules(**read_overrides(["boxes.full_house=1,000", "boxes.chance=false"]))
    assert (rules.pays["full-house"], "chance" in rules.boxes) == (1000, False)


def test_a_box_that_pays_zero_is_still_on_the_card():
    assert "chance" in yacht.load_rules(boxes={"chance": 0}).boxes


@pytest.mark.parametrize(
    ("game", "source", "overrides", "cause"),
    [
        (yacht, "yatzee", {}, "Did you mean 'yahtzee'"),
        (yacht, "zzz", {}, "Choose from: house, "),
        (yacht, "missing.toml", {}, "no such file"),
        (yacht, "house", {"rols": 4}, "Did you mean 'rolls'"),
        (yacht, "house", {"yacht": 4}, "Did you mean 'boxes.yacht'"),
        (yacht, "house", {"boxes": {"rolls": 4}}, "Did you mean 'rolls'"),
        (yacht, "house", {"boxes": {"ones": 4}}, "'boxes.ones' cannot be changed"),
        (yacht, "house", {"rolls": 7}, "from 1 to 6"),
        (yacht, "house", {"rolls": 2.5}, "whole number"),
        (yacht, "house", {"rolls": True}, "from 1 to 6"),
        (yacht, "house", {"boxes": {"yacht": 1001}}, "0 to 1,000"),
        (yacht, "house", {"boxes": {"chance": "matching"}}, "all, false"),
        (yacht, "house", {"joker": "fre"}, "Did you mean 'free'"),
        (yacht, "yahtzee", {"boxes": {"yacht": False}}, "needs the yacht box"),
        (blackjack, "casino", {"decks": 0}, "1 to 8, infinite"),
        (blackjack, "casino", {"penetration": float("nan")}, "0 to 0.9"),
        (blackjack, "casino", {"blackjack_pays": "3:0"}, "a ratio"),
        (blackjack, "casino", {"charlie": 4}, "5 to 7, false"),
        (blackjack, "casino", {"min_bet": 2000}, "more than the starting chips, 1,000"),
        (blackjack, "casino", {"min_bet": 25, "max_bet": 10}, "more than the largest, 10"),
        (blackjack, "casino", {"bets": 1}, "false, true"),
    ],
)
def test_bad_rules_name_the_cause(game, source, overrides, cause):
    with pytest.raises(RulesError, match=cause):
        game.load_rules(source, **overrides)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("rolls = 4\njoker = free\n", "line 2 is not valid TOML: 'joker = free'"),
        ("rolls = 4\nrolls = 5", "line 2"),
        ('base = "clubhose"', "Did you mean 'clubhouse'"),
        ('bse = "clubhouse"', "Did you mean 'base'"),
        ("a = " + "[" * 5000, "not valid TOML"),
        ("#" * (RULE_FILE_LIMIT + 1), "limit of 64 KiB"),
    ],
    ids=range(6),
)
def test_bad_files_name_the_file_and_the_cause(tmp_path, text, cause):
    path = tmp_path / "bad.toml"
    path.write_text(text)
    with pytest.raises(RulesError, match=rf"bad\.toml.*{cause}"):
        yacht.load_rules(path)


@pytest.mark.parametrize("kind", KINDS.values(), ids=list(KINDS))
def test_any_rule_set_survives_being_stored(kind):
    for seed in range(50):
        rules = random_rules(kind, Random(seed))
        assert rules_from_text(kind.name, rules_to_text(rules)) == rules


def test_a_tiny_penetration_survives_being_stored():
    rules = blackjack.load_rules(penetration="0.00001")
    assert rules_from_text("blackjack", rules_to_text(rules)) == rules


def test_an_added_option_leaves_the_stored_text_of_older_rules_as_it_was():
    """The store groups games by this text, so a change would split a player's stats."""
    stored = (
        '{"bets":true,"blackjack_pays":"3:2","blackjack_ties":"push","dealer_hits_soft_17":false,'
        '"dealer_peeks":true,"decks":6,"double_after_split":true,"double_on":"any",'
        '"first_21_wins":false,"hit_split_aces":false,"insurance":true,"max_hands":4,'
        '"penetration":0.75,"resplit_aces":false,"surrender":"none","ties":"push"}'
    )
    assert rules_from_text("blackjack", stored) == blackjack.load_rules("casino")
    assert rules_to_text(blackjack.load_rules("casino")) == stored
    with pytest.raises(MalformedInput, match="decks is missing"):
        rules_from_text("blackjack", stored.replace('"decks":6,', ""))


def test_a_rule_file_keeps_the_preset_that_it_starts_from(tmp_path):
    path = tmp_path / "table.toml"
    path.write_text('base = "유럽식"\ncharlie = 6\nmax_bet = 5_000', encoding="utf-8")
    preset, settings = KINDS["blackjack"].rulebook.choose(path, {})
    assert preset == "european"
    assert settings == blackjack.load_rules(preset, charlie=6, max_bet=5000).settings()


def test_an_error_for_a_form_has_the_forms_words():
    cause = "“Chance” cannot be '1001'. It takes: .* 1,000, All five dice, Not on the card."
    with pytest.raises(RulesError, match=cause):
        KINDS["yacht"].rulebook.check({"boxes.chance": 1001}, in_words=True)
