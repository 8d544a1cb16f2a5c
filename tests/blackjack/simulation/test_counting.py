"""Counted runs: in step with the engine, and against independent figures."""

import math
import random
from concurrent.futures import ProcessPoolExecutor
from fractions import Fraction
from functools import cache
from multiprocessing import get_context

import numba
import numpy as np
import pytest

from noripan import blackjack
from noripan.blackjack.chart import PAIR_ROWS
from noripan.blackjack.counting import INSURANCE, SYSTEMS, Index, IndexChart, System, index_chart
from noripan.blackjack.engine.moves import HAND_ACTIONS, Action
from noripan.blackjack.simulation.automaton import round_tables
from noripan.blackjack.simulation.counter import CardCounter, possible_counts
from noripan.blackjack.simulation.kernel import Stack, _count_ahead, _level, play_rounds
from noripan.core.errors import MalformedInput
from noripan.core.numeric.batches import generator
from noripan.match.kinds.blackjack import BLACKJACK
from tests.blackjack.counting import figures
from tests.blackjack.counting.figures import CASINO, eighteen
from tests.blackjack.simulation.test_kernel import Pair, full_shoe_cards, mostly_splitting_chart
from tests.random_rules import random_rules

ROUNDS_FOR_FIGURES = 40_000_000
ALL_SYSTEMS = [
    *SYSTEMS.values(),
    System((-9, 5, 6, 8, 11, 6, 4, 0, -3, -7)),
    System((-1,) + (0,) * 9),
]


def chart_full_of_indices(rng, rules, system):
    """Most cells change at a count that comes up often."""
    chart = mostly_splitting_chart(rng)
    usual = [system.start(rules) + step for step in (-4, -1, 0, 1, 2, 5)]
    indices = [Index(INSURANCE, "A", rng.choice(usual), Action.INSURE, Action.DECLINE)]
    for row, upcard in chart.cells:
        moves = [move for move in HAND_ACTIONS if move is not Action.SPLIT or row in PAIR_ROWS]
        indices += [Index(row, upcard, rng.choice(usual), *rng.sample(moves, 2))]
    return IndexChart.of(chart, system, indices)


class CountingPair(Pair):
    def __init__(self, rules, chart, seed):
        super().__init__(rules, chart, seed)
        self.counts = possible_counts(rules, chart.system)
        self.tables = round_tables(rules, chart, self.counts)
        self.counter = CardCounter.of(rules, chart.system, len(self.stack.cards))

    def lay_out(self, cards, dealt):
        super().lay_out(cards, dealt)
        _count_ahead(self.counter, self.tables, self.stack, np.uint64(0), np.uint64(len(cards)))

    def play(self, past_the_cut=False):
        """The round is also tallied, and so bet, at the engine's count."""
        count = self.chart.system.count(self.game.view()).value
        refilled = super().play(past_the_cut)
        assert self.tallies[self.counts.index(count)].sum() == 1
        return refilled


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("system", ALL_SYSTEMS, ids=lambda system: system.name)
def test_the_kernel_and_the_engine_count_bet_and_play_alike(system, seed):
    rng = random.Random(f"{system.name} {seed}")
    rules = random_rules(BLACKJACK, rng, bets=False, decks=rng.choice([1, 2, 8]))
    pair = CountingPair(rules, chart_full_of_indices(rng, rules, system), seed)
    for _ in range(400):
        pair.play()


@pytest.mark.parametrize("peeks", [True, False])
@pytest.mark.parametrize("surrender", ["late", "early", "early-not-ace"])
def test_insurance_meets_surrender_alike(surrender, peeks):
    rng = random.Random(surrender)
    fixed = {"insurance": True, "surrender": surrender, "dealer_peeks": peeks}
    rules = random_rules(BLACKJACK, rng, bets=False, decks=8, penetration=0.75, **fixed)
    chart = chart_full_of_indices(rng, rules, SYSTEMS["hi-opt-1"])
    pair, cards = CountingPair(rules, chart, 0), full_shoe_cards(rules)
    for _ in range(30):
        cards.sort(key=lambda card: rng.random() * (0.1 if card == "A" else 1))
        pair.lay_out(cards, 0)
        for _ in range(8):
            pair.play()


@pytest.mark.parametrize("system", ["hi-lo", "ko", "zen"])
@pytest.mark.parametrize("peeks", [True, False])
def test_the_count_follows_a_refill_alike(system, peeks):
    rng = random.Random(system)
    rules = random_rules(BLACKJACK, rng, bets=False, decks=1, penetration=0.9, dealer_peeks=peeks)
    pair = CountingPair(rules, chart_full_of_indices(rng, rules, SYSTEMS[system]), 0)
    cards, refills = full_shoe_cards(rules), 0
    for _ in range(100):
        rng.shuffle(cards)
        pair.lay_out(cards, len(cards) - rng.randint(1, 7))
        refills += pair.play(past_the_cut=True)
        pair.play()
    assert refills > 30


def test_the_kernels_true_count_is_exact():
    rules, system = blackjack.load_rules("casino", decks=8), System((-12, 12, *[0] * 8))
    counter, counts = CardCounter.of(rules, system, 0), possible_counts(rules, system)
    for unseen in range(1, 417, 5):
        most = 12 * min(unseen, 32)
        for running in range(-most, most + 1):
            level = _level(counter, running, counter.scales[unseen])
            assert counts[level] == math.floor(Fraction(running * 52, unseen))


@cache
def run(play):
    strategy = {"basic": "basic", "eighteen": eighteen(), "all": None}[play]
    return blackjack.simulate(CASINO, ROUNDS_FOR_FIGURES, seed=1, count="hi-lo", strategy=strategy)


@pytest.mark.parametrize(("play", "ramp", "mean", "error", "stddev"), figures.RUNS)
def test_a_ramp_wins_what_an_independent_simulator_found(play, ramp, mean, error, stddev):
    result = run(play).betting(ramp)
    assert abs(result.mean - mean) < 4 * math.hypot(result.stderr, error)
    assert result.stddev == pytest.approx(stddev, rel=0.003)


def test_each_count_comes_and_pays_as_an_independent_simulator_found():
    result = run("basic")
    for at in result.counts:
        if expected := figures.SHARE_AND_RETURN_OF_BASIC.get(at.count):
            assert at.share == pytest.approx(expected[0], abs=0.001)
            assert abs(at.mean - expected[1]) < 4 * at.stddev / math.sqrt(at.share * result.rounds)
    assert sum(at.share for at in result.counts) == pytest.approx(1)


def test_the_indices_win_what_their_gains_say():
    gains = sum(each.gain for each in index_chart(CASINO, "hi-lo").indices)
    ramp = (1, 3, 5, 7, 10, 12)  # a unit for each 0.2% of edge
    assert run("all").betting(ramp).mean - run("basic").betting(ramp).mean == pytest.approx(
        gains, rel=0.3
    )


@pytest.mark.parametrize(
    "changes",
    [
        {"charlie": 5, "surrender": "late"},
        {"surrender": "early", "dealer_hits_soft_17": True},
        {"dealer_peeks": False, "original_bets_only": True, "surrender": "early-not-ace"},
    ],
    ids=str,
)
def test_the_indices_beat_basic_strategy_under_other_rules(changes):
    rules = blackjack.load_rules("casino", decks=1, **changes)
    basic, indices = (
        blackjack.simulate(rules, 5_000_000, seed=1, count="zen", strategy=strategy)
        for strategy in ("basic", None)
    )
    assert indices.mean - basic.mean > 4 * math.hypot(basic.stderr, indices.stderr)


def test_counting_alone_changes_no_round():
    flat = blackjack.simulate(CASINO, 1_500_000, seed=2)
    counted = blackjack.simulate(CASINO, 1_500_000, seed=2, count="zen", strategy="basic")
    for field in flat.__struct_fields__:
        assert getattr(counted, field) == pytest.approx(getattr(flat, field))


def test_one_run_serves_every_ramp():
    bets = {"ramp": "0,1,4", "ramp_from": -1, "bankroll": 300}
    result = blackjack.simulate(CASINO, 200_000, seed=3, count="hi-lo", **bets)
    assert result == blackjack.simulate(CASINO, 200_000, seed=3, count="hi-lo").betting(**bets)
    shares = [
        sum(at.share for at in result.counts if test(at.count)) for test in ((0).__eq__, (0).__lt__)
    ]
    assert result.average_bet == pytest.approx(shares[0] + 4 * shares[1])
    assert result.win_rate + result.loss_rate < sum(shares)


def test_a_seed_gives_the_same_on_any_threads_or_executor():
    def result(**where):
        return blackjack.simulate(CASINO, 2_100_000, seed=4, strategy=eighteen(), spread=8, **where)

    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        assert result(threads=1) == result(threads=3) == result(executor=pool)


def test_a_function_is_tallied_by_the_count_at_the_bet():
    rules = blackjack.load_rules("casino", penetration=0)
    result = blackjack.simulate(rules, 200, seed=1, count="ko", strategy=blackjack.basic_move)
    assert [(at.count, at.share) for at in result.counts] == [(-20, 1)]
    dealt_down = blackjack.simulate(CASINO, 300, seed=1, count="hi-lo", strategy=eighteen().answer)
    assert len(dealt_down.counts) > 3


@pytest.mark.parametrize(
    ("rules", "arguments", "cause"),
    [
        ("house", {"count": "hi-lo"}, "infinite deck"),
        ("house", {"count": "hi-lo", "strategy": "basic"}, "infinite deck"),
        ("casino", {"ramp": [1, 2]}, "--ramp needs a counting system"),
        ("casino", {"count": "ko", "strategy": eighteen()}, "for hi-lo, not for ko"),
    ],
)
def test_what_cannot_be_counted_is_refused(rules, arguments, cause):
    with pytest.raises(MalformedInput, match=cause):
        blackjack.simulate(blackjack.load_rules(rules), 10, **arguments)


@numba.njit
def is_ruined(bankroll, goal, bets, tables, stack, source, counter):
    """Play round by round, at the bet for the count at which each was tallied."""
    tallies = np.zeros((counter.levels, len(tables.results)), np.int64)
    while 0 < bankroll < goal:
        play_rounds(1, tables, stack, source, counter, tallies)
        level, result = divmod(tallies.argmax(), tallies.shape[1])
        tallies[level, result] = 0
        bankroll += tables.results[result] / tables.parts * bets[level]
    return bankroll <= 0


def test_the_risk_of_ruin_agrees_with_simulated_bankrolls():
    rules, system = blackjack.load_rules("casino", decks=1, blackjack_pays="2:1"), SYSTEMS["ko"]
    chart, bankroll, players = index_chart(rules, system), 60, 3000
    result = blackjack.simulate(
        rules, 10_000_000, seed=1, strategy=chart, ramp=[1, 2, 4], bankroll=bankroll
    )
    counts, stack, source = possible_counts(rules, system), Stack.of(rules), generator(1)
    bets = np.array([result.ramp.bet(count) for count in counts])
    table = round_tables(rules, chart, counts), stack, source, CardCounter.of(rules, system, 2000)
    ruined = sum(is_ruined(float(bankroll), 6 * bankroll, bets, *table) for _ in range(players))
    risk = result.risk_of_ruin
    assert 0.1 < risk < 0.4
    assert abs(ruined / players - risk) < 4 * math.sqrt(risk * (1 - risk) / players)
