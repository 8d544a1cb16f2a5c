"""One table: who sits there, and what each of them may do.

Its methods run on the event loop. Each takes about a millisecond, saving included, and so needs no
lock to be atomic.
"""

import time
from collections.abc import Sequence
from typing import Self

from msgspec import Struct, field, json
from msgspec.structs import replace

from noripan.core.errors import IllegalMove, MalformedInput, NoripanError
from noripan.core.steps import Step
from noripan.locale import _
from noripan.match.kinds import rules_from_text, rules_to_text
from noripan.match.match import Match
from noripan.match.setup import Seat, Setup, read_name
from noripan.match.store.connections import identity
from noripan.match.store.database import Store
from noripan.match.store.errors import StaleMove
from noripan.web.errors import Forbidden
from noripan.web.keys import Visitor, new_key
from noripan.web.live import messages

_HOSTS_SEAT = 0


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


class Table:
    def __init__(self, store: Store, seating: Seating) -> None:
        self.seating = seating
        self.match: Match | None = None
        self.held: list[int] | None = None
        self._store = store
        self._lobby_changes = 0
        self._match_before: Match | None = None
        self._file = identity(store.path)

    @classmethod
    def laid_for(cls, store: Store, setup: Setup, *, is_shared: bool, hints: bool) -> Self:
        setup.check()
        seats, rules = list(setup.seats), rules_to_text(setup.rules)
        keys = [""] * len(seats)
        return cls(
            store,
            Seating(
                new_key(),
                setup.kind.name,
                rules,
                seats,
                keys,
                is_shared,
                hints,
                preset=setup.preset,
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
        )

    @property
    def revision(self) -> str:
        if self.match is None:
            return f"lobby.{self._lobby_changes}"
        return f"{self.match.saved.uid[:8]}.{self.match.saved.revision}"

    @property
    def begun(self) -> Match:
        if self.match is None:
            raise IllegalMove(_("The game has not started yet."))
        return self.match

    def save(self) -> None:
        """The game's own save says what is wrong with the store, and play goes on in memory."""
        self._note_games()
        self._store.backlog.save(self.seating.link, self._write)

    def forget(self) -> None:
        self._store.backlog.save(self.seating.link, self._erase)

    def keep_saved(self) -> None:
        """Follow the game if the store has only now taken it, or under another ID, or afresh."""
        if self._note_games() or self._file != identity(self._store.path):
            self.save()

    def catch_up(self) -> None:
        """Take up the game as the store has it, unless the store is the one behind."""
        before = self.revision
        if self.match is None and self.seating.game is not None:
            self.match = Match.resume(self._store, self.seating.game)
        elif self.match:
            self.match.catch_up()
        if self.revision != before:
            self.held = None

    def seat_of(self, visitor: Visitor) -> int | None:
        if visitor.is_host:
            return _HOSTS_SEAT
        keys = self.seating.seat_keys
        return next((place for place, key in enumerate(keys) if key == visitor.seat_key), None)

    def may_move(self, visitor: Visitor) -> bool:
        match = self.match
        if match is None or match.is_over or match.awaits_bot:
            return False
        if self.seating.is_shared:
            return self.seat_of(visitor) == match.state.turn
        return visitor.is_host

    def check_revision(self, revision: str) -> None:
        if revision != self.revision:
            raise StaleMove(_("The table had moved on, so nothing was done."))

    def on_turn(self, visitor: Visitor) -> Match:
        if not self.may_move(visitor):
            raise Forbidden(_("It is not your turn."))
        return self.begun

    def join(self, visitor: Visitor, name: str) -> None:
        if self.seat_of(visitor) is not None:
            raise IllegalMove(_("You already have a seat at this table."))
        if visitor.seat_key is None:
            raise MalformedInput(_("The server cannot read that request. Reload the page."))
        self._add(Seat(read_name(name), guest=True), visitor.seat_key)

    def apply(self, visitor: Visitor, change: messages.Command) -> Sequence[Step]:
        if isinstance(change, messages.Change):
            self.check_revision(change.revision)
        match change:
            case messages.Play(move=move):
                return self.moved(self.on_turn(visitor).play(move))
            case messages.Throw(dice=dice):
                return self.moved(self.on_turn(visitor).throw(dice))
            case messages.Rematch():
                return self._rematch(visitor)
            case messages.TakeBack():
                self._set_bot(self._own_seat(visitor), None)
                return []
        check_host(visitor)
        return self._apply_hosts(change)

    def begin(self, match: Match, steps: Sequence[Step] = ()) -> Sequence[Step]:
        self._match_before, self.match, self.held = self.match, match, None
        self.save()
        return steps

    def moved(self, steps: Sequence[Step]) -> Sequence[Step]:
        self.held = None
        self.keep_saved()
        return steps

    def _note_games(self) -> bool:
        """Whether their IDs have changed."""
        seating = self.seating
        noted = seating.game, seating.game_before
        if self.match:
            seating.game = self.match.saved.id
        if self._match_before:
            seating.game_before = self._match_before.saved.id
        return noted != (seating.game, seating.game_before)

    def _write(self) -> None:
        seating = self.seating
        self._note_games()
        with self._store.saving() as database:
            database.execute(
                "REPLACE INTO open_tables VALUES (?, (SELECT id FROM games WHERE id = ?), ?)",
                (seating.link, seating.game, json.encode(seating).decode()),
            )
        self._file = database.file

    def _erase(self) -> None:
        with self._store.saving() as database:
            database.execute("DELETE FROM open_tables WHERE link = ?", (self.seating.link,))

    def _apply_hosts(self, change: messages.Command) -> Sequence[Step]:
        match change:
            case messages.Start():
                self._check_lobby()
                return self.begin(*Match.start(self._store, self.setup))
            case messages.AddBot(level=level):
                self._add(Seat(bot=level), "")
            case messages.Remove(seat=place):
                self._remove(place)
            case messages.HandOver(seat=place):
                if (bots := self.setup.kind.bots) is None:
                    raise IllegalMove(_("This game has no bots."))
                self._set_bot(place, bots.stand_in)
            case messages.AllowHints(on=on):
                self.seating.hints = on
                self.save()
            case messages.Coach(on=on):
                if self.seating.is_shared:
                    raise IllegalMove(_("A shared table has hints, but no coach mode."))
                self.begun.set_habits(replace(self.setup.habits, coach=on))
            case messages.Undo():
                self.begun.undo()
                return self.moved([])
        return []

    def _own_seat(self, visitor: Visitor) -> int:
        place = self.seat_of(visitor)
        if place is None:
            raise Forbidden(_("You have no seat at this table."))
        return place

    def _rematch(self, visitor: Visitor) -> Sequence[Step]:
        place = self._own_seat(visitor)
        if not self.begun.is_over:
            raise IllegalMove(_("The game is not over yet."))
        opening = self.begin(*self.begun.rematch())
        seat = self.setup.seats[place]
        if seat.guest and seat.bot:  # they are back
            self._set_bot(place, None)
        return opening

    def _set_bot(self, place: int, level: str | None) -> None:
        seats = self.setup.seats
        if place not in range(len(seats)) or not seats[place].guest:
            raise IllegalMove(_("Only a guest's seat can pass to a bot and back."))
        self.begun.reseat(place, replace(seats[place], bot=level))

    def _check_lobby(self) -> None:
        if self.match:
            raise IllegalMove(_("The game has already started."))

    def _add(self, seat: Seat, seat_key: str) -> None:
        self._check_lobby()
        setup = self.setup
        if len(setup.seats) == setup.kind.max_players:
            raise NoripanError(_("All {count} seats are taken.", count=len(setup.seats)))
        replace(setup, seats=(*setup.seats, seat)).check()
        self.seating.seats.append(seat)
        self.seating.seat_keys.append(seat_key)
        self._lobby_changes += 1
        self.save()

    def _remove(self, place: int) -> None:
        self._check_lobby()
        if place == _HOSTS_SEAT or place not in range(len(self.seating.seats)):
            raise IllegalMove(_("That seat cannot be removed."))
        del self.seating.seats[place], self.seating.seat_keys[place]
        self._lobby_changes += 1
        self.save()


def check_host(visitor: Visitor) -> None:
    if not visitor.is_host:
        raise Forbidden(_("Only the host can do that."))
