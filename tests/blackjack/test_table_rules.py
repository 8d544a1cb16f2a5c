"""Early surrender, original bets only, Charlie and the rest, from the deal to the chart."""

from fractions import Fraction
from random import Random

import pytest
from msgspec.structs import replace

from noripan import blackjack
from noripan.blackjack import Action, Phase, advise, basic_chart, load_rules, position
from noripan.blackjack.chart import ROWS, UPCARDS
from noripan.blackjack.engine.cards import RANKS
from noripan.blackjack.engine.view import Player
from noripan.core.errors import IllegalMove, ImpossiblePosition, MalformedInput
from noripan.match.kinds.blackjack import BLACKJACK
from tests.random_rules import random_rules

NO_HOLE = {"dealer_peeks": False}
ORIGINAL = NO_HOLE | {"original_bets_only": True}


def played(changes, deal, moves):
    table = blackjack.play(load_rules("casino", bets=False, insurance=False, **changes), deal=deal)
    for move in moves.split():
        table.play(move)
    return table


@pytest.mark.parametrize(
    ("changes", "deal", "moves", "net", "outcomes"),
    [
        ({"surrender": "early"}, "10 A 6 K", "surrender", "-1/2", "surrender"),
        ({"surrender": "early"}, "10 A 6 K", "decline", "-1", "dealer-blackjack"),
        ({"surrender": "early"}, "10 9 6 K", "surrender", "-1/2", "surrender"),
        (NO_HOLE | {"surrender": "early-not-ace"}, "10 K 6 A", "surrender", "-1/2", "surrender"),
        (ORIGINAL | {"surrender": "early"}, "10 K 6 A", "surrender", "-1/2", "surrender"),
        (ORIGINAL | {"surrender": "late"}, "10 K 6 A", "surrender", "-1", "dealer-blackjack"),
        (NO_HOLE, "5 K 6 9 A", "double", "-2", "dealer-blackjack"),
        (ORIGINAL, "5 K 6 9 A", "double", "-1", "dealer-blackjack"),
        (
            ORIGINAL,
            "8 K 8 8 7 K 7 K 7 K A",
            "split split hit hit hit",
            "-1",
            "dealer-blackjack returned returned",
        ),
        (ORIGINAL, "8 K 8 7 K 7 K 9", "split hit hit", "-2", "bust bust"),
        (ORIGINAL, "A K K A", "", "0", "push"),
        ({"original_bets_only": True}, "5 K 6 K 2", "double", "-2", "lose"),
        ({"charlie": 5}, "2 K 2 K 2 2 3", "hit hit hit", "1", "charlie"),
        ({"charlie": 5}, "4 K 3 K 4 4 K", "hit hit hit", "-1", "bust"),
        (NO_HOLE | {"charlie": 5}, "2 K 2 2 2 3 A", "hit hit hit", "1", "charlie"),
        (ORIGINAL | {"charlie": 5}, "2 K 2 2 2 3 A", "hit hit hit", "-1", "dealer-blackjack"),
        ({"double_on": "8-11"}, "5 7 3 K K", "double", "2", "win"),
    ],
)
def test_a_round_is_settled(changes, deal, moves, net, outcomes):
    view = played(changes, deal, moves).view
    assert (view.net, view.outcomes) == (Fraction(net), outcomes.split())


@pytest.mark.parametrize(
    ("changes", "deal", "moves", "cause"),
    [
        ({"surrender": "early-not-ace"}, "10 A 6 9", "surrender", "against an ace"),
        ({"surrender": "early"}, "10 K 6 9", "decline surrender", "before the dealer's peek"),
        ({"double_on": "8-11"}, "A 6 7 9", "double", "hard 8-11"),
        (
            {"hit_split_aces": True, "double_split_aces": False},
            "A 6 A 9 5",
            "split double",
            "split ace",
        ),
    ],
)
def test_a_move_is_refused(changes, deal, moves, cause):
    with pytest.raises(IllegalMove, match=cause):
        played(changes, deal, moves)


def test_a_position_is_the_offer_of_early_surrender_unless_the_peek_is_over():
    rules = load_rules("casino", surrender="early")
    offer, later = position(rules, "10 4", "10"), position(rules, "10 4", "10", after_peek=True)
    assert (offer.phase, later.phase) == (Phase.SURRENDER, Phase.PLAYING)
    blackjack_chance = 24 / 309
    assert {each.move: each.value for each in advise(offer)} == {
        Action.SURRENDER: -0.5,
        Action.DECLINE: pytest.approx(
            (1 - blackjack_chance) * advise(later)[0].value - blackjack_chance
        ),
    }
    assert blackjack.basic_move(offer) is Action.SURRENDER


def test_a_hand_cannot_go_on_past_a_charlie():
    rules = load_rules("casino", charlie=5)
    assert [(each.move, each.value) for each in advise(position(rules, "2 2 2 2 3", "9"))] == [
        (Action.STAND, 1)
    ]
    with pytest.raises(ImpossiblePosition, match="already won"):
        position(rules, "2 2 2 2 3 3", "9")


def test_the_chart_gives_early_surrender():
    """The hands that are commonly published for it."""
    chart = basic_chart(load_rules("casino", surrender="early"))
    given_up = {up: [row for row in ROWS if chart.code(row, up)[0] == "R"] for up in ("10", "A")}
    assert given_up == {
        "10": ["H14", "H15", "H16", "P7", "P8"],
        "A": ["H5", "H6", "H7", "H12", "H13", "H14", "H15", "H16", "H17", "P3", "P6", "P7", "P8"],
    }


@pytest.mark.parametrize("charlie", [5, 6, 7])
def test_with_an_infinite_deck_the_chart_plays_every_length_of_hand_perfectly(charlie):
    rules, random = load_rules("casino", decks="infinite", charlie=charlie), Random(0)
    hands = (random.choices("AAA222334567", k=random.randrange(3, charlie)) for _ in range(600))
    for cards in (cards for cards in hands if blackjack.Hand(tuple(cards)).total < 21):
        view = position(rules, cards, random.choice(UPCARDS))
        assert blackjack.basic_move(view) is advise(view)[0].move


def test_a_chart_with_charlie_is_saved_read_and_simulated(tmp_path):
    rules = load_rules("casino", decks="infinite", charlie=5, surrender="early")
    chart, path = basic_chart(rules), tmp_path / "chart.csv"
    assert (chart.code("H14", "6"), chart.code("H14/4", "6")) == ("S", "H")
    path.write_text(blackjack.write_chart(chart))
    assert blackjack.read_chart(path) == chart
    result = blackjack.simulate(rules, 4_000_000, seed=1, strategy=path)
    assert result.mean == pytest.approx(
        blackjack.solve(rules).expected_return, abs=4 * result.stderr
    )
    path.write_text(blackjack.write_chart(chart).replace("H14/4", "H14/9"))
    with pytest.raises(MalformedInput, match="H14/9"):
        blackjack.read_chart(path)


def test_drills_ask_about_the_offer_and_about_long_hands():
    judge, rules = BLACKJACK.judge(), load_rules("casino", surrender="early", charlie=5, min_bet=25)
    random = Random(0)
    views = [judge.fresh_position(rules, random) for _ in range(80)]
    assert {view.phase for view in views} == {Phase.SURRENDER, Phase.PLAYING}
    assert {len(view.hand.cards) for view in views} == {2, 3, 4}
    assert judge.lesson(position(rules, "10 4", "6")) != judge.lesson(
        position(rules, "2 3 4 5", "6")
    )
    verdict = judge.assess(position(rules, "10 6", "A"), Action.DECLINE)
    assert (verdict.best, verdict.topic) == (Action.SURRENDER, "surrender")


@pytest.mark.parametrize("seed", range(8))
def test_any_rules_have_a_chart_that_survives_its_file(seed, tmp_path):
    chart = basic_chart(random_rules(BLACKJACK, Random(seed)))
    (tmp_path / "chart.csv").write_text(blackjack.write_chart(chart))
    assert blackjack.read_chart(tmp_path / "chart.csv") == chart


def test_the_coach_counts_on_a_new_deck_when_a_full_table_holds_the_old_one():
    view = position(load_rules("single-deck"), "10 6", "9")
    rest = [rank for rank, count in zip(RANKS, view.unseen, strict=True) for _ in range(count)]
    hole = rest.pop()
    others = tuple(
        Player(1 + seat, 1, 100, (blackjack.Hand(tuple(rest[seat::4])),)) for seat in range(4)
    )
    crowded = replace(view, players=others, unseen=tuple(int(rank == hole) for rank in RANKS))
    fresh = {each.move: each.value for each in advise(view)}
    assert {each.move: each.value for each in advise(crowded)} == pytest.approx(fresh, abs=0.1)
