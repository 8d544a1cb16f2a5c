import operator
import signal
import threading
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import pytest

from noripan.core.errors import MalformedInput
from noripan.core.numeric.batches import MAX_UNITS, chunks, generator, run_batches


def record(size, seed):
    return [(size, seed)]


def count(size, _seed):
    return size


class Idle(Executor):
    """Finishes its first few chunks at once, and never starts the rest."""

    def __init__(self, finishes):
        self.finishes, self.futures = finishes, []

    def submit(self, function, *arguments):
        self.futures.append(Future())
        if len(self.futures) <= self.finishes:
            self.futures[-1].set_result(function(*arguments))
        return self.futures[-1]


def interrupt_at(units):
    def progress(done, _total):
        if done >= units:
            raise KeyboardInterrupt

    return progress


def test_chunks_cover_the_total():
    assert [size for size, _ in chunks(25, 10, 1)] == [10, 10, 5]
    assert [size for size, _ in chunks(20, 10, 1)] == [10, 10]
    assert [size for size, _ in chunks(1, 10, 1)] == [1]


def test_no_two_chunks_of_any_seeds_share_a_stream():
    seeds = [0, 1, -1, 2, 2**64, 2**64 + 1, -(10**5000), None, None]
    firsts = {generator(own).random() for seed in seeds for _, own in chunks(50, 1, seed)}
    assert len(firsts) == 50 * len(seeds)


def test_tallies_merge_in_order_even_if_chunks_finish_out_of_order():
    expected = list(chunks(15, 10, 3))
    second_is_done = threading.Event()

    def first_is_slow(size, seed):
        if (size, seed) == expected[0]:
            assert second_is_done.wait(30)
        second_is_done.set()
        return record(size, seed)

    merged = run_batches(first_is_slow, operator.add, total=15, chunk_size=10, seed=3, threads=2)
    assert (merged.tally, merged.done, merged.interrupted) == (expected, 15, False)


@pytest.mark.parametrize("threads", [None, 1, 3])
def test_threads_do_not_change_the_result(threads):
    merged = run_batches(record, operator.add, total=995, chunk_size=10, seed=-7, threads=threads)
    assert merged.tally == list(chunks(995, 10, -7))


def test_a_process_pool_gives_the_same_result():
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        merged = run_batches(operator.xor, max, total=95, chunk_size=10, seed=1, executor=pool)
    assert merged.tally == max(size ^ seed for size, seed in chunks(95, 10, 1))


def test_a_given_executor_is_left_open():
    with ThreadPoolExecutor(1) as pool:
        run_batches(count, operator.add, total=5, chunk_size=1, executor=pool)
        assert pool.submit(abs, -1).result() == 1


def test_progress_is_told_of_each_chunk_in_the_calling_thread():
    calls = []

    def progress(done, total):
        calls.append((done, total, threading.current_thread()))

    run_batches(count, operator.add, total=25, chunk_size=10, progress=progress)
    assert calls == [(done, 25, threading.current_thread()) for done in (10, 20, 25)]


def test_few_chunks_are_in_flight_and_an_interrupt_cancels_them():
    executor = Idle(finishes=3)
    merged = run_batches(
        count,
        operator.add,
        total=MAX_UNITS,
        chunk_size=1,
        threads=2,
        executor=executor,
        progress=interrupt_at(3),
    )
    assert (merged.tally, merged.done, merged.interrupted) == (3, 3, True)
    assert [future.cancelled() for future in executor.futures] == [False] * 3 + [True] * 3


def test_ctrl_c_does_not_wait_for_a_running_chunk():
    release, finished = threading.Event(), threading.Event()

    def second_hangs(size, _seed):
        if size == 5:
            release.wait(30)
            finished.set()
        return size

    def press_ctrl_c(_done, _total):
        signal.raise_signal(signal.SIGINT)

    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        merged = run_batches(
            second_hangs, operator.add, total=15, chunk_size=10, threads=2, progress=press_ctrl_c
        )
        assert not finished.is_set()
    finally:
        release.set()
        signal.signal(signal.SIGINT, handler)
    assert (merged.tally, merged.interrupted) == (10, True)


@pytest.mark.parametrize("failure", [KeyboardInterrupt, ZeroDivisionError])
def test_a_failure_of_the_first_chunk_is_raised(failure):
    def fail(_size, _seed):
        raise failure

    with pytest.raises(failure):
        run_batches(fail, operator.add, total=100, chunk_size=10)


@pytest.mark.parametrize("total", [0, -1, MAX_UNITS + 1, 2.5, "7"])
def test_a_bad_total_is_refused_with_the_limit(total):
    with pytest.raises(MalformedInput, match="from 1 to 10,000,000,000,000"):
        run_batches(count, operator.add, total=total, chunk_size=10)
