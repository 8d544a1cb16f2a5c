"""One table: who sits there, the game that they play, and keeping both saved.

All that is done to a table runs on the event loop. Each change takes about a millisecond, saving
included, and so needs no lock to be atomic.
"""

import time
from collections.abc import Sequence
from functools import cached_property
from typing import Literal, Self

from msgspec import Struct, field, json

from noripan.core.errors import IllegalMove
from noripan.core.steps import Step
from noripan.locale import _
from noripan.match.kinds import kind_named, rules_from_text, rules_to_text
from noripan.match.kinds.kind import Rounds
from noripan.match.match import Match
from noripan.match.setup import Habits, Seat, Setup
from noripan.match.store.connections import identity
from noripan.match.store.database import Store
from noripan.web.errors import Forbidden
from noripan.web.keys import Visitor, new_key
from noripan.web.live.attendance import Attendance

HOSTS_SEAT = 0

Dismissal = Literal["removed", "refused", "replaced", "no room"]


class Arrival(Struct):
    """Someone who waits for the next round or game, or claims a seat from another browser."""

    seat: Seat
    key: str
    is_claim: bool = False
    ticket: str = field(default_factory=new_key)


class Seating(Struct):
    """What outlives a restart. Once the game has begun, the rest is in the saved game."""

    link: str
    kind: str
    rules: str
    seats: list[Seat]
    seat_keys: list[str]
    """A digest for each guest's seat, and nothing for the others."""
    is_shared: bool
    hints: bool
    game: int | None = None
    game_before: int | None = None
    """Still open to review, since anyone at the table may start a rematch."""
    visited: float = field(default_factory=time.time)
    preset: str | None = None
    keys_before: list[str] | None = None
    """The `seat_keys` of the game before, whose seats may have been others."""
    arrivals: list[Arrival] = []
    removed: list[int] = []
    """Seats that leave at the first chance, and are not in a rematch."""
    dismissed: dict[str, Dismissal] = {}
    """Why each of these keys has no seat, to tell its holder whenever they next look."""
    question: str | None = None
    answers: dict[int, list[str]] = {}
    """The moves with which each seat has answered that question, to be made in its turn."""
    habits: Habits = Habits()


class Table:
    def __init__(self, store: Store, seating: Seating) -> None:
        self.seating = seating
        self.match: Match | None = None
        self.held: list[int] | None = None
        self.attendance = Attendance()
        self.store = store
        self.lobby_changes = 0
        self._saved_answers = dict(seating.answers)
        self._match_before: Match | None = None
        self._file = identity(store.path)

    @classmethod
    def laid_for(
        cls, store: Store, setup: Setup, link: str, *, is_shared: bool, hints: bool
    ) -> Self:
        setup.check()
        seats, rules = list(setup.seats), rules_to_text(setup.rules)
        keys = [""] * len(seats)
        return cls(
            store,
            Seating(
                link,
                setup.kind.name,
                rules,
                seats,
                keys,
                is_shared,
                hints,
                preset=setup.preset,
                habits=setup.habits,
            ),
        )

    @property
    def setup(self) -> Setup:
        if self.match:
            return self.match.setup
        seating = self.seating
        return Setup(
            rules_from_text(seating.kind, seating.rules),
            tuple(seating.seats),
            preset=seating.preset,
            habits=seating.habits,
        )

    @property
    def version(self) -> str:
        """Changes with the lobby's seats, and then with each save of the game."""
        if self.match is None:
            return f"lobby.{self.lobby_changes}"
        return f"{self.match.saved.uid[:8]}.{self.match.saved.revision}"

    @cached_property
    def rounds(self) -> Rounds | None:
        """How players come and go, in a game that lets them between its rounds."""
        return kind_named(self.seating.kind).rounds

    @property
    def is_between_rounds(self) -> bool:
        return bool(self.match and self.rounds and self.rounds.leaving(self.match.state))

    @property
    def question(self) -> str | None:
        """Names what several seats are being asked at once, if anything."""
        if self.match and self.rounds and (asked := self.rounds.question(self.match.state)):
            return f"{self.match.saved.uid[:8]}.{asked}"
        return None

    @property
    def answers(self) -> dict[int, list[str]]:
        """Those to the present question, to edit in place."""
        seating = self.seating
        if self.match and seating.question != self.question:
            seating.question, seating.answers = self.question, {}
        return seating.answers

    @property
    def begun(self) -> Match:
        if self.match is None:
            raise IllegalMove(_("The game has not started yet."))
        return self.match

    def save(self) -> None:
        """The game's own save says what is wrong with the store, and play goes on in memory."""
        self._note_games()
        self._saved_answers = dict(self.seating.answers)
        self.store.backlog.save(self.seating.link, self._write)

    def forget(self) -> None:
        self.store.backlog.save(self.seating.link, self._erase)

    def keep_saved(self) -> None:
        """Follow the game if the store has only now taken it, or under another ID, or afresh."""
        has_changed = self._note_games() or self.answers != self._saved_answers
        if has_changed or self._file != identity(self.store.path):
            self.save()

    def catch_up(self) -> None:
        """Take up the game as the store has it, unless the store is the one behind."""
        before = self.version
        if self.match is None and self.seating.game is not None:
            self.match = Match.resume(self.store, self.seating.game)
        elif self.match:
            self.match.catch_up()
        if self.version != before:
            self.held = None
            self.keep_saved()

    def seat_of(self, visitor: Visitor) -> int | None:
        return HOSTS_SEAT if visitor.is_host else _place_of(visitor, self.seating.seat_keys)

    def seat_in(self, game: int, visitor: Visitor) -> int | None:
        """A guest's seat in this table's game, or in the one before."""
        seating = self.seating
        if game == seating.game_before:
            return _place_of(visitor, seating.keys_before or seating.seat_keys)
        return self.seat_of(visitor) if game == seating.game else None

    def played_before(self, visitor: Visitor) -> bool:
        game = self.seating.game_before
        return game is not None and (visitor.is_host or self.seat_in(game, visitor) is not None)

    def own_seat(self, visitor: Visitor) -> int:
        place = self.seat_of(visitor)
        if place is None:
            raise Forbidden(_("You have no seat at this table."))
        return place

    def arrival_of(self, visitor: Visitor) -> Arrival | None:
        seat = self.seat_of(visitor)
        for arrival in self.seating.arrivals:
            is_back = seat is not None and arrival.seat.is_same_player(self.setup.seats[seat])
            if arrival.key == visitor.seat_key or (is_back and not arrival.is_claim):
                return arrival
        return None

    def begin(self, match: Match, steps: Sequence[Step] = ()) -> Sequence[Step]:
        self._match_before, self.match, self.held = self.match, match, None
        self.attendance = Attendance()
        self.save()
        return steps

    def moved(self, steps: Sequence[Step]) -> Sequence[Step]:
        self.held = None
        self.keep_saved()
        return steps

    def _note_games(self) -> bool:
        """Whether their IDs have changed, or the number of seats."""
        seating = self.seating
        noted = seating.game, seating.game_before, len(seating.seats)
        if self.match:
            seating.game, seating.seats = self.match.saved.id, list(self.match.setup.seats)
            seating.seat_keys += [""] * (len(seating.seats) - len(seating.seat_keys))
        if self._match_before:
            seating.game_before = self._match_before.saved.id
        return noted != (seating.game, seating.game_before, len(seating.seats))

    def _write(self) -> None:
        seating = self.seating
        self._note_games()
        with self.store.saving() as database:
            database.execute(
                "REPLACE INTO open_tables VALUES (?, (SELECT id FROM games WHERE id = ?), ?)",
                (seating.link, seating.game, json.encode(seating).decode()),
            )
        self._file = database.file

    def _erase(self) -> None:
        with self.store.saving() as database:
            database.execute("DELETE FROM open_tables WHERE link = ?", (self.seating.link,))


def _place_of(visitor: Visitor, keys: Sequence[str]) -> int | None:
    return next((place for place, key in enumerate(keys) if key == visitor.seat_key), None)


def check_host(visitor: Visitor) -> None:
    if not visitor.is_host:
        raise Forbidden(_("Only the host can do that."))
