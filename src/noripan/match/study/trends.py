"""Cutting a run of results into the points of a trend."""

from collections.abc import Sequence
from typing import TypeVar

ResultT = TypeVar("ResultT")


def stretches(results: Sequence[ResultT], most: int, shortest: int = 1) -> list[Sequence[ResultT]]:
    """In order, and as even in length as can be."""
    size = len(results)
    count = min(size // shortest, most)
    return [results[size * at // count : size * (at + 1) // count] for at in range(count)]
