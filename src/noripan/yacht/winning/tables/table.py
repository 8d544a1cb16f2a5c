"""Tables of chances: a row for each state, and a cell for each number of points still needed.

A row holds only the needs that are in doubt and can arise. Sixteen ones lie before it and sixteen
zeros after, for those that are certain or out of reach.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from noripan.core.numeric.kernels import part
from noripan.yacht.exact.kernels import LANES
from noripan.yacht.exact.states import Array

PADDING = 2 * LANES


class Stage(NamedTuple):
    """The rows from which one turn starts."""

    keys: Array
    """In order. A key is a state, or for two players `first * state_count + second`."""
    lowest: Array
    highest: Array
    stride: int = 1
    """What a key goes up by when the state of the player on turn does by one."""
    sign: int = 1
    """Minus one on the turn of an opponent, whose points raise the need."""

    @property
    def lengths(self) -> Array:
        return np.maximum(self.highest - self.lowest + 1, 0)  # type: ignore[no-any-return]

    @property
    def cells(self) -> int:
        return int(self.lengths.sum()) + PADDING * len(self.keys)


class Table(NamedTuple):
    keys: Array
    """In order."""
    starts: Array
    """By row: its first cell."""
    lowest: Array
    """By row: the need of its first cell."""
    lengths: Array
    cells: Array

    @property
    def nbytes(self) -> int:
        return sum(array.nbytes for array in self)

    def holds(self, keys: Sequence[int] | Array) -> bool:
        rows = self.keys.searchsorted(keys)
        return bool(np.array_equal(self.keys.take(rows, mode="clip"), keys))

    def chances(self, keys: Array, needs: Array) -> Array:
        rows = self.keys.searchsorted(keys)
        places = np.clip(needs - self.lowest[rows], -1, self.lengths[rows])
        found: Array = self.cells[self.starts[rows] + places]
        return found


@part
def find_row(table: Table, key: int) -> int:
    row, count = 0, len(table.keys)
    while count > 1:
        half = count // 2
        row = row + half if table.keys[np.uintp(row + half)] <= key else row
        count -= half
    return row
