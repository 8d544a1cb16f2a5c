"""Keeping what takes long to work out, for the threads that will want it next."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from threading import Lock
from typing import Generic, TypeVar

T = TypeVar("T")


class _Slot(Generic[T]):
    def __init__(self) -> None:
        self.making = Lock()
        self.value: T | None = None


class Recent(Generic[T]):
    """The last few values asked for. Each is made once, and a thread waits only for its own."""

    def __init__(self, kept: int) -> None:
        self._finding = Lock()
        self._slot = lru_cache(kept)(lambda _key: _Slot[T]())

    def get(self, key: Hashable, make: Callable[[], T]) -> T:
        with self._finding:
            slot = self._slot(key)
        with slot.making:
            if slot.value is None:
                slot.value = make()
            return slot.value

    def clear(self) -> None:
        self._slot.cache_clear()
