"""Filling a table, from the game's end backwards.

Writing p points is a load from the next state's row, p places back, so sixteen needs go through the
lattice together.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

import numpy as np

from noripan.core.numeric.kernels import kernel, part
from noripan.core.numeric.vectors import load, multiply_add, splat, store
from noripan.yacht.exact.kernels import LANES, weigh_whole_turn
from noripan.yacht.exact.states import Array
from noripan.yacht.winning.tables.table import PADDING, Stage, Table, find_row
from noripan.yacht.winning.turn.choices import CHANCE_LANE, follow_choices, weigh_choices
from noripan.yacht.winning.turn.ends import LISTED, Ends, Turn, list_ends, score_rolls

_NEGLIGIBLE = 1e-12
"""A row stops at this chance."""

_TIE = 0.5
_CELLS_AT_A_TIME = 100_000

# An end's link to the row that it leads to: that row's first cell and its length, and the place
# there of this row's first need.
_LINK = _START, _LENGTH, _PLACE = range(3)


class Filling(NamedTuple):
    """How to fill a table."""

    ends: Ends
    state_count: int
    means: Array | None = None
    """A solution's values, flat, to play for points whatever the need."""
    threads: int = 1
    on_cells: Callable[[int], object] | None = None
    """Told how many more cells are done."""


def whole_table(stages: Sequence[Stage], filling: Filling) -> Table:
    """The stages come from the game's end backwards."""
    sizes = [stage.cells for stage in stages]
    cells = np.empty(sum(sizes), np.float32)
    offsets = np.cumsum([0, *sizes]).tolist()
    parts = [_laid_out(stage, cells, start) for stage, start in zip(stages, offsets, strict=False)]
    laters = [parts[0], *parts[:-1]]  # full cards lead nowhere, so any table does for them
    for stage, table, later in zip(stages, parts, laters, strict=True):
        _fill(stage, table, later, filling)
    *by_row, _cells = zip(*parts, strict=True)
    keys, starts, lowest, lengths = map(np.concatenate, by_row)
    order = keys.argsort(kind="stable")
    return Table(keys[order], starts[order], lowest[order], lengths[order], cells)


def first_turn_table(stages: Sequence[Stage], filling: Filling) -> Table:
    """Only the last stage's rows, with no more than two stages in memory at a time."""
    later = None
    for stage in stages:
        table = _laid_out(stage, np.empty(stage.cells, np.float32), 0)
        _fill(stage, table, table if later is None else later, filling)
        later = table
    return table


def _laid_out(stage: Stage, cells: Array, offset: int) -> Table:
    lengths = stage.lengths.astype(np.int32)
    sizes = lengths.astype(np.int64) + PADDING
    starts = offset + sizes.cumsum() - sizes + LANES
    return Table(stage.keys, starts, stage.lowest.astype(np.int32), lengths, cells)


def _fill(stage: Stage, table: Table, later: Table, filling: Filling) -> None:
    ends = filling.ends

    def fill(rows: range) -> int:
        first, last, turn = rows.start, rows.stop, Turn.for_ends(ends)
        links = np.empty((len(ends.steps), len(_LINK)), np.int64)
        if filling.means is None:
            player = stage.stride, filling.state_count, stage.sign
            _fill_by_chance(ends, table, later, first, last, player, turn, links)
        else:
            _fill_by_points(ends, table, later, first, last, filling.means, turn, links)
        return int(table.lengths[first:last].sum()) + PADDING * (last - first)

    count = len(stage.keys)
    step = math.ceil(count / math.ceil(stage.cells / _CELLS_AT_A_TIME))
    shares = [range(first, min(first + step, count)) for first in range(0, count, step)]
    for cells in _each(fill, shares, filling.threads):
        if filling.on_cells:
            filling.on_cells(cells)


def _each(work: Callable[[range], int], items: list[range], threads: int) -> Iterator[int]:
    if min(threads, len(items)) == 1:
        yield from map(work, items)
    else:
        with ThreadPoolExecutor(threads) as pool:
            yield from pool.map(work, items)


@part
def _link(
    later: Table, base: int, stride: int, sign: int, lowest: int, turn: Turn, links: Array
) -> None:
    after, row = -1, 0
    for end in turn.listed[: turn.counts[LISTED]]:
        if turn.after[end] != after:
            after = turn.after[end]
            row = find_row(later, base + after * stride)
        links[end, _START], links[end, _LENGTH] = later.starts[row], later.lengths[row]
        links[end, _PLACE] = lowest - sign * turn.gains[end] - later.lowest[row]


@part
def _cell(links: Array, end: int, place: int) -> int:
    """The cell that the end leads to from a place in this row. It may be padding."""
    cell: int = links[end, _START] + min(
        max(links[end, _PLACE] + place, -LANES), links[end, _LENGTH]
    )
    return cell


@part
def _linked(later: Table, links: Array, end: int, place: int) -> Any:
    return load(later.cells, _cell(links, end, place), LANES)


@part
def _is_level(later: Table, links: Array, listed: Array, place: int) -> bool:
    """Whether the next sixteen needs are all as hard as the one before, as between large scores."""
    for end in listed:
        before, last = _cell(links, end, place - 1), _cell(links, end, place + LANES - 1)
        if later.cells[before] != later.cells[last]:
            return False
    return True


@part
def _close_row(table: Table, row: int, done: int) -> None:
    cells, start, length = table.cells, table.starts[row], table.lengths[row]
    store(cells, start - LANES, splat(cells, 1, LANES))
    for place in range(done, length, LANES):
        store(cells, start + place, splat(cells, 0, LANES))
    store(cells, start + length, splat(cells, 0, LANES))


@kernel
def _fill_by_chance(
    ends: Ends,
    table: Table,
    later: Table,
    first: int,
    last: int,
    player: tuple[int, int, int],
    turn: Turn,
    links: Array,
) -> None:
    stride, state_count, sign = player
    cells = table.cells
    for row in range(first, last):
        key, start, length = table.keys[row], table.starts[row], table.lengths[row]
        state = key // stride % state_count
        done = 0
        listed = turn.listed[: list_ends(ends, state, turn) if length > 0 else 0]
        if len(listed) > 0:
            _link(later, key - state * stride, stride, sign, table.lowest[row], turn, links)
            # The opponent's best is our worst.
            side = splat(cells, sign, LANES)
            while done < length and (done == 0 or cells[start + done - 1] > _NEGLIGIBLE):
                if done > 0 and _is_level(later, links, listed, done):
                    store(cells, start + done, splat(cells, cells[start + done - 1], LANES))
                else:
                    for end in listed:
                        store(turn.worth, end * LANES, side * _linked(later, links, end, done))
                    score_rolls(ends, state, turn)
                    store(cells, start + done, side * weigh_whole_turn(turn.rows, ends.rolls))
                done += LANES
        elif length > 0:  # once the cards are full, only a tie is in doubt
            cells[start], done = _TIE, 1
        _close_row(table, row, done)


@kernel
def _fill_by_points(
    ends: Ends,
    table: Table,
    later: Table,
    first: int,
    last: int,
    means: Array,
    turn: Turn,
    links: Array,
) -> None:
    cells = table.cells
    for row in range(first, last):
        state, start, length = table.keys[row], table.starts[row], table.lengths[row]
        done = 0
        if length > 0:
            listed = turn.listed[: list_ends(ends, state, turn)]
            for end in listed:
                turn.worth[end * LANES + CHANCE_LANE] = 0
            weigh_choices(ends, means, state, turn)
            follow_choices(ends, state, turn, 0, ends.rolls)
            _link(later, 0, 1, 1, table.lowest[row], turn, links)
            while done < length and (done == 0 or cells[start + done - 1] > _NEGLIGIBLE):
                total = splat(cells, 0, LANES)
                for end in listed:
                    weight = splat(cells, turn.likelihood[end], LANES)
                    total = multiply_add(weight, _linked(later, links, end, done), total)
                store(cells, start + done, total)
                done += LANES
        _close_row(table, row, done)
