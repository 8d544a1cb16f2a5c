"""Who is at a shared table, who is away, and who keeps the others waiting."""

from collections.abc import Collection
from time import monotonic

SECONDS_TO_RECONNECT = 20.0
"""Time for a reload or a lost signal. After it, the table plays on without that person."""
SECONDS_TO_ANSWER = 20.0
"""After this, the others may choose to play on without a person who is still connected."""


class Attendance:
    """A restart forgets it all, and so gives everyone time to come back."""

    def __init__(self) -> None:
        self.connected: set[int] = set()
        self.has_a_latecomer = False
        self.away: set[int] = set()
        """Seats that the table plays on without, until their players come back."""
        self._missing_since: dict[int, float] = {}
        self._question = ""
        self._asked_since: dict[int, float] = {}

    def note_missing(self, seats: Collection[int]) -> None:
        now = monotonic()
        since = {seat: self._missing_since.get(seat, now) for seat in seats}
        self.away |= {seat for seat in seats if now - since[seat] >= SECONDS_TO_RECONNECT}
        self._missing_since = {seat: since[seat] for seat in seats if seat not in self.away}

    def note_awaited(self, question: str, seats: Collection[int]) -> None:
        earlier = self._asked_since if question == self._question else {}
        self._question = question
        self._asked_since = {seat: earlier.get(seat, monotonic()) for seat in seats}

    def holds_up(self, seat: int) -> bool:
        if seat not in self._asked_since:
            return False
        waited = monotonic() - self._asked_since[seat]
        return seat not in self.connected or waited >= SECONDS_TO_ANSWER

    def seconds_to_next_change(self) -> float | None:
        now = monotonic()
        gone = [since + SECONDS_TO_RECONNECT for since in self._missing_since.values()]
        slow = [since + SECONDS_TO_ANSWER for since in self._asked_since.values()]
        moments = [*gone, *(moment for moment in slow if moment > now)]
        return min(moments) - now if moments else None
