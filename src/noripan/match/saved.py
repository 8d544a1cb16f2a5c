"""A game as it is kept: all of it but the log."""

from msgspec import Struct

from noripan.core.chance import Chance
from noripan.core.steps import AnyGame
from noripan.match.kinds.kind import Total
from noripan.match.setup import Mark, Setup


class Branch(Struct, frozen=True):
    """Where a game parted from another line of play. The rounds before that count there."""

    of: str
    """The uid of the game that all the lines began as."""
    chapter: int = 0
    """The first that is this line's own. It may be yet to come."""
    totals: tuple[Total, ...] = ()
    """At the parting."""


class Saved(Struct, frozen=True):
    """`id` is None until it is first stored."""

    uid: str
    setup: Setup
    marks: Mark
    chance: Chance
    totals: tuple[Total, ...]
    finished: bool
    started: float
    updated: float
    revision: int = 1
    id: int | None = None
    undone: tuple[str, ...] = ()
    """The fingerprints of logs that were taken back, by which an older copy is known."""
    branch: Branch | None = None

    @property
    def origin(self) -> str:
        return self.branch.of if self.branch else self.uid

    @property
    def first_own_chapter(self) -> int:
        return self.branch.chapter if self.branch else 0

    def totals_at(self, state: AnyGame) -> tuple[Total, ...]:
        totals = list(self.setup.kind.totals(state))
        for place, shared in enumerate(self.branch.totals if self.branch else ()):
            if shared.rounds and totals[place].rounds >= shared.rounds:
                totals[place] = totals[place].since(shared)
        return tuple(totals)
