import pytest
from msgspec.structs import replace

from noripan.blackjack import (
    Action,
    Bet,
    Game,
    Phase,
    advise,
    basic_chart,
    basic_move,
    load_rules,
    outlook,
    play,
    position,
    solve,
)
from noripan.blackjack.chart import UPCARDS
from noripan.blackjack.coach import expected_return
from noripan.blackjack.engine.cards import RANKS
from noripan.blackjack.engine.game import Opening
from noripan.blackjack.rules import RULEBOOK
from noripan.core.errors import ImpossiblePosition

CASINO = load_rules("casino")

# Basic strategy for four to eight decks, where the dealer stands on soft 17 and a split hand may
# double, as it is printed everywhere.
WELL_KNOWN_CHART = """
        2  3  4  5  6  7  8  9  10 A
    H8  H  H  H  H  H  H  H  H  H  H
    H9  H  Dh Dh Dh Dh H  H  H  H  H
    H10 Dh Dh Dh Dh Dh Dh Dh Dh H  H
    H11 Dh Dh Dh Dh Dh Dh Dh Dh Dh H
    H12 H  H  S  S  S  H  H  H  H  H
    H13 S  S  S  S  S  H  H  H  H  H
    H16 S  S  S  S  S  H  H  H  H  H
    H17 S  S  S  S  S  S  S  S  S  S
    S13 H  H  H  Dh Dh H  H  H  H  H
    S15 H  H  Dh Dh Dh H  H  H  H  H
    S17 H  Dh Dh Dh Dh H  H  H  H  H
    S18 S  Ds Ds Ds Ds S  S  H  H  H
    S19 S  S  S  S  S  S  S  S  S  S
    P2  P  P  P  P  P  P  H  H  H  H
    P4  H  H  H  P  P  H  H  H  H  H
    P5  Dh Dh Dh Dh Dh Dh Dh Dh H  H
    P6  P  P  P  P  P  H  H  H  H  H
    P7  P  P  P  P  P  P  H  H  H  H
    P8  P  P  P  P  P  P  P  P  P  P
    P9  P  P  P  P  P  S  P  P  S  S
    P10 S  S  S  S  S  S  S  S  S  S
    PA  P  P  P  P  P  P  P  P  P  P
"""


def view_after(rules, cards, *moves, bet=10):
    table = play(rules, deal=cards, seed=0)
    for move in (Bet(bet), *moves):
        table.play(move)
    return table.view


def values(view):
    return {each.move: each.value for each in advise(view)}


def best(rules, hand, dealer, **more):
    return advise(position(rules, hand, dealer, **more))[0].move


def test_the_casino_chart_is_the_well_known_one():
    chart = basic_chart(CASINO)
    for row, *codes in map(str.split, WELL_KNOWN_CHART.strip().splitlines()[1:]):
        assert [chart.code(row, upcard) for upcard in UPCARDS] == codes, row


def test_the_chart_follows_the_rules():
    h17, european = basic_chart(load_rules("casino-h17")), basic_chart(load_rules("european"))
    assert [h17.code(row, "A") for row in ("H11", "H16", "H17", "P8")] == ["Dh", "Rh", "Rs", "Rp"]
    assert [european.code(row, "10") for row in ("H11", "P8", "PA")] == ["H", "H", "P"]
    assert european.code("S18", "6") == "S"


def test_two_aces_are_on_the_chart_even_where_they_may_not_be_split():
    assert basic_move(position(CASINO, "A A", "6")) is Action.SPLIT
    assert basic_move(position(load_rules("house"), "A A", "6")) is Action.HIT


def test_jack_and_king_are_a_pair_worth_20():
    mixed = values(position(CASINO, "J K", "6"))
    assert Action.SPLIT in mixed
    assert mixed == values(position(CASINO, "10 10", "6"))
    assert mixed[Action.STAND] == pytest.approx(0.70, abs=0.01)


def test_the_advice_changes_with_the_rules():
    assert best(CASINO, "A 7", "2") is Action.STAND
    assert best(load_rules("casino-h17"), "A 7", "2") is Action.DOUBLE
    assert best(CASINO, "8 8", "10") is Action.SPLIT
    assert best(load_rules("european"), "8 8", "10") is not Action.SPLIT


def test_the_advice_changes_with_the_cards_seen_and_the_chart_does_not():
    view = position(CASINO, "10 6", "10", seen="4 5 5 5")
    assert best(CASINO, "10 6", "10") is Action.HIT
    assert advise(view)[0].move is Action.STAND
    assert basic_move(view) is Action.HIT


@pytest.mark.parametrize(
    ("deal", "holes", "moves"),
    [
        ("10 10 6 {}", "2 5 K", []),
        ("8 A 8 {}", "A 6 K", []),
        ("8 A 8 {} 3", "A 6 9", ["decline", "split"]),
    ],
)
def test_swapping_the_hole_card_changes_no_advice(deal, holes, moves):
    rules = load_rules("single-deck")
    first, *others = [view_after(rules, deal.format(hole), *moves) for hole in holes.split()]
    for view in others:
        assert (advise(view), outlook(view)) == (advise(first), outlook(first))


@pytest.mark.parametrize("peeks", [True, False])
def test_insurance_is_worth_its_side_bet(peeks):
    view = view_after(load_rules("single-deck", dealer_peeks=peeks), "9 A K 5")
    blackjack = 15 / 49
    assert [each.move for each in advise(view)] == [Action.DECLINE, Action.INSURE]
    assert values(view) == pytest.approx({"decline": 0, "insure": blackjack - (1 - blackjack) / 2})
    assert outlook(view).dealer_blackjack_chance == pytest.approx(blackjack)
    assert outlook(view).bust_chance == pytest.approx(42 / 49)
    assert basic_move(view) is Action.DECLINE


def dealt_from(rules, left, cards):
    """The view after a deal from a shoe that is down to these cards."""
    shoe = tuple(left.split().count(rank) for rank in RANKS)
    game = Game.start(rules, Opening(shoe)).apply(Bet(1))
    for card in cards.split():
        game = game.apply_chance(card)
    return game.view()


def test_insurance_pays_in_a_shoe_rich_in_tens():
    view = dealt_from(load_rules("single-deck"), "A 5 6 K K Q Q 10 10", "K A K 5")
    assert values(view) == pytest.approx({"insure": 4 / 6 - 1 / 6, "decline": 0})
    assert advise(view)[0].move is Action.INSURE


def test_the_discards_are_counted_in_only_when_the_round_could_need_them():
    rules = load_rules("single-deck")
    # The dealer's 6 can only meet two tens, and one more is enough for the player.
    assert values(dealt_from(rules, "9 6 7 K K Q Q", "9 6 7 K"))[Action.STAND] == 1
    assert values(dealt_from(rules, "9 6 7 K K", "9 6 7 K")) == values(position(rules, "9 7", "6"))


def test_the_last_split_hand_is_valued_like_any_hand_with_those_cards_gone():
    view = view_after(CASINO, "8 6 8 9 K 3", "split", "stand")
    assert values(view) == values(position(CASINO, "8 3", "6", seen="8 K"))


def test_only_affordable_moves_are_advised():
    view = view_after(CASINO, "5 6 5 9", bet=600)
    assert set(values(view)) == {Action.HIT, Action.STAND}
    assert basic_move(view) is Action.HIT


def test_a_split_with_the_last_chips_can_be_neither_doubled_nor_repeated():
    bare = replace(CASINO, max_hands=2, double_after_split=False)
    assert values(view_after(CASINO, "4 6 4 9", bet=500)) == values(position(bare, "4 4", "6"))
    assert values(view_after(CASINO, "4 6 4 9", bet=10)) == values(position(CASINO, "4 4", "6"))


def test_a_tie_that_the_dealer_wins_is_no_tie():
    assert outlook(position(load_rules("house"), "10 8", "8")).stand_tie_chance > 0.3
    assert outlook(position(load_rules("house-ties-lose"), "10 8", "8")).stand_tie_chance == 0


def test_exact_values_come_out_exact():
    assert values(position(load_rules("casino-h17"), "10 6", "A"))[Action.SURRENDER] == -0.5
    assert outlook(position(CASINO, "5 6", "10")).bust_chance == 0


@pytest.mark.parametrize("ask", [advise, basic_move, outlook])
def test_there_is_no_advice_without_a_decision(ask):
    with pytest.raises(ImpossiblePosition, match="no hand to play"):
        ask(play(CASINO).view)


def test_the_remembered_return_is_the_solvers():
    assert expected_return(CASINO) == solve(CASINO).expected_return


@pytest.mark.parametrize("preset", RULEBOOK.presets)
def test_every_decision_down_to_the_last_cards_gets_advice(preset):
    table = play(load_rules(preset, decks=1, penetration=0.9, bets=False), seed=1)
    for _ in range(600):
        view = table.view
        if view.phase is Phase.SETTLED:
            table.play(Action.AGAIN)
            continue
        advice = advise(view)
        assert sorted(each.move for each in advice) == sorted(view.actions)
        assert all(abs(each.value) <= 8 for each in advice)
        assert basic_move(view) in view.actions
        table.play(Action.SPLIT if Action.SPLIT in view.actions else advice[0].move)
