"""How much the server takes."""

from time import monotonic

from noripan.core.files import KIB
from noripan.locale import _
from noripan.web.errors import OverLimit

MESSAGE_BYTES = 16 * KIB
OPEN_TABLES = 1000
REQUESTS_AT_ONCE = 300
"""From one address."""
WINDOWS_FOR_A_SEAT = 12
"""Connections to one table, for each seat and for all onlookers together."""
SECONDS_TO_SPEAK = 10
"""For a socket's greeting and, at a public address, for a request's body."""
SILENT_CONNECTIONS = 100
"""At a public address, those still within that time."""


class Allowance:
    """A token bucket: `burst` at once, and `per_second` from then on."""

    def __init__(self, per_second: int, burst: int) -> None:
        self._per_second, self._burst = per_second, burst
        self._left, self._counted = float(burst), monotonic()

    def spend(self) -> None:
        now = monotonic()
        self._left = min(self._left + (now - self._counted) * self._per_second, self._burst)
        self._counted = now
        if self._left < 1:
            raise OverLimit(
                _("Too many requests: the limit is {limit} a second.", limit=self._per_second)
            )
        self._left -= 1


def for_an_address() -> Allowance:
    """Requests and new connections. A guest's first visit takes about 35."""
    return Allowance(per_second=100, burst=REQUESTS_AT_ONCE)


def for_a_connection() -> Allowance:
    """Messages at a table. Each tap of a die is one."""
    return Allowance(per_second=20, burst=100)
