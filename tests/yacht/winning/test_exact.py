"""chance_figures.json comes from an independent float64 solver, and the chances from an empty card
from another in C."""

import json
from pathlib import Path
from random import Random

import pytest

from noripan import yacht
from noripan.core.errors import MalformedInput
from noripan.match.kinds.yacht import YACHT
from tests.random_rules import random_rules
from tests.yacht.exact.cases import EXTREME, random_card, random_dice, rules_of
from tests.yacht.winning.slow_minimax import SlowMinimax

FIGURES = json.loads(Path(__file__).with_name("chance_figures.json").read_text())
HOUSE = yacht.load_rules()
JOKERS = [
    yacht.load_rules("yahtzee"),
    yacht.load_rules("yahtzee", joker="free", extra_yacht_bonus=20, rolls=2),
]
RULE_SETS = [*JOKERS, *JOKERS, *(random_rules(YACHT, Random(seed)) for seed in range(8))]


def values_of(advice):
    assert all(each.exact for each in advice)
    return {each.move: each.value for each in advice}


def positions_on(card, random):
    return [
        yacht.Position(card, random_dice(random), random.randrange(card.rules.rolls))
        for _ in range(12)
    ]


def outlook(card):
    return card.total + yacht.points_to_come(card)


def rival_for(card, random, open_boxes):
    """A card that leaves the game in doubt."""
    cards = [random_card(card.rules, random, open_boxes) for _ in range(40)]
    return min(cards, key=lambda other: abs(outlook(other) - outlook(card)))


@pytest.mark.parametrize("case", FIGURES, ids=lambda case: case["preset"])
def test_every_figure_of_an_independent_solver(case):
    position = yacht.position(rules_of(case), case["dice"], case["rerolls"], case["card"])
    advice = yacht.advise(position, target=case.get("target"), against=case.get("against", ()))
    values = {str(move): value for move, value in values_of(advice).items()}
    assert values == pytest.approx(case["moves"], abs=2e-6)


@pytest.mark.parametrize(
    ("target", "chance", "for_points"), [(200, 0.62855, 0.5604), (250, 0.14727, 0.1236)]
)
def test_chances_from_an_empty_card(target, chance, for_points):
    reports = []
    solution = yacht.solve_target(HOUSE, target, progress=lambda *report: reports.append(report))
    assert solution.chance == pytest.approx(chance, abs=1e-5)
    assert solution.chance_playing_for_points == pytest.approx(for_points, abs=1e-4)
    assert reports == sorted(reports)
    assert reports[0][0] < reports[-1][0] == reports[-1][1]
    at_the_start = yacht.win_chances(yacht.Game.start(HOUSE), target=target)
    assert at_the_start == yacht.Chances((pytest.approx(chance, abs=1e-5),), exact=True)


def test_the_chances_for_points_add_up_to_the_mean():
    boxes = {str(box): False for box in HOUSE.pays} | {"yacht": 9}
    rules = yacht.load_rules(
        rolls=2, upper_bonus=5, upper_bonus_at=9, extra_yacht_bonus=3, joker="forced", boxes=boxes
    )
    solutions = [yacht.solve_target(rules, target, threads=1) for target in range(1, 130)]
    mean = sum(each.chance_playing_for_points for each in solutions)
    assert mean == pytest.approx(yacht.points_to_come(yacht.Card(rules)), abs=1e-4)
    assert sum(each.chance for each in solutions) > mean + 0.1


def test_targets_at_the_limits():
    assert yacht.solve_target(HOUSE, 0) == yacht.TargetSolution(0, 1, 1)
    assert yacht.solve_target(HOUSE, 100_000) == yacht.TargetSolution(100_000, 0, 0)
    for target in -1, 2.5, 100_001, "9":
        with pytest.raises(MalformedInput, match="whole number from 0 to 100,000"):
            yacht.solve_target(HOUSE, target)
    with pytest.raises(MalformedInput, match="limit is 4 GB"):
        yacht.solve_target(EXTREME, 12_000)


@pytest.mark.parametrize(("seed", "rules"), list(enumerate(RULE_SETS)))
def test_targets_agree_with_the_slow_solver(seed, rules):
    random = Random(seed)
    card = random_card(rules, random, open_boxes=2)
    target = round(outlook(card)) + random.choice([0, 5, rules.extra_yacht_bonus])
    slow = SlowMinimax(target)
    for position in positions_on(card, random):
        found = values_of(yacht.advise(position, target=target))
        assert found == pytest.approx(slow.values(position), abs=2e-6)


@pytest.mark.parametrize(("seed", "rules"), list(enumerate(RULE_SETS)))
def test_two_players_agree_with_the_slow_minimax(seed, rules):
    random, slow = Random(seed), SlowMinimax()
    card = random_card(rules, random, open_boxes=2)
    rival = rival_for(card, random, open_boxes=1 + (seed % 3 == 0))
    for position in positions_on(card, random):
        found = values_of(yacht.advise(position, against=[rival]))
        assert found == pytest.approx(slow.values(position, [rival]), abs=2e-6)


@pytest.mark.parametrize("players", range(2, 7))
def test_the_last_turn_is_exact_for_any_number_with_ties_shared(players):
    random, slow = Random(players), SlowMinimax()
    filled = {box: 0 for box in HOUSE.boxes if box != yacht.Box.CHANCE}
    card = yacht.Card(HOUSE, filled)
    scores = [24] * (players - 1) if players != 4 else [24, 20, 24]
    rivals = [yacht.Card(HOUSE, filled | {yacht.Box.CHANCE: score}) for score in scores]
    for position in positions_on(card, random):
        found = values_of(yacht.advise(position, against=rivals))
        assert found == pytest.approx(slow.values(position, rivals), abs=2e-6)

    chances = yacht.win_chances(yacht.Game((*rivals, card), seat=players - 1))
    own = slow.keeps(tuple((each, each.total) for each in (card, *rivals)))[-1][0]
    shares = [(1 - own) * (score == 24) / scores.count(24) for score in scores]
    assert chances == yacht.Chances(pytest.approx((*shares, own), abs=2e-6), exact=True)


@pytest.mark.parametrize("preset", ["clubhouse", "yahtzee"])
def test_what_is_promised_to_be_exact_is(preset):
    rules, random = yacht.load_rules(preset), Random(1)
    seven, three = random_card(rules, random, 7), random_card(rules, random, 3)
    dice, empty = (1, 2, 3, 4, 6), yacht.Card(rules)
    assert yacht.advise(yacht.Position(seven, dice, 2), target=round(outlook(seven)))[0].exact
    assert yacht.advise(yacht.Position(three, dice, 2), against=[three])[0].exact
    assert not yacht.advise(yacht.Position(empty, dice, 2), target=200)[0].exact
    assert not yacht.advise(yacht.Position(seven, dice, 2), against=[seven])[0].exact
    assert not yacht.advise(yacht.Position(three, dice, 2), against=[three, three])[0].exact
