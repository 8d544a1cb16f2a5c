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
