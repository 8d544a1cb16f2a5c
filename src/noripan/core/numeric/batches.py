"""Running a simulation as independent chunks, on threads, processes or a cluster.

A chunk function takes a size and a seed, and returns a tally that merges with others. Its kernels
take `generator(seed)` as an argument, or arrays drawn from it. Numba calls a NumPy generator
natively.
"""

import hashlib
import secrets
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import ExitStack, closing
from itertools import islice
from numbers import Integral
from typing import Generic, TypeVar

import numpy as np
from msgspec import Struct

from noripan.core.chance import check_seed
from noripan.core.errors import MalformedInput
from noripan.core.numeric.kernels import MAX_THREADS, thread_count
from noripan.locale import _

TallyT = TypeVar("TallyT")

MAX_UNITS = 10**13

Progress = Callable[[int, int], object]
"""Called with the units done and their total, in the calling thread, after each chunk."""

_CHUNKS_PER_THREAD = 2


class Merged(Struct, Generic[TallyT], frozen=True):
    tally: TallyT
    done: int
    interrupted: bool


def generator(seed: int) -> np.random.Generator:
    """The source of chance for one chunk: SFC64, the fastest that NumPy has."""
    return np.random.Generator(np.random.SFC64(seed))


def check_total(total: int) -> None:
    """`run_batches` checks too. Call this first where setting up takes time."""
    if not isinstance(total, Integral) or not 1 <= total <= MAX_UNITS:
        raise MalformedInput(
            _("Simulate a whole number of rounds or games, from 1 to {most:,}.", most=MAX_UNITS)
        )


def chunks(total: int, chunk_size: int, seed: int | None) -> Iterator[tuple[int, int]]:
    """Each chunk's size and its own 128-bit seed."""
    seed = secrets.randbits(128) if seed is None else seed
    for start in range(0, total, chunk_size):
        digest = hashlib.blake2s(f"{seed:x} {start}".encode(), digest_size=16).digest()
        yield min(chunk_size, total - start), int.from_bytes(digest)


def run_batches(
    run_chunk: Callable[[int, int], TallyT],
    merge: Callable[[TallyT, TallyT], TallyT],
    *,
    total: int,
    chunk_size: int,
    seed: int | None = None,
    threads: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Merged[TallyT]:
    """Call `run_chunk(size, seed)` until `total` units are done, and merge the tallies in order.

    For processes or a cluster, `run_chunk` and its tally must pickle. A given executor is left
    open, and `threads` then only limits the chunks handed to it at a time. Ctrl-C returns what
    is merged so far, without waiting for running chunks; before the first, it is raised as usual.
    """
    check_total(total)
    check_seed(seed)
    width = thread_count(MAX_THREADS if executor and threads is None else threads)
    merged: Merged[TallyT] | None = None
    with ExitStack() as stack:
        if executor is None:
            executor = ThreadPoolExecutor(width, thread_name_prefix="simulate")
            stack.callback(executor.shutdown, wait=False)
        work = chunks(total, chunk_size, seed)
        results = _in_order(executor, run_chunk, work, _CHUNKS_PER_THREAD * width)
        try:
            for size, tally in stack.enter_context(closing(results)):
                if merged is None:
                    merged = Merged(tally, size, False)
                else:
                    merged = Merged(merge(merged.tally, tally), merged.done + size, False)
                if progress:
                    progress(merged.done, total)
        except KeyboardInterrupt:
            if merged is None:
                raise
            return Merged(merged.tally, merged.done, True)
    assert merged is not None
    return merged


def _in_order(
    executor: Executor,
    run_chunk: Callable[[int, int], TallyT],
    work: Iterator[tuple[int, int]],
    window: int,
) -> Generator[tuple[int, TallyT], None, None]:
    """As `executor.map`, which would submit every chunk at once and so need memory for all."""
    in_flight: deque[tuple[int, Future[TallyT]]] = deque()
    try:
        while True:
            for size, seed in islice(work, window - len(in_flight)):
                in_flight.append((size, executor.submit(run_chunk, size, seed)))
            if not in_flight:
                return
            size, oldest = in_flight[0]
            yield size, oldest.result()
            in_flight.popleft()
    finally:
        for _size, future in in_flight:
            future.cancel()
