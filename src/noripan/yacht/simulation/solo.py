"""Playing a great many solo games by one strategy, to see how the scores spread."""

import math
from collections import Counter
from collections.abc import Callable, Mapping
from concurrent.futures import Executor
from functools import partial
from itertools import accumulate

import numpy as np
from msgspec import Struct

from noripan.core.chance import Chance
from noripan.core.errors import IllegalMove, MalformedInput
from noripan.core.numeric.batches import Progress, check_total, generator, run_batches
from noripan.core.numeric.kernels import thread_count
from noripan.core.table import Table
from noripan.core.typed import quoted
from noripan.locale import _
from noripan.yacht.bots import check_level
from noripan.yacht.boxes import Box
from noripan.yacht.engine.card import Card
from noripan.yacht.engine.game import Game, Position
from noripan.yacht.engine.moves import Move
from noripan.yacht.exact.kernels import SCORE_BITS, Playing, new_rows, play_turns
from noripan.yacht.exact.lattice import THROWS
from noripan.yacht.exact.mean import solved
from noripan.yacht.exact.states import Array
from noripan.yacht.exact.styles import style_of
from noripan.yacht.rules import Rules

StrategyFunction = Callable[[Position], Move | str]

DEFAULT_GAMES = 1_000_000
DEFAULT_FUNCTION_GAMES = 1_000

# The more games in a chunk, the more of them share a state, and so the weighing of a turn.
_BOT_CHUNK = 125_000
_FUNCTION_CHUNK = 50


class BoxRecord(Struct, frozen=True):
    average: float
    zeroed: float
    """The share of games that end with a zero in the box."""


class Simulation(Struct, frozen=True):
    games: int
    mean: float
    stddev: float
    stderr: float
    histogram: Mapping[int, int]
    """The number of games with each score, from the lowest."""
    boxes: Mapping[Box, BoxRecord]
    bonus_rate: float
    """The share of games that earn the upper bonus."""
    interrupted: bool

    def percentile(self, percent: float) -> int:
        """The lowest score that at least this percentage of games do not beat."""
        if not 0 <= percent <= 100:
            raise MalformedInput(_("A percentile is from 0 to 100, not {value}.", value=percent))
        so_far = zip(self.histogram, accumulate(self.histogram.values()), strict=True)
        return next(score for score, games in so_far if 100 * games >= percent * self.games)


class Tally(Struct, frozen=True):
    scores: Counter[int]
    boxes: Array
    """A row of each box's points, and a row of its zeros."""
    bonuses: int


def simulate(
    rules: Rules,
    games: int | None = None,
    *,
    seed: int | None = None,
    threads: int | None = None,
    strategy: str | StrategyFunction = "perfect",
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Simulation:
    """Play solo games. The strategy is a bot's level, or a function from a position to a move."""
    if games is None:
        games = DEFAULT_FUNCTION_GAMES if callable(strategy) else DEFAULT_GAMES
    check_total(games)
    if callable(strategy):
        run_chunk, chunk_size = partial(_play_by_function, rules, strategy), _FUNCTION_CHUNK
        if threads is None and executor is None:
            # Threads would not speed up Python code, and would jumble a function that keeps notes.
            threads = 1
    else:
        check_level(strategy)
        run_chunk, chunk_size = partial(_play_by_bot, rules, strategy), _BOT_CHUNK
        if executor is None:  # an executor's workers may be elsewhere, and solve for themselves
            solved(rules, thread_count(threads))
    merged = run_batches(
        run_chunk,
        _merge,
        total=games,
        chunk_size=chunk_size,
        seed=seed,
        threads=threads,
        executor=executor,
        progress=progress,
    )
    return _summary(rules, merged.tally, merged.interrupted)


def _summary(rules: Rules, tally: Tally, interrupted: bool) -> Simulation:
    histogram = dict(sorted(tally.scores.items()))
    games = tally.scores.total()
    mean = sum(score * count for score, count in histogram.items()) / games
    variance = sum((score - mean) ** 2 * count for score, count in histogram.items()) / games
    records = (BoxRecord(*shares) for shares in (tally.boxes.T / games).tolist())
    return Simulation(
        games=games,
        mean=mean,
        stddev=math.sqrt(variance),
        stderr=math.sqrt(variance / games),
        histogram=histogram,
        boxes=dict(zip(rules.boxes, records, strict=True)),
        bonus_rate=tally.bonuses / games,
        interrupted=interrupted,
    )


def _merge(one: Tally, other: Tally) -> Tally:
    return Tally(one.scores + other.scores, one.boxes + other.boxes, one.bonuses + other.bonuses)


def _play_by_bot(rules: Rules, level: str, games: int, seed: int) -> Tally:
    draw, shape = generator(seed).integers, (games, rules.rolls)
    return play_side_by_side(rules, level, games, lambda: draw(0, THROWS, shape, np.uint16))


def play_side_by_side(rules: Rules, level: str, count: int, throw: Callable[[], Array]) -> Tally:
    """Advance all games a turn at a time. `throw` gives a turn's throws, by game and roll."""
    solution, rerolls_planned = style_of(level, rules)
    arrays = solution.arrays
    playing, rows = Playing.of(arrays), new_rows(max(rerolls_planned, 1))
    games = np.full(count, arrays.state(Card(rules)) << SCORE_BITS, np.int64)
    boxes = np.zeros((2, len(rules.boxes)), np.int64)
    for _turn in rules.boxes:
        games.sort()
        play_turns(
            solution.scoring, playing, solution.values, rerolls_planned, games, throw(), rows, boxes
        )
    states, points = np.divmod(games, 1 << SCORE_BITS)
    bonuses = arrays.upper.bonus[states % arrays.width]
    scores, counts = np.unique(points + bonuses, return_counts=True)
    histogram = Counter(dict(zip(scores.tolist(), counts.tolist(), strict=True)))
    return Tally(histogram, boxes, int(np.count_nonzero(bonuses)))


def _play_by_function(rules: Rules, strategy: StrategyFunction, games: int, seed: int) -> Tally:
    cards, chance = [], Chance.start(seed)
    for _game in range(games):
        cards.append(_play_out(Table(Game.start(rules), chance), strategy))
        chance = chance.for_next_game()
    points = np.array([[card.filled[box] for box in rules.boxes] for card in cards])
    return Tally(
        Counter(card.total for card in cards),
        np.array([points.sum(axis=0), (points == 0).sum(axis=0)]),
        sum(card.bonus > 0 for card in cards),
    )


def _play_out(table: Table[Move, Game], strategy: StrategyFunction) -> Card:
    while not table.is_over:
        position = table.view.position
        move = strategy(position)
        try:
            table.play(move)
        except (IllegalMove, MalformedInput) as error:
            choice = _(
                "The strategy chose {move} with the dice {dice}.",
                move=quoted(move),
                dice=" ".join(map(str, position.dice)),
            )
            raise type(error)(f"{choice} {error}") from None
    return table.view.cards[0]
