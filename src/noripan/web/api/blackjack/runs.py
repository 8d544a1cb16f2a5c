"""Counted simulations in the worker, one at a time and on one thread, so that play goes on."""

import threading
import time
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TYPE_CHECKING

from noripan import blackjack
from noripan.blackjack import Rules
from noripan.blackjack.counting import System

if TYPE_CHECKING:
    from noripan.blackjack import CountedSimulation

ROUNDS = 100_000_000

_SEED = 1
"""The same question always gets the same figures."""
_RUNS_KEPT = 16
_SECONDS_UNWATCHED = 2.0


class _Unwatched(Exception):
    """Nobody is waiting for the run any more."""


class Run:
    def __init__(self, thread: ThreadPoolExecutor, rules: Rules, system: System) -> None:
        self.done = 0.0
        self.looked_at = time.monotonic()
        self.result: Future[CountedSimulation] = thread.submit(self._simulate, rules, system)

    @property
    def has_stopped_short(self) -> bool:
        return self.result.done() and isinstance(self.result.exception(), _Unwatched)

    def _simulate(self, rules: Rules, system: System) -> "CountedSimulation":
        self._go_on(0, ROUNDS)
        result = blackjack.simulate(
            rules, ROUNDS, seed=_SEED, threads=1, count=system, progress=self._go_on
        )
        assert isinstance(result, blackjack.CountedSimulation)
        return result

    def _go_on(self, done: int, total: int) -> None:
        if time.monotonic() - self.looked_at > _SECONDS_UNWATCHED:
            raise _Unwatched
        self.done = done / total


class Runs:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="counting")
        self._runs: dict[tuple[Rules, System], Run] = {}
        self._lock = threading.Lock()

    def look_at(self, rules: Rules, system: System) -> Run:
        """Starts the run if need be. It goes on for as long as someone keeps looking."""
        with self._lock:
            run = self._runs.pop((rules, system), None)
            if run is None or run.has_stopped_short:
                run = Run(self._thread, rules, system)
            run.looked_at = time.monotonic()
            self._runs[rules, system] = run
            if len(self._runs) > _RUNS_KEPT:
                del self._runs[next(iter(self._runs))]
            return run
