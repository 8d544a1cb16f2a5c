import pytest

from noripan import blackjack
from noripan.blackjack import Action
from noripan.blackjack.counting import INSURANCE, SYSTEMS, Index, IndexChart, index_chart
from tests.blackjack.counting.figures import CASINO, EIGHTEEN, eighteen

LATE = blackjack.load_rules("casino", surrender="late")


def found(chart):
    return {(each.hand, each.upcard, each.at_or_above, each.below): each for each in chart.indices}


def chart_with(rules, *indices):
    indices = [Index(*each[:3], *map(Action, each[3:])) for each in indices]
    return IndexChart.of(blackjack.basic_chart(rules), SYSTEMS["hi-lo"], indices)


@pytest.mark.parametrize("published", EIGHTEEN, ids=lambda each: f"{each.hand} v {each.upcard}")
def test_hi_lo_is_within_one_of_the_published_indices(published):
    key = published.hand, published.upcard, published.at_or_above, published.below
    assert abs(found(index_chart(CASINO, "hi-lo"))[key].index - published.index) <= 1


def test_surrender_is_within_one_of_the_published_four():
    ours = found(index_chart(LATE, "hi-lo"))
    for hand, upcard, index in [
        ("H14", "10", 3),
        ("H15", "10", 0),
        ("H15", "9", 2),
        ("H15", "A", 1),
    ]:
        assert abs(ours[hand, upcard, "surrender", "hit"].index - index) <= 1


def test_indices_are_ranked_by_gain():
    chart = index_chart(CASINO, "hi-lo")
    gains = [each.gain for each in chart.indices]
    assert gains == sorted(gains, reverse=True)
    assert gains[-1] > 0
    assert [(each.hand, each.upcard) for each in chart.best(2).indices] == [
        (INSURANCE, "A"),
        ("H16", "10"),
    ]
    assert (chart.insurance, chart.best(0).insurance) == (3, None)


def test_indices_follow_the_rules_and_the_system():
    def double_eleven(rules, system="hi-lo"):
        return found(index_chart(rules, system))["H11", "A", "double", "hit"].index

    assert double_eleven(blackjack.load_rules("casino", dealer_hits_soft_17=True)) <= 0
    assert double_eleven(CASINO) == 1
    assert double_eleven(CASINO, "ko") < 0  # its count starts at -20
    bare = blackjack.load_rules("casino", insurance=False, double_on="none", max_hands=1)
    assert {each.question for each in index_chart(bare, "hi-lo").indices} == {Action.STAND}


def test_tags_of_the_other_sign_turn_the_indices_round():
    chart = index_chart(CASINO, [-tag for tag in SYSTEMS["hi-lo"].tags])
    assert found(chart)["H15", "10", "hit", "stand"].index == -4


def test_a_move_changes_at_its_index():
    chart = eighteen()
    assert [chart.at(count).code("H16", "10") for count in (-1, 0)] == ["H", "S"]
    assert [chart.at(count).code("H9", "2") for count in (0, 1)] == ["H", "Dh"]
    assert [chart.at(count).code("P10", "6") for count in (3, 4)] == ["S", "P"]


def test_a_pair_shares_the_indices_of_its_total_unless_it_is_played_otherwise():
    at_five = eighteen().at(5)
    assert (at_five.code("P5", "10"), at_five.code("P8", "10")) == ("Dh", "P")


def test_each_question_of_a_cell_has_its_own_index():
    chart = chart_with(LATE, ("H15", "10", 4, "stand", "hit"), ("H15", "10", 0, "surrender", "hit"))
    assert [chart.at(count).code("H15", "10") for count in (-1, 0, 4)] == ["H", "Rh", "Rs"]


def test_a_split_that_is_turned_down_falls_back_on_the_total():
    chart = chart_with(CASINO, ("P4", "6", 2, "double", "split"), ("P8", "10", 8, "stand", "split"))
    assert [chart.at(count).code("P4", "6") for count in (1, 2)] == ["P", "Dh"]
    assert [chart.at(count).code("P8", "10") for count in (7, 8)] == ["P", "S"]


def test_the_move_at_the_table_is_by_the_count():
    rules, chart = blackjack.load_rules("casino", bets=False), eighteen()
    tens = blackjack.play(rules, deal="10 K 6 7").view
    small = blackjack.play(rules, deal="4 K 5 7 7")
    small.play("hit")
    assert (chart.answer(tens), chart.answer(small.view)) == ("hit", "stand")
    assert [(each.hand, each.index) for each in chart.indices_for(tens)] == [("H16", 0)]
    assert chart.answer(blackjack.play(rules, deal="4 A 5 7").view) == "decline"
