"""The coach's own process. In a thread, its work would hold the GIL and stall every table.

There is one, so that whatever it has solved serves every job, and it runs each job in a thread,
so that a hint never waits for a review. A job is a module's function. Its arguments and its answer
are pickled, and what it keeps between calls stays in that process.
"""

import asyncio
import multiprocessing
import os
import pickle
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import count
from typing import Any, NoReturn, ParamSpec, Protocol, TypeVar, cast

from noripan.core.errors import NoripanError
from noripan.locale import _, current_language, speaking

Given = ParamSpec("Given")
ResultT = TypeVar("ResultT")

_JOBS_AT_ONCE = 40
# A hint waits this long for the GIL after each call into a kernel, while a review is running.
_SWITCH_SECONDS = 0.00005


class WorkerLost(NoripanError):
    """The process was killed, as when memory runs out."""


class _Pipe(Protocol):
    def send(self, message: Any, /) -> None: ...
    def recv(self) -> Any: ...


async def run(job: Callable[Given, ResultT], *args: Given.args, **kwargs: Given.kwargs) -> ResultT:
    """The job's answer, made in the current language."""
    work = partial(job, *args, **kwargs)
    with suppress(WorkerLost):
        return await _ask(work)
    return await _ask(work)


def stop() -> None:
    """Left to find its pipe closed, a worker that is still starting would print an error."""
    for process in multiprocessing.active_children():
        process.kill()
        process.join()


async def _ask(work: Callable[[], ResultT]) -> ResultT:
    global _worker
    if _worker is None or _worker.is_lost:
        _worker = _Worker()
    outcome = await asyncio.wrap_future(_worker.submit(pickle.dumps((current_language(), work))))
    if outcome is None:
        raise WorkerLost(_("The coach has stopped. The computer may be short of memory."))
    if isinstance(answer := pickle.loads(outcome), Exception):
        raise answer
    return cast(ResultT, answer)


class _Worker:
    """The server's end. Threads read and write the pipe, since either can block."""

    def __init__(self) -> None:
        self.is_lost = False
        self._numbers = count()
        self._waiting: dict[int, Future[bytes | None]] = {}
        self._writer = ThreadPoolExecutor(1, thread_name_prefix="worker")
        context = multiprocessing.get_context("spawn")  # a fork would share sockets and the store
        self._pipe, far_end = context.Pipe()
        with far_end:
            context.Process(target=_work, args=[far_end], daemon=True).start()
        threading.Thread(target=self._read, daemon=True).start()

    def submit(self, job: bytes) -> "Future[bytes | None]":
        """The pickled outcome, or None if the process is lost first."""
        number, outcome = next(self._numbers), Future[bytes | None]()
        outcome.set_running_or_notify_cancel()  # a job cannot be called back
        self._waiting[number] = outcome
        self._writer.submit(self._write, number, job)
        return outcome

    def _write(self, number: int, job: bytes) -> None:
        try:
            self._pipe.send((number, job))
        except OSError:
            self._give_up()

    def _read(self) -> None:
        with suppress(EOFError, OSError):
            while True:
                self._settle(*self._pipe.recv())
        self._give_up()

    def _give_up(self) -> None:
        self.is_lost = True
        for number in list(self._waiting):
            self._settle(number, None)

    def _settle(self, number: int, outcome: bytes | None) -> None:
        if waiting := self._waiting.pop(number, None):
            waiting.set_result(outcome)


_worker: _Worker | None = None


def _work(pipe: _Pipe) -> NoReturn:
    """Until the pipe closes, which it does however the server ends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.setswitchinterval(_SWITCH_SECONDS)
    threads, writing = ThreadPoolExecutor(_JOBS_AT_ONCE), threading.Lock()

    def answer(number: int, language: str, work: Callable[[], object]) -> None:
        with speaking(language):
            outcome = _pickled_outcome(work)
        with writing:
            pipe.send((number, outcome))

    try:
        while True:
            number, job = pipe.recv()
            # Unpickling imports the job's modules, and two threads doing so could deadlock.
            threads.submit(answer, number, *pickle.loads(job))
    except (EOFError, ConnectionError):
        pass
    except Exception:
        traceback.print_exc()
    os._exit(0)  # a normal exit would wait for the jobs


def _pickled_outcome(work: Callable[[], object]) -> bytes:
    try:
        return pickle.dumps(work())
    except NoripanError as error:
        return pickle.dumps(error)
    except Exception:
        return pickle.dumps(RuntimeError(traceback.format_exc()))
