"""The analyzer against a search of the engine, on small shoes under randomly drawn rules."""

import random
from collections import Counter
from dataclasses import astuple
from fractions import Fraction

import pytest

from noripan.blackjack import Action, Phase, advise, chances, load_rules, outlook, solve
from noripan.blackjack.exact.counts import CARDS, any_round_could_exhaust, by_value, could_exhaust
from noripan.core.game import CHANCE
from noripan.match.kinds.blackjack import BLACKJACK
from tests.blackjack.exact.brute_force import BruteForce, can_run_out, draws, opened
from tests.random_rules import case_that_turns_on, each_setting, random_rules

FREE_PLAY = {"decks": 1, "chips": 1000, "min_bet": 1}
"""A shoe that runs down, and chips for every move."""


def smallest_shoe(rng, rules, cards, values):
    """These cards, and random ones of a few values until no round can use them all."""
    choices = ["10", "10", *rng.sample(CARDS[:-1], values)]
    held = Counter(cards)
    while any_round_could_exhaust(rules, counts := tuple(held[card] for card in CARDS)):
        held[rng.choice(choices)] += 1
    return counts


def assert_advice_is_exact(rules, counts, cards, upcard):
    search = BruteForce(rules, counts)
    games = search.games_with(cards, upcard)
    view = games[0][1].view()
    expected = {move: float(search.value(cards, upcard, move)) for move in view.actions}
    assert {each.move: each.value for each in advise(view)} == pytest.approx(expected, abs=1e-12)
    assert_chances_are_exact(search, games)


def assert_chances_are_exact(search, games):
    view = games[0][1].view()
    found = chances(view)
    for move in view.actions:
        expected = [float(each) for each in search.chances(games, move)]
        assert astuple(found[move]) == pytest.approx(expected, abs=1e-12), move


# A round's return is for a given shoe and a flat bet, and leaves out insurance.
@pytest.mark.parametrize(
    ("key", "value"),
    each_setting(
        BLACKJACK, but=("decks", "penetration", "bets", "chips", "min_bet", "max_bet", "insurance")
    ),
)
def test_a_return_that_turns_on_each_rule(key, value):
    def make_shoe(rng, *rule_sets):
        card = rng.choice(CARDS[:-1])
        held = Counter({"A": rng.randint(0, 3), "10": 2}) + Counter({card: rng.randint(2, 6)})
        held.update(rng.sample(CARDS[1:6], rng.choice([0, 2])))
        counts = tuple(held[card] for card in CARDS)
        while any(any_round_could_exhaust(rules, counts) for rules in rule_sets):
            held[rng.choice(["10", "10", card])] += 1
            counts = tuple(held[card] for card in CARDS)
        return counts

    def solved(rules, counts):
        return round(solve(rules, counts, threads=1).expected_return, 9)

    hands = 3 if key == "resplit_aces" else 2
    rules, counts = case_that_turns_on(
        BLACKJACK, key, value, make_shoe, solved, **FREE_PLAY, max_hands=hands
    )
    assert solved(rules, counts) == pytest.approx(
        float(BruteForce(rules, counts).expected_return()), abs=1e-9
    )


@pytest.mark.parametrize("seed", range(12))
def test_the_offer_of_early_surrender(seed):
    rng = random.Random(seed)
    rules = random_rules(
        BLACKJACK, rng, **FREE_PLAY, surrender="early", dealer_peeks=True, max_hands=2
    )
    cards, upcard = rng.choice([["8", "8"], ["10", "6"], ["5", "6"]]), rng.choice(["A", "10"])
    search = BruteForce(rules, smallest_shoe(rng, rules, [*cards, upcard, "A", "10"], 2))
    game = search.games_as_dealt(cards, upcard)[0][1]
    later = [[Action.INSURE], []] if rules.insurance and upcard == "A" else [[]]
    expected = {
        Action.SURRENDER: search.offer_value(cards, upcard, Action.SURRENDER),
        Action.DECLINE: max(
            search.offer_value(cards, upcard, Action.DECLINE, *moves) for moves in later
        ),
    }
    assert expected[Action.SURRENDER] == Fraction(-1, 2)
    found = {each.move: each.value for each in advise(game.view())}
    assert found == pytest.approx(
        {move: float(value) for move, value in expected.items()}, abs=1e-12
    )
    assert_chances_are_exact(search, search.games_as_dealt(cards, upcard))


@pytest.mark.parametrize("seed", range(12))
def test_the_return_of_a_round(seed):
    rng = random.Random(seed)
    rules = random_rules(BLACKJACK, rng, **FREE_PLAY, max_hands=1 + seed % 2)
    counts = smallest_shoe(rng, rules, ["A"], 2)
    expected = BruteForce(rules, counts).expected_return()
    assert solve(rules, counts).expected_return == pytest.approx(float(expected), abs=1e-12)


@pytest.mark.parametrize("seed", range(30))
def test_the_moves_of_an_unsplit_hand(seed):
    rng = random.Random(seed)
    rules = random_rules(BLACKJACK, rng, **FREE_PLAY, max_hands=1)
    cards = rng.choices(CARDS[:-1], k=2) if seed % 3 else rng.choices(CARDS[:4], k=3)
    upcard = rng.choice(["A", *CARDS])
    counts = smallest_shoe(rng, rules, [*cards, upcard, "A", "7"], 6)
    assert_advice_is_exact(rules, counts, cards, upcard)


@pytest.mark.parametrize("seed", range(30))
def test_splits_and_resplits(seed):
    rng = random.Random(seed)
    rules = random_rules(BLACKJACK, rng, **FREE_PLAY, max_hands=2 + seed % 3)
    pair, upcard = rng.choice(["A", "A", "A", *CARDS]), rng.choice(["A", "10", *CARDS])
    counts = smallest_shoe(rng, rules, [pair] * rng.randint(2, 6) + [upcard, "9"], 1)
    assert_advice_is_exact(rules, counts, [pair, pair], upcard)


@pytest.mark.parametrize("pair", ["A", "8"])
@pytest.mark.parametrize("hands", [3, 4])
@pytest.mark.parametrize(
    "changes", [{}, {"dealer_peeks": False}, {"dealer_peeks": False, "original_bets_only": True}]
)
def test_a_resplit_is_charged_for_what_it_takes_from_the_hand_that_waits(changes, hands, pair):
    rules = load_rules("casino", decks="infinite", max_hands=hands, resplit_aces=True, **changes)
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


@pytest.mark.parametrize(
    "changes", [{}, {"dealer_peeks": False}, {"dealer_peeks": False, "original_bets_only": True}]
)
@pytest.mark.parametrize("upcard", ["A", "6", "10"])
@pytest.mark.parametrize("cards", [["10", "7"], ["A", "7"], ["2", "4", "6"]])
def test_the_outlook(cards, upcard, changes):
    rules = load_rules("casino", decks=1, **changes)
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
    rules = random_rules(BLACKJACK, rng, **FREE_PLAY)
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
        rules, pair = random_rules(BLACKJACK, rng, **FREE_PLAY), rng.choice(["A", "8", "10"])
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
