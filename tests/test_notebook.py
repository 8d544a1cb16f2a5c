"""The Python API in a notebook: into pandas, printed, and called as one would guess."""

import pickle
from xml.etree import ElementTree

import numpy as np
import pytest
from pandas import DataFrame, Series

from noripan import blackjack, yacht
from noripan.blackjack import counting
from noripan.core.display import Tabular
from noripan.core.errors import IllegalMove, ImpossiblePosition, MalformedInput, RulesError

FIGURES = "mean stddev stderr"
RATES = "win_rate tie_rate loss_rate interrupted"


def dice():
    return yacht.position("house", "22355", card="ones=3,yacht=50")


def sixteen():
    return blackjack.position("casino", "10 6", "10")


def counted():
    return blackjack.simulate("casino", 1000, seed=1, count="hi-lo", strategy="basic", ramp="1,4")


RESULTS = {
    "rules": (lambda: yacht.load_rules("yatzy", rolls=4), 1, "rolls straights"),
    "card": (lambda: yacht.position("yahtzee", "22355").card, 15, "box points"),
    "position": (dice, None, "box points would_score"),
    "dice table": (lambda: yacht.play("house", players=2), None, "box seat 0 seat 1"),
    "advice": (lambda: yacht.advise(dice())[:3], 3, "move value"),
    "target advice": (lambda: yacht.advise(dice(), target=9)[:2], 2, "move value points exact"),
    "aims": (lambda: yacht.aims(dice(), "55")[:2], 2, "box chance points"),
    "prospect": (lambda: yacht.prospect(dice(), "twos"), 1, "box chance points"),
    "win chances": (lambda: yacht.win_chances(yacht.play("house", players=3)), 3, "seat chance"),
    "solution": (lambda: yacht.solve("house"), 1, "expected_score"),
    "target": (lambda: yacht.solve_target("classic", 5), 1, "target chance"),
    "games": (lambda: yacht.simulate("house", 10), 1, f"games {FIGURES} bonus_rate"),
    "duel": (lambda: yacht.simulate("house", 10, against="easy"), 1, f"games {FIGURES}"),
    "card table": (lambda: blackjack.play("house", players=2), 3, "seat cards total outcome"),
    "betting table": (lambda: blackjack.play("casino"), 2, "seat cards total outcome"),
    "view": (sixteen, 2, "seat cards total outcome"),
    "moves": (lambda: blackjack.advise(sixteen()), 3, "move value"),
    "outlook": (lambda: blackjack.outlook(sixteen()), 1, "bust_chance dealer_bust_chance"),
    "return": (lambda: blackjack.solve("casino"), 1, "expected_return"),
    "chart": (lambda: blackjack.basic_chart("casino"), 36, "hand 2 3 4 5 6 7 8 9 10 A"),
    "index chart": (lambda: counting.index_chart("casino", "hi-lo"), 36, "hand 2 3"),
    "dealer": (
        lambda: blackjack.dealer_totals("house"),
        10,
        "upcard 17 18 19 20 21 blackjack bust",
    ),
    "rounds": (lambda: blackjack.simulate("casino", 1000), 1, f"rounds {FIGURES} {RATES}"),
    "counted": (counted, 1, f"system ramp ramp_from rounds {FIGURES} {RATES} average_bet"),
}


@pytest.mark.parametrize(("make", "rows", "columns"), RESULTS.values(), ids=RESULTS)
def test_a_result_is_a_table_everywhere(make, rows, columns):
    result = make()
    frame = DataFrame(result)
    assert " ".join(map(str, frame.columns)).startswith(columns)
    assert rows in (None, len(frame))
    assert len(repr(result)) < 400
    assert "<" not in repr(result)
    lines = str(result).splitlines()
    assert max(map(len, lines)) <= 80
    html = ElementTree.fromstring(result._repr_html_())
    assert " ".join(html.itertext()).split() == str(result).split()


def test_the_parts_of_results_go_into_pandas_too():
    games = yacht.simulate("house", 100, seed=1)
    assert DataFrame(games.boxes).loc["average", "chance"] == games.boxes["chance"].average
    assert Series(games.histogram).sum() == 100
    assert pickle.loads(pickle.dumps(games)) == games
    assert DataFrame(blackjack.chances(sixteen())).sum().tolist() == pytest.approx([1] * 3)
    assert DataFrame(counted().counts)["share"].sum() == pytest.approx(1)
    indices = DataFrame(counting.index_chart("casino", "hi-lo").indices)
    assert indices.set_index("hand").loc["insurance", "index"] == 3


def test_a_card_prints_its_boxes_and_adds_up():
    filled = {"fours": 20, "fives": 25, "sixes": 18, "yacht": 50, "extra": 100}
    card = yacht.position("yahtzee", "11111", card=filled).card
    assert DataFrame(card)["points"].sum() == card.total == 248
    assert repr(card) == "Card('fours=20,fives=25,sixes=18,yacht=50,extra=100', total=248)"
    assert str(card).splitlines()[-1].split() == ["total", "248"]


def test_a_table_prints_what_it_asks():
    table = blackjack.play("casino", deal="A 9 K 9")
    assert str(table).splitlines()[0] == "betting, chips 1000: bet 1 to 1000, leave"
    table.play("bet 5")
    assert str(table).splitlines()[0] == "settled, net +1.5, chips 1007.5: again, leave"


def test_text_stays_text_in_html():
    class Marked(Tabular):
        def __iter__(self):
            yield {"<b>": "<script>&"}

        def _caption(self):
            return "</caption>"

    html = ElementTree.fromstring(Marked()._repr_html_())
    assert list(html.itertext()) == ["</caption>", "<b>", "<script>&"]


def test_rules_are_named_by_their_changes():
    rules = blackjack.load_rules(blackjack.load_rules("casino"), decks=8)
    assert repr(rules) == "Rules('casino', decks=8)"
    assert rules == blackjack.load_rules("casino", decks=8)


def test_completion_offers_the_names_that_load_on_first_use():
    assert "solve" in set(dir(yacht)) & set(dir(blackjack))


def test_natural_calls_work():
    table, position = yacht.play("yahtzee", deal="22355"), yacht.position("yahtzee", 22355)
    assert yacht.advise(table) == yacht.advise(table.view) == yacht.advise(position)
    assert yacht.bot_move("perfect", table) == yacht.advise(position)[0].move
    for keep in "keep 5 5", "55", (5, 5), np.array([5, 5]):
        assert yacht.aims(table, keep) == yacht.aims(position, yacht.Keep((5, 5)))
    assert yacht.aims(position, "score fives") == [yacht.Aim(yacht.Box.FIVES, 1, 10)]
    assert yacht.Keep((5, 2, 2)) == yacht.Keep([2, 2, 5])
    assert yacht.solve("yahtzee").expected_score == pytest.approx(254.5877)
    assert 0 < yacht.rarity("house", 250) < 1
    cards = blackjack.play("house", deal=[10, "K", 6, 9])
    assert blackjack.advise(cards) == blackjack.advise(cards.view)
    chart = blackjack.basic_chart("casino")
    assert [chart.code("S18", "K"), chart.code("s18", 3), chart.code("PK", "a")] == ["H", "Ds", "S"]
    assert blackjack.simulate("house", 9, seed=np.int64(1)) == blackjack.simulate(
        "house", 9, seed=1
    )


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: yacht.solve("casino"), RulesError, "no preset named 'casino'"),
        (lambda: yacht.solve(blackjack.load_rules()), RulesError, "of this game"),
        (lambda: blackjack.play(None), RulesError, "not None"),
        (lambda: yacht.play("house", players=1.5), RulesError, "1 to 6 players"),
        (lambda: yacht.simulate("house", seed=1.5), MalformedInput, "whole number, not 1.5"),
        (lambda: blackjack.simulate("house", seed="1"), MalformedInput, "whole number, not '1'"),
        (lambda: yacht.play("house", seed=1.5), MalformedInput, "A seed"),
        (lambda: blackjack.solve("house", threads="2"), MalformedInput, "threads"),
        (lambda: yacht.advise("22355"), MalformedInput, "needs a yacht.Position, not '22355'"),
        (lambda: yacht.advise(dice().card), MalformedInput, "not Card"),
        (lambda: yacht.points_to_come(dice()), MalformedInput, "needs a yacht.Card"),
        (lambda: yacht.win_chances(dice()), MalformedInput, "needs a yacht.Game"),
        (lambda: blackjack.advise(yacht.play("house")), MalformedInput, "needs a blackjack.View"),
        (lambda: blackjack.advise(blackjack.play("casino")), ImpossiblePosition, "no hand"),
        (lambda: yacht.aims(dice(), "keep 6"), IllegalMove, "6"),
        (lambda: blackjack.basic_chart("house").code("H22", "2"), MalformedInput, "no row 'H22'"),
        (lambda: blackjack.basic_chart("house").code("H12", "Z"), MalformedInput, "not a card"),
        (lambda: blackjack.dealer_totals(sixteen())["9"], ImpossiblePosition, "not show 9"),
    ],
)
def test_other_calls_name_their_cause(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


def test_a_finished_game_has_no_advice():
    table = yacht.play("house")
    while not table.is_over:
        table.play(table.legal_moves()[-1])
    with pytest.raises(ImpossiblePosition, match="The card is full"):
        yacht.advise(table)
