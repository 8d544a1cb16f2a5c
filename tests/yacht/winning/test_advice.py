from random import Random

import numpy as np
import pytest

from noripan import yacht
from noripan.core.errors import ImpossiblePosition, MalformedInput, NoripanError
from noripan.match.kinds.yacht import YACHT
from noripan.yacht import Box, Card, Game, Keep, Score
from noripan.yacht.exact.mean import solved, variances
from noripan.yacht.winning import solver
from noripan.yacht.winning.curves import curve_table
from noripan.yacht.winning.tables import cache
from tests.random_rules import random_rules
from tests.yacht.exact.cases import random_card

HOUSE, YAHTZEE = yacht.load_rules(), yacht.load_rules("yahtzee")
ONLY_CHANCE = {box: 0 for box in HOUSE.boxes if box != Box.CHANCE}


def last_turn(dice, rerolls, opponents_total):
    position = yacht.position(HOUSE, dice, rerolls, ONLY_CHANCE)
    return position, [ONLY_CHANCE | {Box.CHANCE: opponents_total}]


def test_a_long_shot_beats_a_certain_loss():
    position, against = last_turn("44556", 1, 25)
    assert yacht.advise(position)[0].move == Score(Box.CHANCE)
    best = yacht.advise(position, against=against)[0]
    assert (best.move, best.value) == (Keep((4, 5, 5, 6)), pytest.approx(0.25))
    assert best.points == pytest.approx(23.5)
    assert yacht.bot_move("champion", position, against) == best.move
    assert yacht.bot_move("champion", position) == Score(Box.CHANCE)
    assert yacht.aims(position, best.move, against=against) == [
        yacht.Aim(Box.CHANCE, pytest.approx(1), 23.5)
    ]


@pytest.mark.parametrize(("target", "chance"), [(0, 1), (5, 1), (999, 0)])
def test_equal_chances_go_by_points(target, chance):
    position = yacht.position(HOUSE, "12446", 2, dict.fromkeys(HOUSE.boxes[:-3], 0))
    advice = yacht.advise(position, target=target)
    assert {each.value for each in advice} == {chance}
    by_points = yacht.advise(position)
    assert [(it.move, it.points) for it in advice] == [(it.move, it.value) for it in by_points]
    aims = yacht.aims(position, Keep((4, 4)), target=target)
    for aim, for_points in zip(aims, yacht.aims(position, Keep((4, 4))), strict=True):
        assert (aim.box, aim.chance) == (for_points.box, pytest.approx(for_points.chance))


def test_the_champion_plays_for_points_once_the_game_is_decided():
    position = yacht.position(HOUSE, "12446", 2, ONLY_CHANCE)
    for yacht_box in 0, 50:
        against = [ONLY_CHANCE | {Box.CHANCE: 5, Box.YACHT: yacht_box}]
        assert yacht.bot_move("champion", position, against) == Keep((6,))


@pytest.mark.parametrize(
    ("rules", "players", "target"),
    [
        (HOUSE, 2, None),
        (HOUSE, 6, None),
        (HOUSE, 1, 210),
        (YAHTZEE, 3, None),
        (YAHTZEE, 1, 250),
        (random_rules(YACHT, Random(3)), 2, None),
    ],
)
def test_the_chances_hold_together_through_a_game(rules, players, target):
    """A move leads to the chance that it was given, and a die changes nothing on average."""

    def chances(game):
        found = yacht.win_chances(game, target=target)
        assert target or sum(found.by_seat) == pytest.approx(1, abs=1e-6)
        assert all(0 <= chance <= 1 for chance in found.by_seat)
        return np.array(found.by_seat)

    random, game = Random(1), Game.start(rules, players)
    assert target or chances(game) == pytest.approx(1 / players)
    while game.turn is not None:
        if len(game.dice) == 5:
            advice = yacht.advise(game.position, target=target, against=game.opponents)
            assert chances(game)[game.seat] == pytest.approx(advice[0].value, abs=3e-5)
            seat, chosen = game.seat, random.choice(advice[:2])
            game = game.apply(chosen.move)
            # An estimate may give way to a better one between turns.
            slack = 2e-6 if chosen.exact else 2e-5 if isinstance(chosen.move, Keep) else 0.08
            assert chances(game)[seat] == pytest.approx(chosen.value, abs=slack)
        else:
            thrown = [game.apply_chance(face) for face in "123456"]
            if len(game.dice) == 4:
                mean = np.mean([chances(each) for each in thrown], axis=0)
                assert chances(game) == pytest.approx(mean, abs=0.003)
            game = random.choice(thrown)
    totals = np.array(game.returns())
    won = totals >= target if target else (totals == totals.max()) / sum(totals == totals.max())
    assert yacht.win_chances(game, target=target) == yacht.Chances(
        pytest.approx(won * 1.0), exact=True
    )


def test_the_variance_is_the_published_one():
    """Of optimal solo Yahtzee, which has the free joker."""
    solution = solved(yacht.load_rules("yahtzee", joker="free"))
    assert variances(solution)[0, 0] ** 0.5 == pytest.approx(59.61, abs=0.2)


def test_rarity():
    shares = [yacht.rarity(HOUSE, score) for score in (0, 200, 250, 999)]
    assert shares == pytest.approx([1, 0.5604, 0.1236, 0], abs=0.005)


def test_games_share_tables_within_one_bound(monkeypatch):
    monkeypatch.setattr(cache, "KEPT_BYTES", 300_000)
    monkeypatch.setattr(solver, "kept_tables", cache.TableCache())
    random, under = Random(1), solver.chance_solver(YAHTZEE)
    cards = [random_card(YAHTZEE, random, 4) for _ in range(30)]
    tables = [under.whole_rows([under.arrays.state(card)]) for card in cards]
    assert 0 < solver.kept_tables.nbytes <= 300_000 < sum(table.nbytes for table in tables)
    later = cards[-1].write(cards[-1].open_boxes[0], (1, 2, 2, 3, 3))
    assert under.whole_rows([under.arrays.state(later)]) is tables[-1]


def test_extra_bonuses_count():
    card = dict.fromkeys(YAHTZEE.boxes[:-2], 0) | {"yacht": 50, "fours": 20}
    plain = yacht.position(YAHTZEE, "66665", 0, card)
    with_extra = yacht.position(YAHTZEE, "66665", 0, card | {"extra": 100})
    assert [yacht.advise(it, target=199)[0].value for it in (plain, with_extra)] == [0, 1]


@pytest.mark.parametrize(
    ("rules", "card", "against", "cause"),
    [
        (HOUSE, "yacht=50,ones=5,extra=100", [], "no extra yacht bonus"),
        (YAHTZEE, "yacht=0,ones=5,extra=100", [], "needs points in the yacht box"),
        (YAHTZEE, "yacht=50,ones=5,extra=50", [], "It can have: 0, 100."),
        (YAHTZEE, "yacht=50,ones=5,twos=4,extra=200", [], "It can have: 0, 100."),
        (YAHTZEE, "yacht=50,ones=5,extra=100,extra=100", [], "lists extra twice"),
        (HOUSE, "ones=3", [""], "You have filled 1, and opponent 1 has filled 0"),
        (HOUSE, "", ["", "ones=3,twos=4"], "opponent 2 has filled 2"),
        (HOUSE, "", ["ones=3", ""], "Opponent 1 has filled more boxes than opponent 2"),
        (HOUSE, "", ["", "twos=3"], "Opponent 2: Twos cannot hold"),
        (HOUSE, "", ["nonsense"], "Opponent 1: 'nonsense' is not a box with its points"),
        (HOUSE, "", [Card(YAHTZEE)], "other rules"),
        (HOUSE, "", [""] * 6, "1 to 6 players, not 7"),
    ],
)
def test_cards_that_no_game_could_produce(rules, card, against, cause):
    with pytest.raises(NoripanError, match=cause):
        yacht.advise(yacht.position(rules, "12345", card=card), against=against)


def test_one_goal_at_a_time():
    with pytest.raises(MalformedInput, match="not both"):
        yacht.advise(yacht.position(HOUSE, "12345"), target=200, against=[""])
    with pytest.raises(ImpossiblePosition, match="take turns"):
        yacht.win_chances(Game((Card(HOUSE, {Box.ONES: 1}), Card(HOUSE))))


def test_an_estimated_target_knows_the_step_at_the_upper_bonus():
    """Without that step, the curve is nearly 10 points out."""
    rules = yacht.load_rules("yatzy")
    filled = "1s=3,2s=6,3s=9,4s=12,one-pair=10,two-pairs=18,three-of-a-kind=15,small-straight=15"
    under, needs = solver.chance_solver(rules), np.arange(1, 250)
    states = np.full(len(needs), under.arrays.state(yacht.position(rules, "12345", 2, filled).card))
    estimated = curve_table(under, states, for_target=True).chances(states, needs)
    assert estimated == pytest.approx(under.whole_rows(states).chances(states, needs), abs=0.04)
