"""Timing for all the benchmarks. They need a POSIX system."""

import os
import shlex
import subprocess
import sys
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

NORIPAN = [sys.executable, "-m", "noripan"]
IMPORT_NUMBA = [sys.executable, "-c", "import numba"]


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def best_of(runs: int, *timers: Callable[[], float]) -> list[float]:
    """The timers take turns, so that a busy spell of the machine falls on all alike."""
    rounds = [[timer() for timer in timers] for _ in range(runs)]
    return [min(times) for times in zip(*rounds, strict=True)]


def verdict(met: bool) -> str:
    return "met" if met else "MISSED"


def environment(home: Path, **more: str) -> Mapping[str, str]:
    return os.environ | {"NORIPAN_HOME": str(home), "NORIPAN_LANG": "en", "TERM": "xterm", **more}


def process_cost(command: list[str], env: Mapping[str, str], typed: str = "") -> Cost:
    """A child's peak memory starts at its parent's, so call this from a small process."""
    start = time.perf_counter()
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, env=env
    ) as child:
        child.stdin.write(typed.encode())
        child.stdin.close()
        _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"This failed: {shlex.join(command)}")
    return Cost(time.perf_counter() - start, usage.ru_maxrss * 1024 / 1e6)


def command_cost(line: str, env: Mapping[str, str], typed: str = "") -> Cost:
    return process_cost([*NORIPAN, *shlex.split(line)], env, typed)


def seconds_to_prompt(line: str, env: Mapping[str, str]) -> float:
    """From starting the command on a pseudo-terminal until it waits for an answer."""
    controller, terminal = os.openpty()
    start = time.perf_counter()
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), terminal)
    with subprocess.Popen([*NORIPAN, *shlex.split(line)], env=env, **streams) as child:
        os.close(terminal)
        shown = b""
        while b"? >" not in shown:
            shown += os.read(controller, 65536)
        seconds = time.perf_counter() - start
        child.kill()
    os.close(controller)
    return seconds
