"""Playing a great many rounds by one strategy, to see how the results spread."""

import math
import os
from collections.abc import Callable
from concurrent.futures import Executor
from fractions import Fraction
from functools import partial
from itertools import combinations_with_replacement

from msgspec import Struct
from msgspec.structs import astuple, replace

from noripan.blackjack.chart import UPCARDS, Chart, row_of, total_row_of
from noripan.blackjack.chart.files import read_chart
from noripan.blackjack.coach import basic_chart
from noripan.blackjack.engine.cards import Hand
from noripan.blackjack.engine.game import Game
from noripan.blackjack.engine.moves import Action
from noripan.blackjack.engine.view import View
from noripan.blackjack.hand_rules import dealer_draws
from noripan.blackjack.rules import Rules
from noripan.blackjack.simulation.automaton import RoundTables, round_tables
from noripan.blackjack.simulation.kernel import Stack, play_rounds
from noripan.core.chance import Chance
from noripan.core.errors import IllegalMove, MalformedInput
from noripan.core.files import looks_like_a_path
from noripan.core.numeric.batches import Progress, check_total, generator, run_batches
from noripan.core.table import Table
from noripan.core.typed import normalise, quoted, suggestion
from noripan.locale import _

StrategyFunction = Callable[[View], Action | str]
Strategy = str | os.PathLike[str] | Chart | StrategyFunction

DEFAULT_ROUNDS = 10_000_000
DEFAULT_FUNCTION_ROUNDS = 100_000

# A chunk starts on a fresh shoe and stops partway through one. The cut card costs the player at
# most about 0.01 of a bet a shoe, so that shifts the mean by under 0.01 / chunk size.
_CHART_CHUNK = 1_000_000
_FUNCTION_CHUNK = 2_000


class Simulation(Struct, frozen=True):
    """Results for each round, in opening bets. A round is won, tied or lost by its net result."""

    rounds: int
    mean: float
    stddev: float
    stderr: float
    win_rate: float
    tie_rate: float
    loss_rate: float
    interrupted: bool


class _Tally(Struct, frozen=True):
    net: Fraction
    squares: Fraction
    wins: int
    losses: int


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
    rules: Rules,
    rounds: int | None = None,
    *,
    seed: int | None = None,
    threads: int | None = None,
    strategy: Strategy = "basic",
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Simulation:
    """Play rounds at a flat bet, with no limit of chips.

    The strategy is a name in `STRATEGIES`, a chart, the path of a CSV chart, or a function from a
    view to a move. A chart declines insurance; a function is asked.
    """
    if rounds is None:
        rounds = DEFAULT_FUNCTION_ROUNDS if callable(strategy) else DEFAULT_ROUNDS
    check_total(rounds)
    if callable(strategy):
        run_chunk, chunk_size = partial(_play_by_function, rules, strategy), _FUNCTION_CHUNK
        if threads is None and executor is None:
            # Threads would not speed up Python code, and would jumble a function that keeps notes.
            threads = 1
    else:
        tables = round_tables(rules, _chart_for(strategy, rules).under(rules))
        run_chunk, chunk_size = partial(_play_by_chart, rules, tables), _CHART_CHUNK
    merged = run_batches(
        run_chunk,
        _merge,
        total=rounds,
        chunk_size=chunk_size,
        seed=seed,
        threads=threads,
        executor=executor,
        progress=progress,
    )
    tally, done = merged.tally, merged.done
    stddev = math.sqrt(tally.squares / done - (tally.net / done) ** 2)
    return Simulation(
        rounds=done,
        mean=float(tally.net / done),
        stddev=stddev,
        stderr=stddev / math.sqrt(done),
        win_rate=tally.wins / done,
        tie_rate=(done - tally.wins - tally.losses) / done,
        loss_rate=tally.losses / done,
        interrupted=merged.interrupted,
    )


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


def _play_by_chart(rules: Rules, tables: RoundTables, rounds: int, seed: int) -> _Tally:
    net, squares, wins, losses = play_rounds(rounds, tables, Stack.of(rules), generator(seed))
    return _Tally(Fraction(net, tables.parts), Fraction(squares, tables.parts**2), wins, losses)


def _play_by_function(rules: Rules, strategy: StrategyFunction, rounds: int, seed: int) -> _Tally:
    table = Table(Game.start(replace(rules, bets=False)), Chance.start(seed))
    squares = Fraction(0)
    while True:
        view = table.view
        if view.net is None:
            move = strategy(view)
            try:
                table.play(move)
            except (IllegalMove, MalformedInput) as error:
                raise type(error)(f"{_describe_choice(move, view)} {error}") from None
            continue
        squares += view.net**2
        if view.standing.rounds == rounds:
            return _Tally(view.standing.net, squares, view.standing.wins, view.standing.losses)
        table.play(Action.AGAIN)


def _describe_choice(move: object, view: View) -> str:
    return _(
        "The strategy chose {move} with {cards} against {upcard}.",
        move=quoted(move),
        cards=" ".join(view.hand.cards),
        upcard=view.upcard,
    )


def _merge(one: _Tally, other: _Tally) -> _Tally:
    return _Tally(*(a + b for a, b in zip(astuple(one), astuple(other), strict=True)))
