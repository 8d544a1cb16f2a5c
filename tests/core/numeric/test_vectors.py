import numba
import numpy as np
import pytest

from noripan.core.numeric.vectors import aligned_zeros, load, maximum, multiply_add, splat, store

LANES = 16


@numba.njit
def every_operation(rows):
    first, second = load(rows, 0, LANES), load(rows, LANES, LANES)
    store(rows, 2 * LANES, (first + second) * (first - second) / splat(rows, 4, LANES))
    store(rows, 3 * LANES, maximum(first, second))
    total = multiply_add(first, second, splat(rows, 0.5, LANES))
    total += first
    total *= second
    total -= first
    store(rows, 4 * LANES, total)


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_vectors_work_lane_by_lane(dtype):
    rows = np.zeros((5, LANES), dtype)
    first, second = rows[:2] = np.random.default_rng(1).integers(-9, 9, (2, LANES))
    every_operation(rows)
    assert list(rows[2]) == list((first**2 - second**2) / 4)
    assert list(rows[3]) == list(np.maximum(first, second))
    assert list(rows[4]) == list((first * second + 0.5 + first) * second - first)


def test_aligned_zeros_start_on_a_cache_line():
    for size in range(1, 20):
        array = aligned_zeros(size, np.float32)
        assert (array.ctypes.data % 64, list(array)) == (0, [0] * size)
