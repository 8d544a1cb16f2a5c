"""Compiling with Numba, once for each install."""

from collections.abc import Callable
from contextlib import suppress
from numbers import Integral
from typing import Any, TypeVar, cast

import numba
from numba.extending import register_jitable

from noripan.core.errors import MalformedInput
from noripan.core.numeric.cache import KernelCache
from noripan.locale import _

FunctionT = TypeVar("FunctionT", bound=Callable[..., Any])

MAX_THREADS = 256


def kernel(function: FunctionT) -> FunctionT:
    """Compile on first call and keep the result on disk.

    Kernels release the GIL, so plain threads spread them over cores and a server stays
    responsive. Rules reach a kernel as arguments, so that one compilation serves them all.
    """
    compiled = numba.njit(nogil=True, error_model="numpy")(function)
    # Numba tries the package's folder, then the user's cache folder, and raises if neither can
    # be written. The kernel is then compiled in each process.
    with suppress(RuntimeError, OSError):
        compiled._cache = KernelCache(function)
    return cast(FunctionT, compiled)


def part(function: FunctionT) -> FunctionT:
    """A piece of a kernel. It compiles faster than a whole one, and counts no references."""
    return cast(
        FunctionT, register_jitable(error_model="numpy", _nrt=False, forceinline=True)(function)
    )


def thread_count(threads: int | None) -> int:
    """The threads asked for, or one for each core that this process may use."""
    if threads is None:
        return int(numba.config.NUMBA_DEFAULT_NUM_THREADS)
    if not isinstance(threads, Integral) or not 1 <= threads <= MAX_THREADS:
        raise MalformedInput(_("Use 1 to {most} threads.", most=MAX_THREADS))
    return threads
