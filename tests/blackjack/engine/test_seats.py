"""Several seats at one table. Cards go to each seat, the upcard, each seat again, the hole card."""

from fractions import Fraction
from random import Random

import pytest

from noripan import blackjack
from noripan.blackjack import Action, Bet, Game, Phase
from noripan.blackjack.engine.game import MAX_SEATS, Opening
from noripan.blackjack.engine.view import newcomer
from noripan.core.chance import Chance
from noripan.core.errors import IllegalMove, RulesError
from noripan.core.table import Table

TWO_WINS = "10 10 7 10 9 10"


def table_of(players, deal="", moves="", preset="casino", **overrides):
    rules = blackjack.load_rules(preset, **overrides)
    return after(blackjack.play(rules, players=players, deal=deal, seed=0), moves)


def after(table, moves):
    for move in filter(None, moves.split(",")):
        table.play(move)
    return table


def settled(**overrides):
    return table_of(2, TWO_WINS, "bet 10,bet 20,stand,stand", **overrides)


def chips(table):
    return [table.view_of(seat).standing.chips for seat in range(len(table.returns()))]


def test_each_seat_is_dealt_in_turn_and_wins_or_loses_its_own_chips():
    table = table_of(3, "10 5 A 9 7 6 K 9 K", "bet 10,bet 20,bet 30")
    assert [each.hand.cards for each in table.view.players] == [("10", "7"), ("5", "6"), ("A", "K")]
    assert (table.turn, table.view_of(1).actions) == (0, ())
    after(table, "stand,double")
    assert table.view.dealer.cards == ("9", "9")
    assert (chips(table), table.returns()) == ([990, 1040, 1045], [-1, 2, 1.5])


def test_the_coach_counts_the_other_seats_cards_as_seen():
    table = table_of(3, "10 5 5 10 6 4 5 9", "bet 1,bet 1,bet 1")
    described = blackjack.position(table.view.rules, "10 6", "10", seen="5 5 4 5")
    assert blackjack.advise(table.view) == blackjack.advise(described)
    assert blackjack.advise(table.view)[0].move is Action.STAND


def test_the_dealer_draws_while_any_seat_needs_it():
    table = table_of(2, "10 10 6 6 6 10 K 5", "bet 1,bet 1,hit,stand")
    assert table.view.dealer.cards == ("6", "10", "5")
    table = table_of(2, "10 10 6 6 6 10 K K", "bet 1,bet 1,hit,hit")
    assert table.view.dealer.cards == ("6", "10")


def test_all_answer_on_surrender_then_on_insurance_and_then_the_dealer_peeks():
    table = table_of(3, "10 A 10 A 6 K 9 K", "bet 10,bet 10,bet 10", surrender="early")
    asked = []
    for move in ("surrender", "decline", "decline", "insure"):
        asked.append((table.view.phase, table.turn))
        table.play(move)
    assert asked == [("surrender", 0), ("surrender", 2), ("insurance", 1), ("insurance", 2)]
    assert table.returns() == [-0.5, 0, 0]


def test_a_seat_sits_out_one_round():
    table = after(settled(), "sit-out,again,bet 5")
    assert [player.seat for player in table.view.players] == [1]
    while table.view.phase is not Phase.SETTLED:
        table.play(blackjack.basic_move(table.view))
    assert (table.turn, table.view.net, table.view.standing.rounds) == (0, None, 1)
    assert after(table, "again,again").view.phase is Phase.BETTING and table.turn == 0


@pytest.mark.parametrize("moves", ["sit-out,sit-out", "again,again,sit-out,sit-out"])
def test_no_round_is_dealt_to_nobody(moves):
    table = after(settled(), moves)
    assert (table.turn, table.view.rounds, table.view.standing.presence) == (0, 1, "playing")


def test_the_rest_play_on_and_a_leaver_comes_back_to_their_chips():
    table = after(settled(), "leave,again")
    assert (table.turn, table.view.actions) == (1, (Action.LEAVE,))
    after(table, "join 0,join")
    assert (table.turn, chips(table)) == (0, [1010, 1020, 1000])
    assert after(table, "leave,leave,leave").is_over


def test_without_bets_a_newcomer_is_dealt_into_the_next_round():
    table = table_of(1, "10 9 10 9" + " 5" * 6, "stand,join,again,again", "house")
    assert [player.hand.cards for player in table.view.players] == [("5", "5")] * 2


def test_a_broke_player_who_comes_back_starts_afresh_before_betting():
    table = table_of(2, "10 10 10 7 7 10", "bet 1000,bet 1,stand,stand,leave,again,join 0")
    assert list(table.legal_moves()) == [Action.RESTART, Action.SIT_OUT, Action.LEAVE]
    standing = after(table, "restart,bet 7").view_of(0).standing
    assert (standing.chips, standing.won, standing.bet) == (1000, -1000, 7)


@pytest.mark.parametrize(
    ("players", "moves", "cause"),
    [
        (5, "join", "full"),
        (2, "join 1", "already at the table"),
        (2, "join 3", "takes seat 2"),
        (1, "bet 1,join", "between rounds"),
        (1, "sit-out", "while others"),
    ],
)
def test_seat_moves_are_refused_with_their_cause(players, moves, cause):
    with pytest.raises(IllegalMove, match=cause):
        table_of(players, "10 9 6 9", moves)


def test_a_session_takes_only_so_many_players():
    table = table_of(1, moves="join,leave," * (MAX_SEATS - 1))
    with pytest.raises(IllegalMove, match="30 different players"):
        table.play("join")
    for players in (0, 6, 1.5):
        with pytest.raises(RulesError, match="1 to 5"):
            table_of(players)


def from_shoe(shoe, players, deal, **overrides):
    rules = blackjack.load_rules("casino", decks=1, penetration=0.9, **overrides)
    opening = Opening(shoe, (newcomer(rules),) * players)
    return Table(Game.start(rules, opening), Chance.start(0, tuple(deal.split())))


def test_the_cut_card_allows_for_everyone_who_will_be_dealt_in():
    table = from_shoe((0,) * 12 + (23 + 4,), 1, "K K K K")
    assert not after(table, "bet 1,stand,again").view.shuffled
    view = after(table, "join").view
    assert (view.shuffled, sum(view.unseen)) == (True, 52)


def test_a_full_table_that_holds_the_whole_deck_is_dealt_a_new_one():
    deal = "2 3 4 5 6 7 2 3 4 5 6 7 2 2 3 3 4 4 5 5 6 6"
    rules = blackjack.load_rules("casino", decks=1, insurance=False)
    game = Game.start(rules, players=5)
    for _seat in range(5):
        game = game.apply(Bet(1))
    cards, random, most = deal.split(), Random(2), 0
    while game.phase is not Phase.SETTLED:
        if game.phase is Phase.PLAYING:
            view = game.view()
            assert blackjack.advise(view)
            game = game.apply(Action.SPLIT if Action.SPLIT in view.actions else Action.HIT)
            continue
        odds, hand = game.odds(), game.round.player.hand
        wanted = cards[:1] if game.round.first_cards_due else hand.cards[: hand.from_split]
        card = next((card for card in wanted if card in odds), random.choice(list(odds)))
        cards = cards[1:]
        game = game.apply_chance(card)
        most = max(most, len(game.view().on_table))
        assert min(game.round.shoe) >= 0
    assert most > 52


def test_the_table_limits_bound_the_bets():
    limits = {"chips": 300, "min_bet": 25, "max_bet": 200}
    table = table_of(1, "10 10 7 9" + " 10 10 7 9", **limits)
    moves = table.legal_moves()
    assert (moves[0], moves[-2], moves[-1], len(moves)) == (Bet(25), Bet(200), "leave", 177)
    for bet, cause in ((24, "smallest bet is 25"), (201, "largest bet at this table is 200")):
        with pytest.raises(IllegalMove, match=cause):
            table.play(Bet(bet))
    after(table, "bet 200,stand,again,bet 80,stand")
    assert (table.view.standing.chips, table.view.actions) == (20, ("restart", "leave"))
    assert after(table, "restart").view.standing.chips == Fraction(300)


@pytest.mark.parametrize(("first", "shuffles"), [(Action.AGAIN, True), (Action.SIT_OUT, False)])
def test_the_coming_shuffle_is_foretold_for_those_who_will_play(first, shuffles):
    rules = blackjack.load_rules("single-deck", bets=False, penetration=0.9)
    shoe = (2,) * 9 + (4, 4, 1, 0)  # 21 after the round: enough for one seat, and not for two
    game = Game.start(rules, Opening(shoe, (newcomer(rules),) * 2))
    for card in ("10", "10", "10", "J", "J", "J"):
        game = game.apply_chance(card)
    game = game.apply(Action.STAND).apply(Action.STAND).apply(first)
    assert (game.shuffles_next, game.apply(Action.AGAIN).shuffled) == (shuffles, shuffles)
