"""Small plots in block characters."""

from collections.abc import Sequence

_HEIGHTS = "▁▂▃▄▅▆▇█"
_WIDTHS = " ▏▎▍▌▋▊▉"


def sparkline(values: Sequence[float]) -> str:
    """Heights from zero to the largest value."""
    top = max(values, default=0) or 1
    return "".join(_HEIGHTS[round(value / top * (len(_HEIGHTS) - 1))] for value in values)


def bar(share: float, width: int) -> str:
    full, eighths = divmod(round(share * width * len(_WIDTHS)), len(_WIDTHS))
    return ("█" * full + _WIDTHS[eighths]).rstrip()


def columns(shares: Sequence[float], height: int) -> list[str]:
    """A column for each share from 0 to 1, in `height` lines, the top one first."""
    steps, blocks = len(_HEIGHTS), " " + _HEIGHTS
    # The lowest step is the floor, so that every column shows.
    levels = [1 + round(share * (height * steps - 1)) for share in shares]
    return [
        "".join(blocks[min(max(level - line * steps, 0), steps)] for level in levels)
        for line in reversed(range(height))
    ]
