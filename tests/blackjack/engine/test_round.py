"""Rounds dealt card by card: player, upcard, player, hole card, then the draws."""

from fractions import Fraction

import pytest

from noripan import blackjack
from noripan.blackjack import Action, Game, Hand, Phase
from noripan.blackjack.engine.game import Opening
from noripan.blackjack.engine.shoe import full_shoe
from noripan.core.chance import Chance
from noripan.core.errors import IllegalMove
from noripan.core.table import Table


def dealt(deal, moves="", preset="house", bet=10, **overrides):
    rules = blackjack.load_rules(preset, **overrides)
    table = blackjack.play(rules, deal=deal, seed=0)
    for move in [f"bet {bet}"] * rules.bets + moves.split():
        table.play(move)
    return table


def casino(deal, moves="", **overrides):
    return dealt(deal, moves, "casino", **overrides).view


@pytest.mark.parametrize(
    ("cards", "total", "is_soft"),
    [
        ("A A", 12, True),
        ("A 5 10", 16, False),
        ("A A A A 7", 21, True),
        ("A A 10", 12, False),
        ("J K", 20, False),
        ("A 6", 17, True),
    ],
)
def test_totals(cards, total, is_soft):
    hand = Hand(tuple(cards.split()))
    assert (hand.total, hand.is_soft) == (total, is_soft)


@pytest.mark.parametrize(
    ("deal", "moves", "outcome", "net", "dealer"),
    [
        ("A 9 K 7", "", "blackjack", 1, "9 7"),
        ("A A K K", "", "dealer-blackjack", -1, "A K"),
        ("9 K 9 A", "", "dealer-blackjack", -1, "K A"),
        ("10 9 6 7 K", "hit", "bust", -1, "9 7"),
        ("10 9 6 7 5", "hit", "twenty-one", 1, "9 7"),
        ("10 9 2 7 K", "stand", "dealer-bust", 1, "9 7 K"),
        ("10 9 10 7 5", "stand", "lose", -1, "9 7 5"),
        ("10 A 8 6", "stand", "win", 1, "A 6"),
        ("10 A 8 A 5", "stand", "win", 1, "A A 5"),
        ("10 A 8 5 10 2", "stand", "push", 0, "A 5 10 2"),
        ("A 10 A 7 5", "hit stand", "push", 0, "10 7"),
    ],
)
def test_house_rounds(deal, moves, outcome, net, dealer):
    view = dealt(deal, moves).view
    assert (view.outcomes, view.net) == ([outcome], net)
    assert view.dealer.cards == tuple(dealer.split())


def test_the_dealer_wins_ties_under_house_ties_lose():
    assert dealt("10 10 8 8", "stand", "house-ties-lose").view.net == -1


def test_house_offers_only_hit_and_stand_and_hides_the_hole_card():
    view = dealt("8 A 8 5").view
    assert view.actions == (Action.HIT, Action.STAND)
    assert view.dealer.cards == ("A",)


@pytest.mark.parametrize(
    ("deal", "moves", "overrides", "net", "dealer"),
    [
        ("A 9 K 7", "", {}, "3/2", "9 7"),
        ("A 9 K 7", "", {"blackjack_pays": "6:5"}, "6/5", "9 7"),
        ("A K K A", "", {}, 0, "K A"),
        ("10 9 6 7 5 5", "hit", {}, 0, "9 7 5"),
        ("6 9 5 8 K", "double", {}, 2, "9 8"),
        ("6 9 5 8 2", "double", {}, -2, "9 8"),
        ("10 6 8 A 3", "stand", {"dealer_hits_soft_17": True}, -1, "6 A 3"),
        ("J 6 K 10 9 8 2", "split stand stand", {}, 1, "6 10 2"),
        ("A 9 A 9 K 5", "split", {}, 0, "9 9"),
        ("A 9 A 9 K K", "split", {}, 2, "9 9"),
        ("8 6 8 5 K K K K", "split hit hit", {}, -2, "6 5"),
        ("10 10 6 7", "surrender", {"surrender": "late"}, "-1/2", "10 7"),
        ("10 A 9 K", "insure", {}, 0, "A K"),
        ("10 A 9 7", "insure stand", {}, "1/2", "A 7"),
        ("A A K 7", "insure", {}, 1, "A 7"),
        ("A A K K", "insure", {}, 1, "A K"),
        ("6 9 5 8 K", "double", {"first_21_wins": True, "ties": "dealer"}, 2, "9 8"),
    ],
)
def test_casino_rounds(deal, moves, overrides, net, dealer):
    view = casino(deal, moves, **overrides)
    assert view.net == Fraction(net)
    assert view.dealer.cards == tuple(dealer.split())
    assert view.standing.chips == 1000 + 10 * Fraction(net)


@pytest.mark.parametrize(
    ("deal", "moves", "overrides", "net", "dealer"),
    [
        ("6 K 5 9 A", "double", {}, -2, "K A"),
        ("8 K 8 10 10 A", "split stand stand", {}, -2, "K A"),
        ("A 9 K", "", {}, "3/2", "9"),
        ("A K K 6 5", "", {}, "3/2", "K 6"),
        ("10 K 6 A", "surrender", {"surrender": "late"}, -1, "K A"),
        ("10 K 6 2", "surrender", {"surrender": "late"}, "-1/2", "K 2"),
        ("10 A 6 K K", "insure hit", {}, 0, "A K"),
        ("10 A 6 K", "decline hit", {}, -1, "A"),
        ("10 K 6 5", "hit", {"first_21_wins": True}, 1, "K"),
        ("A K A K 9 A", "split", {"first_21_wins": True}, 0, "K A"),
    ],
)
def test_rounds_without_a_hole_card(deal, moves, overrides, net, dealer):
    view = casino(deal, moves, dealer_peeks=False, **overrides)
    assert view.net == Fraction(net)
    assert view.dealer.cards == tuple(dealer.split())


def test_21_on_the_first_split_ace_still_deals_the_second():
    assert [hand.cards for hand in casino("A 9 A 9 K 5", "split").hands] == [("A", "K"), ("A", "5")]


def test_a_split_hand_is_played_out_before_the_next_gets_its_card():
    assert [hand.cards for hand in casino("8 6 8 5 2 3", "split hit").hands] == [
        ("8", "2", "3"),
        ("8",),
    ]


@pytest.mark.parametrize(
    ("deal", "moves", "overrides", "actions"),
    [
        ("8 6 8 5 8 8 8", "split split split", {}, "hit stand double"),
        ("8 6 8 5 3", "split", {"double_after_split": False, "surrender": "late"}, "hit stand"),
        ("A 6 A 5 A", "split", {"resplit_aces": True}, "stand split"),
        ("A 6 A 5 A", "split", {"hit_split_aces": True}, "hit stand double"),
        ("A 6 8 5", "", {"double_on": "9-11"}, "hit stand"),
        ("4 6 5 5", "", {"double_on": "9-11"}, "hit stand double"),
        ("4 6 5 5", "", {"double_on": "10-11"}, "hit stand"),
        ("2 6 3 5 4", "hit", {"surrender": "late"}, "hit stand"),
        ("8 6 8 5", "", {"bet": 501}, "hit stand"),
        ("8 6 8 5 8", "split", {"bet": 500}, "hit stand"),
        ("8 A 9 5", "", {"bet": 667}, "hit stand"),
        ("8 A 9 5", "", {"bet": 666}, "insure decline"),
    ],
)
def test_moves_on_offer(deal, moves, overrides, actions):
    assert casino(deal, moves, **overrides).actions == tuple(actions.split())


def test_a_player_out_of_chips_can_only_start_afresh_or_leave():
    table = dealt("10 10 7 9", "stand", "casino", bet=1000)
    assert table.legal_moves() == [Action.RESTART, Action.LEAVE]
    table.play("restart")
    assert (table.view.standing.chips, table.view.standing.losses) == (1000, 1)


@pytest.mark.parametrize(("bet", "cause"), [(0, "smallest bet"), (1001, "1,000 at most")])
def test_bets_lie_between_one_and_the_balance(bet, cause):
    with pytest.raises(IllegalMove, match=cause):
        dealt("", "", "casino", bet=bet)


def table_with(shoe, deal, **overrides):
    rules = blackjack.load_rules("house", **overrides)
    return Table(Game.start(rules, Opening(shoe)), Chance.start(0, tuple(deal.split())))


@pytest.mark.parametrize(
    ("decks", "penetration", "left", "is_shuffled"),
    [
        (6, 0.75, 79, False),
        (6, 0.75, 78, True),
        (1, 0.9, 20, False),
        (1, 0.9, 19, True),
        (1, 0, 48, True),
    ],
)
def test_the_shoe_is_reshuffled_at_the_cut_card(decks, penetration, left, is_shuffled):
    shoe = (0,) * 12 + (left + 4,)
    table = table_with(shoe, "K K K K", decks=decks, penetration=penetration, bets=True)
    for move in ("bet 1", "stand", "again"):
        table.play(move)
    view = table.view
    assert view.shuffled is is_shuffled
    assert sum(view.unseen) == (sum(full_shoe(view.rules)) if is_shuffled else left)


def test_the_discards_refill_a_shoe_that_runs_out():
    table = table_with((0, 4, *[0] * 11), "2 2 2 2 K", decks=1)
    table.play("hit")
    assert table.view.phase is Phase.PLAYING
    assert table.view.unseen == (4, 1, *[4] * 10, 3)
