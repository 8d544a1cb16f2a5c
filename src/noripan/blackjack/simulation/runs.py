"""Playing a great many rounds by one strategy, to see how the results spread."""

import os
from collections.abc import Callable
from concurrent.futures import Executor
from functools import partial
from itertools import combinations_with_replacement

import numpy as np

from noripan.blackjack.chart import UPCARDS, Chart, row_of, total_row_of
from noripan.blackjack.chart.files import read_chart
from noripan.blackjack.coach import basic_chart
from noripan.blackjack.counting.crossings import index_chart
from noripan.blackjack.counting.indices import IndexChart
from noripan.blackjack.counting.ramps import Betting, RampSource
from noripan.blackjack.counting.systems import (
    System,
    SystemSource,
    decks_to_count,
    load_system,
    needs_a_system,
)
from noripan.blackjack.engine.cards import Hand
from noripan.blackjack.engine.moves import Action
from noripan.blackjack.hand_rules import dealer_draws
from noripan.blackjack.rules import Rules, RulesOrSource, load_rules
from noripan.blackjack.simulation.automaton import RoundTables, round_tables
from noripan.blackjack.simulation.counter import CardCounter, possible_counts
from noripan.blackjack.simulation.functions import StrategyFunction, play_by_function
from noripan.blackjack.simulation.kernel import Stack, play_rounds
from noripan.blackjack.simulation.results import (
    Simulation,
    Tallies,
    Tally,
    counted_result,
    flat_result,
    merged,
)
from noripan.core.errors import MalformedInput
from noripan.core.files import looks_like_a_path
from noripan.core.numeric.batches import Progress, check_total, generator, run_batches
from noripan.core.typed import normalise, quoted, suggestion
from noripan.locale import _

Strategy = str | os.PathLike[str] | Chart | StrategyFunction

DEFAULT_ROUNDS = 10_000_000
DEFAULT_COUNTED_ROUNDS = 100_000_000
DEFAULT_FUNCTION_ROUNDS = 100_000

# A chunk starts on a fresh shoe and stops partway through one. The cut card costs the player at
# most about 0.01 of a bet a shoe, so that shifts the mean by under 0.01 / chunk size.
_CHART_CHUNK = 1_000_000
_FUNCTION_CHUNK = 2_000


def dealer_chart(rules: Rules) -> Chart:
    """Draw just as the dealer must, and never double, split or surrender."""
    hands = [Hand(cards) for cards in combinations_with_replacement(UPCARDS, 2)]
    return Chart(
        {
            (row, upcard): [Action.HIT if dealer_draws(hand, rules) else Action.STAND]
            for hand in hands
            for row in (row_of(hand), total_row_of(hand))
            for upcard in UPCARDS
        }
    )


STRATEGIES: dict[str, Callable[[Rules], Chart]] = {"basic": basic_chart, "dealer": dealer_chart}


def simulate(
    rules: RulesOrSource,
    rounds: int | None = None,
    *,
    seed: int | None = None,
    threads: int | None = None,
    strategy: Strategy | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
    count: SystemSource | None = None,
    top: int | None = None,
    ramp: RampSource | None = None,
    ramp_from: int | None = None,
    spread: int | None = None,
    bankroll: float | None = None,
) -> Simulation:
    """Play rounds with no limit of chips.

    The strategy is a name in `STRATEGIES`, a chart, the path of a CSV chart, or a function from a
    view to a move. A chart insures only by an index; a function is asked.

    With a system to `count` by, or a chart that has one, the result is a `CountedSimulation`. Play
    is then by the system's `top` indices unless a strategy is given, and bets are by the `ramp`,
    or the best one within the `spread`. Otherwise the bet is flat.
    """
    rules = load_rules(rules)
    if rounds is not None:
        check_total(rounds)
    betting = Betting.of(ramp, ramp_from, spread, bankroll)
    player, system = _player_and_system(rules, strategy, count, top)
    counting = {"--top": top, "--ramp": ramp, "--spread": spread, "--bankroll": bankroll}
    if not system and (given := [name for name, each in counting.items() if each is not None]):
        raise needs_a_system(given[0])
    if callable(player):
        run_chunk, chunk_size = partial(play_by_function, rules, system, player), _FUNCTION_CHUNK
        rounds = rounds or DEFAULT_FUNCTION_ROUNDS
        if threads is None and executor is None:
            # Threads would not speed up Python code, and would jumble a function that keeps notes.
            threads = 1
    else:
        counts = possible_counts(rules, system) if system else range(0)
        tables = round_tables(rules, player.under(rules), counts)
        run_chunk, chunk_size = partial(_play_by_chart, rules, system, tables), _CHART_CHUNK
        rounds = rounds or (DEFAULT_COUNTED_ROUNDS if system else DEFAULT_ROUNDS)
    run = run_batches(
        run_chunk,
        merged,
        total=rounds,
        chunk_size=chunk_size,
        seed=seed,
        threads=threads,
        executor=executor,
        progress=progress,
    )
    if system:
        return counted_result(run.tally, run.interrupted, system, betting)
    return flat_result(run.tally, run.interrupted)


def _player_and_system(
    rules: Rules, strategy: Strategy | None, count: SystemSource | None, top: int | None
) -> tuple[Chart | StrategyFunction, System | None]:
    system = None if count is None else load_system(count)
    if strategy is None:
        strategy = index_chart(rules, system) if system else "basic"
    player = strategy if callable(strategy) else _chart_for(strategy, rules)
    if isinstance(player, IndexChart):
        if system and system != player.system:
            raise MalformedInput(
                _(
                    "This chart's indices are for {theirs}, not for {ours}.",
                    theirs=player.system.name,
                    ours=system.name,
                )
            )
        player, system = player.best(top), player.system
    elif system and top is not None:
        raise MalformedInput(_("This strategy has no indices, so there is no use for --top."))
    if system:
        decks_to_count(rules)
    return player, system


def _chart_for(strategy: str | os.PathLike[str] | Chart, rules: Rules) -> Chart:
    if isinstance(strategy, Chart):
        return strategy
    if isinstance(strategy, str):
        if make_chart := STRATEGIES.get(normalise(strategy)):
            return make_chart(rules)
        if not looks_like_a_path(strategy):
            problem = _("{name} is neither a strategy nor a CSV file.", name=quoted(strategy))
            raise MalformedInput(f"{problem} {suggestion(strategy, STRATEGIES)}")
    return read_chart(strategy)


def _play_by_chart(
    rules: Rules, system: System | None, tables: RoundTables, rounds: int, seed: int
) -> Tallies:
    stack = Stack.of(rules)
    counter = CardCounter.of(rules, system, len(stack.cards)) if system else None
    counts = possible_counts(rules, system) if system else range(1)
    tallies = tables.new_tallies(len(counts))
    play_rounds(rounds, tables, stack, generator(seed), counter, tallies)
    results = (tables.results / tables.parts).tolist()
    return {
        counts[level]: Tally(
            {net: n for net, n in zip(results, tallies[level].tolist(), strict=True) if n}
        )
        for level in np.flatnonzero(tallies.sum(axis=1)).tolist()
    }
