"""Playing a great many games by one strategy, alone or against others."""

from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from contextlib import ExitStack
from functools import partial

from noripan.core.numeric.batches import Progress, check_total, run_batches
from noripan.core.numeric.kernels import thread_count
from noripan.yacht.bots import CHAMPION, check_level
from noripan.yacht.engine.game import Game
from noripan.yacht.exact.mean import solved
from noripan.yacht.rules import RulesOrSource, load_rules
from noripan.yacht.simulation import duels, functions, solo
from noripan.yacht.simulation.functions import Strategy
from noripan.yacht.simulation.results import Simulation, Tally, duel_summary, merge, summary

DEFAULT_GAMES = 1_000_000
DEFAULT_DUELS = 100_000
DEFAULT_FUNCTION_GAMES = 1_000


def simulate(
    rules: RulesOrSource,
    games: int | None = None,
    *,
    seed: int | None = None,
    threads: int | None = None,
    strategy: Strategy = "perfect",
    against: Strategy | Sequence[Strategy] = (),
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Simulation:
    """Play games by a strategy: a bot's level, or a function from a position to a move.

    `against` is one opponent's strategy or several. The result is then a `Duel`.
    """
    rules = load_rules(rules)
    opponents = [against] if isinstance(against, str) or callable(against) else list(against)
    strategies = [strategy, *opponents]
    Game.start(rules, len(strategies))
    levels = [each for each in strategies if not callable(each)]
    for level in levels:
        check_level(level)
    only_bots = len(levels) == len(strategies)
    if games is None:
        by_bots = DEFAULT_DUELS if opponents else DEFAULT_GAMES
        games = by_bots if only_bots else DEFAULT_FUNCTION_GAMES
    check_total(games)

    with ExitStack() as stack:
        run_chunk: Callable[[int, int], Tally]
        # An executor's workers may be elsewhere, and solve for themselves.
        if only_bots and executor is None:
            solved(rules, thread_count(threads))
        if not only_bots:
            run_chunk = partial(functions.play_on_the_engine, rules, strategies)
            chunk_size = functions.DUEL_CHUNK if opponents else functions.CHUNK
            # Threads would not speed up Python code, and would jumble a function that keeps notes.
            threads = 1 if threads is None and executor is None else threads
        elif opponents:
            many = games > duels.FEW_GAMES
            run_chunk, chunk_size = partial(duels.play_duels, rules, levels, many), duels.CHUNK
            stack.callback(duels.kept_rows.clear)
            if many and CHAMPION in levels and executor is None:
                duels.rows_for_any_game(rules, len(levels), threads)
        else:
            run_chunk, chunk_size = partial(solo.play_alone, rules, levels[0]), solo.CHUNK
        merged = run_batches(
            run_chunk,
            merge,
            total=games,
            chunk_size=chunk_size,
            seed=seed,
            threads=threads,
            executor=executor,
            progress=progress,
        )
    return (duel_summary if opponents else summary)(rules, merged.tally, merged.interrupted)
