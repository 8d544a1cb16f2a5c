"""All the open tables: opening, finding and closing them."""

import time
from collections.abc import Iterator
from contextlib import suppress

from msgspec import DecodeError, json

from noripan.locale import _
from noripan.match.match import Match
from noripan.match.setup import Setup
from noripan.match.store.connections import identity
from noripan.match.store.database import Store
from noripan.match.store.errors import NoSuchGame, StoreError
from noripan.match.store.games import archive
from noripan.web import limits
from noripan.web.errors import NoSuchTable, OverLimit
from noripan.web.keys import Visitor, new_key
from noripan.web.live.room import Room
from noripan.web.live.seats import Seating, Table

_DAY = 24 * 60 * 60
SHARED_TABLE_WAITS = 7 * _DAY
OWN_TABLE_WAITS = _DAY
"""Seconds after the last visit until a table may be cleared away. Its game stays saved."""
_SECONDS_TO_WAIT_FOR_A_LOCK = 0.1
"""Every table waits meanwhile. It is time enough for a save in a terminal or another thread."""
_SECONDS_TO_WAIT_AT_LAST = 5


class Rooms:
    def __init__(self, store: Store) -> None:
        self._store, self._file = store, identity(store.path)
        store.patience = _SECONDS_TO_WAIT_FOR_A_LOCK
        self._by_link: dict[str, Room] = {}
        # Without a store there is still play, and each game says why it is not being saved.
        with suppress(StoreError), store.reading() as database:
            for (text,) in database.execute("SELECT record FROM open_tables"):
                with suppress(DecodeError):  # one damaged table does not close the others
                    seating = json.decode(text, type=Seating)
                    self._by_link[seating.link] = Room(Table(store, seating))
        self._clear_abandoned()

    def __iter__(self) -> Iterator[Room]:
        return iter(list(self._by_link.values()))

    @property
    def shared(self) -> list[Seating]:
        return [room.table.seating for room in self if room.table.seating.is_shared]

    def find(self, link: str, visitor: Visitor) -> Room:
        room = self._by_link.get(link)
        if room is None or not (room.table.seating.is_shared or visitor.is_host):
            raise NoSuchTable(_("There is no table at this link. It may have been closed."))
        return room

    def open_own(self, setup: Setup, link: str | None = None) -> Room:
        if link in self._by_link:
            return self._by_link[link]
        table = self._lay(setup, link, is_shared=False, hints=True)
        return self._add(Room(table, table.begin(*Match.start(self._store, setup))))

    def open_shared(self, setup: Setup, link: str | None = None, *, hints: bool) -> Room:
        if link in self._by_link:
            return self._by_link[link]
        table = self._lay(setup, link, is_shared=True, hints=hints)
        table.save()
        return self._add(Room(table))

    def resume(self, game_id: int) -> Room:
        """The table that this game is on, or else a new one where the host plays every seat."""
        if room := self.playing(game_id):
            return room
        match = Match.resume(self._store, game_id)
        table = self._lay(match.setup, None, is_shared=False, hints=True)
        table.begin(match)
        return self._add(Room(table))

    def catch_up(self, room: Room) -> None:
        """Load the table's game, or close the table if a terminal has deleted the game."""
        try:
            room.table.catch_up()
        except NoSuchGame as error:
            self.close(room)
            raise NoSuchTable(_("This table has been closed.")) from error

    def close_if_deleted(self) -> None:
        """The shared tables whose games a terminal has deleted."""
        for seating in self.shared:
            with self._store.reading() as database:
                is_missing = seating.game is not None and not archive.has(database, seating.game)
            if is_missing:
                with suppress(NoSuchTable):  # but if the whole store has gone, it is saved again
                    self.catch_up(self._by_link[seating.link])

    def playing(self, game_id: int) -> Room | None:
        return next((room for room in self if room.table.seating.game == game_id), None)

    def close(self, room: Room) -> None:
        self._by_link.pop(room.table.seating.link, None)
        room.close()
        room.table.forget()

    def keep_saved(self) -> None:
        """Try again whatever could not be saved, so that it does not wait for another move."""
        store = self._store
        is_replaced = self._file != identity(store.path)
        for room in self if is_replaced else ():
            if room.table.match:
                room.table.match.keep_saved()
        store.backlog.retry()
        for room in self:
            if is_replaced or room.has_told_a_problem or room.table.seating.game is None:
                room.table.keep_saved()
                room.tell_if_saving_changed()
        self._file = identity(store.path)

    def save_at_last(self) -> set[str]:
        """When the server has stopped. Returns why any game is still not saved."""
        self._store.patience = _SECONDS_TO_WAIT_AT_LAST
        self._store.wait_for_locks_again()
        for room in self:
            room.windows.clear()
        self.keep_saved()
        matches = filter(None, (room.table.match for room in self))
        return set(filter(None, (match.save_problem for match in matches)))

    def _lay(self, setup: Setup, link: str | None, *, is_shared: bool, hints: bool) -> Table:
        self._clear_abandoned()
        if len(self._by_link) >= limits.OPEN_TABLES:
            raise OverLimit(
                _(
                    "A server holds {limit:,} open tables at most. Close one first.",
                    limit=limits.OPEN_TABLES,
                )
            )
        return Table.laid_for(
            self._store, setup, link or new_key(), is_shared=is_shared, hints=hints
        )

    def _add(self, room: Room) -> Room:
        self._by_link[room.table.seating.link] = room
        return room

    def _clear_abandoned(self) -> None:
        now = time.time()
        for room in self:
            seating = room.table.seating
            patience = SHARED_TABLE_WAITS if seating.is_shared else OWN_TABLE_WAITS
            if not room.windows and now - seating.visited > patience:
                self.close(room)
