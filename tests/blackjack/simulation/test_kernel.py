"""The kernel deals, and the engine replays each round from the same cards."""

import random
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest

from noripan.blackjack.chart import PAIR_ROWS, UPCARDS, Chart, column_of
from noripan.blackjack.chart.grid import LONG_ROWS
from noripan.blackjack.engine.cards import RANKS
from noripan.blackjack.engine.game import Game, Opening
from noripan.blackjack.engine.moves import Action
from noripan.blackjack.engine.shoe import full_shoe
from noripan.blackjack.rules import load_rules
from noripan.blackjack.simulation.automaton import round_tables
from noripan.blackjack.simulation.kernel import Stack, _shuffle, play_rounds
from noripan.blackjack.simulation.runs import dealer_chart
from noripan.core.game import CHANCE
from noripan.core.numeric.batches import generator
from noripan.match.kinds.blackjack import BLACKJACK
from tests.blackjack.chart.test_files import random_chart
from tests.random_rules import case_that_turns_on, each_setting, random_rules


def mostly_splitting_chart(rng):
    cells = dict(random_chart(rng).cells)
    for row in rng.sample(list(LONG_ROWS), rng.choice([0, 0, 30])):
        cells |= {(row, upcard): [rng.choice([Action.HIT, Action.STAND])] for upcard in UPCARDS}
    for row, upcard in cells:
        if row in PAIR_ROWS and rng.random() < 0.7:
            cells[row, upcard] = [Action.SPLIT]
    return Chart(cells)


def by_column(shoe):
    return Counter(
        column_of(rank) for rank, count in zip(RANKS, shoe, strict=True) for _ in range(count)
    )


def names(cards):
    return [UPCARDS[card] for card in cards]


def replay(game, chart, cards):
    cards = iter(cards)
    while game.round.player.net is None:
        if game.turn is CHANCE:
            card = next(cards)
            game = game.apply_chance(next(rank for rank in game.odds() if column_of(rank) == card))
        else:
            game = game.apply(chart.answer(game.view()))
    assert list(cards) == []
    return game


class Pair:
    """A kernel and an engine in step."""

    counter = None

    def __init__(self, rules, chart, seed):
        self.rules, self.chart, self.generator = rules, chart, generator(seed)
        self.tables, self.stack = round_tables(rules, chart), Stack.of(rules)
        self.game = Game.start(rules)

    def lay_out(self, cards, dealt):
        """Go on from a shoe in this order, of which some cards are gone."""
        self.stack.cards[: len(cards)] = [UPCARDS.index(column_of(card)) for card in cards]
        self.stack.marks[:] = dealt, len(cards)
        self.game = Game.start(self.rules, Opening(tuple(map(cards[dealt:].count, RANKS))))

    def play(self, past_the_cut=False):
        """Check one round. Returns whether the discards refilled the shoe."""
        stack, start = self.stack, int(self.stack.marks[0])
        infinite = self.rules.decks == "infinite"
        if self.game.shuffled or (infinite and start >= stack.cut):
            start = 0
        dealing = stack._replace(cut=stack.size) if past_the_cut else stack
        self.tallies = self.tables.new_tallies(self.counter.levels if self.counter else 1)
        play_rounds(1, self.tables, dealing, self.generator, self.counter, self.tallies)
        end = int(stack.marks[0])
        refilled = end <= start
        game = replay(self.game, self.chart, names(stack.cards[0 if refilled else start : end]))
        net, parts = game.round.player.net, Fraction(self.tables.parts)
        assert self.tallies.sum(axis=0).tolist() == (self.tables.results == net * parts).tolist()
        if not infinite:
            assert Counter(names(stack.cards[end : stack.size])) == by_column(game.round.shoe)
        self.game = game.apply(Action.AGAIN)
        return refilled


def full_shoe_cards(rules):
    return [rank for rank, count in zip(RANKS, full_shoe(rules), strict=True) for _ in range(count)]


# A chart is played at a flat bet and never insures. The shoe is the subject of the other tests.
@pytest.mark.parametrize(
    ("key", "value"),
    each_setting(
        BLACKJACK, but=("bets", "chips", "min_bet", "max_bet", "insurance", "decks", "penetration")
    ),
)
def test_rounds_that_turn_on_each_rule_are_settled_alike(key, value):
    rounds = 100

    def make_case(rng, *_rules):
        cells = dict(mostly_splitting_chart(rng).cells)
        for row, upcard in cells:
            if row not in PAIR_ROWS and rng.random() < 0.5:
                cells[row, upcard] = [Action.HIT]
        common = ["A", "A", "2", "10", *rng.sample(RANKS, 2)]
        return Chart(cells), rng.choices([*common * 6, *RANKS], k=2000)

    def laid_out(rules, case):
        chart, cards = case
        pair = Pair(rules, chart, 0)
        pair.lay_out(cards, 0)
        return pair

    def mean(rules, case):
        pair = laid_out(rules, case)
        tallies = pair.tables.new_tallies()
        play_rounds(rounds, pair.tables, pair.stack, pair.generator, None, tallies)
        return tallies[0] @ pair.tables.results / pair.tables.parts

    case = case_that_turns_on(BLACKJACK, key, value, make_case, mean, bets=False, decks="infinite")
    pair = laid_out(*case)
    for _ in range(rounds):
        pair.play()


@pytest.mark.parametrize("seed", range(20))
def test_every_round_is_settled_alike(seed):
    rng = random.Random(seed)
    pair = Pair(random_rules(BLACKJACK, rng, bets=False), mostly_splitting_chart(rng), seed)
    for _ in range(500):
        pair.play()


@pytest.mark.parametrize("seed", range(20))
def test_rounds_rich_in_pairs_and_aces_are_settled_alike(seed):
    rng = random.Random(seed)
    rules = random_rules(
        BLACKJACK, rng, bets=False, decks=8, penetration=0.75, max_hands=rng.choice([2, 3, 4, 4])
    )
    pair, cards = Pair(rules, mostly_splitting_chart(rng), seed), full_shoe_cards(rules)
    for _ in range(15):
        common = {"A", *rng.sample(RANKS, 2)}
        cards.sort(key=lambda card: rng.random() + (card not in common))
        pair.lay_out(cards, 0)
        for _ in range(10):
            pair.play()


@pytest.mark.parametrize("seed", range(15))
def test_the_discards_refill_a_shoe_that_runs_out_alike(seed):
    rng = random.Random(seed)
    rules = random_rules(BLACKJACK, rng, bets=False, decks=rng.choice([1, 2]), penetration=0.9)
    pair, cards = Pair(rules, mostly_splitting_chart(rng), seed), full_shoe_cards(rules)
    refills = 0
    for _ in range(50):
        rng.shuffle(cards)
        pair.lay_out(cards, len(cards) - rng.randint(1, 7))
        refills += pair.play(past_the_cut=True)
        pair.play()
        pair.play()
    assert refills > 15


@pytest.mark.parametrize("decks", [1, "infinite"])
def test_any_two_neighbouring_cards_are_as_likely_as_they_should_be(decks):
    rules = load_rules("casino", decks=decks, penetration=0.9)
    tables, source = round_tables(rules, dealer_chart(rules)), generator(1)
    fresh, shoes, length = Stack.of(rules), 5000, 32
    dealt = np.empty((shoes, length), int)
    for shoe in range(shoes):
        stack = fresh._replace(cards=fresh.cards.copy(), marks=fresh.marks.copy())
        play_rounds(1, tables, stack, source, None, tables.new_tallies())
        dealt[shoe] = stack.cards[:length]
    counts = np.array([by_column(full_shoe(rules))[card] for card in UPCARDS])
    ways = np.outer(counts, counts) - (0 if decks == "infinite" else np.diag(counts))
    expected = (shoes * ways / ways.sum()).ravel()
    for place in range(length - 1):
        seen = np.bincount(dealt[:, place] * 10 + dealt[:, place + 1], minlength=100)
        # Chi-square with 99 degrees of freedom passes 170 once in 80,000.
        assert ((seen - expected) ** 2 / expected).sum() < 170


def test_one_shuffle_can_send_any_card_to_any_place():
    fresh, source = Stack.of(load_rules("single-deck", penetration=0.9)), generator(1)
    seen = np.zeros((fresh.size, fresh.size), bool)
    for _ in range(1500):
        stack = fresh._replace(cards=np.arange(fresh.size, dtype=np.uint8))
        place = 0
        while place < fresh.size:
            place = _shuffle(stack, np.uint64(place), source)
        seen[np.arange(fresh.size), stack.cards] = True
    assert seen.all()
