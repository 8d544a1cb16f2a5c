"""Rule sets for people: their names, their words, and the house edge."""

from random import Random

import pytest

from noripan import blackjack, yacht
from noripan.locale import LANGUAGES, speaking
from noripan.match.kinds import KINDS
from noripan.present.blackjack.edge import house_edge
from noripan.present.rules import explain, form_fields
from noripan.present.words import rules_as_typed, rules_name
from tests.random_rules import random_rules


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("kind", KINDS.values(), ids=list(KINDS))
def test_any_rules_are_put_into_words_without_their_keys(kind, language):
    for seed in range(30):
        with speaking(language):
            scene = explain(random_rules(kind, Random(seed)))
        assert not set(" ".join([scene.title, *scene.points])) & set("{}_=")


def test_the_chosen_preset_is_named_though_another_is_nearer():
    rules = yacht.load_rules(rolls=4, boxes={"large-straight": 40})
    assert rules_name(rules, "house") == "House rules (Rolls in a turn: 4, Large Straight: 40)"
    assert rules_as_typed(rules) == "house-four-rolls boxes.full-house=all"


def test_a_game_keeps_its_preset_everywhere(noripan):
    name = "House rules (Equal totals: The dealer wins)"
    assert name in noripan("play blackjack --set ties=dealer --deal '10 9 6 9'", "s", "q").out
    for command in ("resume", "review", "stats", "drill blackjack"):
        assert name in " ".join(noripan(command, "q").out.split()), command
    assert noripan("history --json").objects[0]["rules"] == "house-ties-lose"


@pytest.mark.parametrize("command", ["play 야추", "play yacht --rules 야추", ""])
def test_the_korean_game_is_clubhouse(noripan, command):
    shown = noripan(f"--lang ko {command}", *([] if command else ["야추"]), "q").out
    assert "요트 다이스 · 야추" in shown
    assert "초이스" in shown
    assert "쓰리 카인드" not in shown


def test_fixed_points_start_at_what_a_box_usually_pays():
    fields = {field.key: field for field in form_fields(KINDS["yacht"])}
    assert fields["boxes.full-house"].numbers.usual == 25
    assert all(field.numbers.usual for key, field in fields.items() if key.startswith("boxes."))


def test_the_changes_add_up_to_the_house_edge():
    rules = blackjack.load_rules(
        "european", original_bets_only=True, min_bet=50, blackjack_pays="6:5"
    )
    edge = house_edge(rules, "european")
    effects = {change.key: change.value for change in edge.changes}
    assert edge.value == -blackjack.solve(rules).expected_return
    european = -blackjack.solve(blackjack.load_rules("european")).expected_return
    assert european + sum(effects.values()) == pytest.approx(edge.value)
    assert effects["original_bets_only"] < effects["min_bet"] == 0 < effects["blackjack_pays"]


def test_the_command_shows_the_house_edge(noripan):
    shown = " ".join(noripan("rules blackjack --rules single-deck").out.split())
    assert "House edge: 0.15%" in shown
    assert "off the top" in shown
    [figures] = noripan("rules blackjack --rules casino --set decks=2 --json").objects
    assert figures["house_edge"] == pytest.approx(0.0017885990553)
    assert figures["edge_changes"] == {"decks": pytest.approx(0.0017885990553 - 0.0040287023612)}
