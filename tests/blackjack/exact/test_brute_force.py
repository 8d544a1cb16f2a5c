"""The analyzer against a search of the engine, on small shoes under randomly drawn rules."""

import random
from collections import Counter
from fractions import Fraction

import pytest

from noripan.blackjack import Action, Phase, advise, load_rules, outlook, solve
from noripan.blackjack.exact.counts import CARDS, any_round_could_exhaust, by_value, could_exhaust
from noripan.core.game import CHANCE
from noripan.match.kinds.blackjack import BLACKJACK
from tests.blackjack.exact.brute_force import BruteForce, can_run_out, draws, opened
from tests.random_rules import random_rules


def smallest_shoe(rng, rules, cards, values):
    """These cards, and random ones of a few values until no round can use them all."""
    choices = ["10", "10", *rng.sample(CARDS[:-1], values)]
    held = Counter(cards)
    while any_round_could_exhaust(rules, counts := tuple(held[card] for card in CARDS)):
        held[rng.choice(choices)] += 1
    return counts


def assert_advice_is_exact(rules, counts, cards, upcard):
    search = BruteForce(rules, counts)
    view = search.games_with(cards, upcard)[0][1].view()
    expected = {move: float(search.value(cards, upcard, move)) for move in view.actions}
    assert {each.move: each.value for each in advise(view)} == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize("seed", range(24))
def test_the_return_of_a_round(seed):
    rng = random.Random(seed)
    rules = random_rules(BLACKJACK, rng, decks=1, max_hands=1 + seed % 2)
    counts = smallest_shoe(rng, rules, ["A"], 2)
    expected = BruteForce(rules, counts).expected_return()
    assert solve(rules, counts).expected_return == pytest.approx(float(expected), abs=1e-12)


@pytest.mark.parametrize("seed", range(30))
def test_the_moves_of_an_unsplit_hand(seed):
    rng = random.Random(seed)
    rules = random_rules(BLACKJACK, rng, decks=1, max_hands=1)
    cards = rng.choices(CARDS[:-1], k=2) if seed % 3 else rng.choices(CARDS[:4], k=3)
    upcard = rng.choice(["A", *CARDS])
    counts = smallest_shoe(rng, rules, [*cards, upcard, "A", "7"], 6)
    assert_advice_is_exact(rules, counts, cards, upcard)


@pytest.mark.parametrize("seed", range(30))
def test_splits_and_resplits(seed):
    rng = random.Random(seed)
    rules = random_rules(BLACKJACK, rng, decks=1, max_hands=2 + seed % 3)
    pair, upcard = rng.choice(["A", "A", "A", *CARDS]), rng.choice(["A", "10", *CARDS])
    counts = smallest_shoe(rng, rules, [pair] * rng.randint(2, 6) + [upcard, "9"], 1)
    assert_advice_is_exact(rules, counts, [pair, pair], upcard)


@pytest.mark.parametrize("pair", ["A", "8"])
@pytest.mark.parametrize("hands", [3, 4])
@pytest.mark.parametrize("peeks", [True, False])
def test_a_resplit_is_charged_for_what_it_takes_from_the_hand_that_waits(peeks, hands, pair):
    rules = load_rules(
        "casino", decks="infinite", max_hands=hands, resplit_aces=True, dealer_peeks=peeks
    )
    search = BruteForce(rules, (1, 0, 0, 0, 0, 0, 0, 1, 0, 1))
    games = [
        (chance, game.apply(Action.SPLIT).apply_chance(pair))
        for chance, game in search.games_with([pair, pair], "10")
    ]
    gain = sum(
        chance * (search.worth(game.apply(Action.SPLIT)) - search.worth(game.apply(Action.STAND)))
        for chance, game in games
    ) / sum(chance for chance, _ in games)
    values = {each.move: each.value for each in advise(games[0][1].view())}
    assert values[Action.SPLIT] - values[Action.STAND] == pytest.approx(float(gain), abs=1e-12)


@pytest.mark.parametrize("peeks", [True, False])
@pytest.mark.parametrize("upcard", ["A", "6", "10"])
@pytest.mark.parametrize("cards", [["10", "7"], ["A", "7"], ["2", "4", "6"]])
def test_the_outlook(cards, upcard, peeks):
    rules = load_rules("casino", decks=1, dealer_peeks=peeks)
    games = BruteForce(rules, (3, 1, 1, 1, 2, 2, 1, 1, 2, 7)).games_with(cards, upcard)

    def chance_of(event, move):
        def search(game):
            if game.turn is CHANCE:
                return sum(chance * search(after) for chance, after in draws(game))
            return Fraction(event(game))

        total = sum(chance * search(game.apply(move)) for chance, game in games)
        return pytest.approx(float(total / sum(chance for chance, _ in games)), abs=1e-12)

    odds = outlook(games[0][1].view())
    assert odds.bust_chance == chance_of(
        lambda game: game.round.player.hands[0].is_bust, Action.HIT
    )
    assert odds.dealer_bust_chance == chance_of(
        lambda game: game.round.dealer.is_bust, Action.STAND
    )
    assert odds.stand_win_chance == chance_of(lambda game: game.round.player.net > 0, Action.STAND)
    assert odds.stand_tie_chance == chance_of(lambda game: game.round.player.net == 0, Action.STAND)
    blackjack = chance_of(lambda game: game.round.dealer.is_blackjack, Action.STAND)
    assert odds.dealer_blackjack_chance == blackjack


@pytest.mark.parametrize("seed", range(20))
def test_no_round_exhausts_the_smallest_shoe_that_is_accepted(seed):
    rng = random.Random(seed)
    rules = random_rules(BLACKJACK, rng, decks=1)
    assert not can_run_out(opened(rules, smallest_shoe(rng, rules, [], 1)))


@pytest.mark.parametrize("hands", [1, 2, 3, 4])
def test_a_shoe_of_tens_is_refused_only_if_it_can_run_out(hands):
    rules = load_rules("casino", max_hands=hands)
    for tens in range(16):
        counts = (0,) * 9 + (tens,)
        assert any_round_could_exhaust(rules, counts) == can_run_out(opened(rules, counts))


def test_no_round_in_play_runs_out_where_the_coach_leaves_the_discards_aside():
    rng, checked = random.Random(0), Counter()
    for _ in range(300):
        rules, pair = random_rules(BLACKJACK, rng, decks=1), rng.choice(["A", "8", "10"])
        held = Counter([pair] * 4 + rng.choices(["10", "10", "7"], k=rng.randint(3, 9)))
        game = opened(rules, tuple(held[card] for card in CARDS))
        while game.phase is not Phase.SETTLED and any(game.round.shoe):
            if game.turn is CHANCE:
                likely = (
                    pair in game.odds()
                    and not game.round.dealer.cards + game.round.player.hands[0].cards[1:]
                )
                game = game.apply_chance(pair if likely else rng.choice(list(game.odds())))
                continue
            view = game.view()
            if not could_exhaust(
                rules, by_value(view.unseen), view.hands, view.active, view.dealer
            ):
                assert not can_run_out(game)
                checked[len(view.hands) > 1] += 1
            game = game.apply(
                Action.SPLIT if Action.SPLIT in view.actions else rng.choice(view.actions)
            )
    assert min(checked[True], checked[False]) > 10
