"""All the open tables: opening, finding and closing them."""

import time
from collections.abc import Iterator
from contextlib import suppress

from msgspec import json

from noripan.locale import _
from noripan.match.match import Match
from noripan.match.setup import Setup
from noripan.match.store.archive import NoSuchGame
from noripan.match.store.database import Store, StoreError
from noripan.web import limits
from noripan.web.errors import NoSuchTable, OverLimit
from noripan.web.keys import Visitor
from noripan.web.live.room import Room
from noripan.web.live.seats import Seating, Table

_DAY = 24 * 60 * 60
SHARED_TABLE_WAITS = 7 * _DAY
OWN_TABLE_WAITS = _DAY
"""Seconds after the last visit until a table may be cleared away. Its game stays saved."""


class Rooms:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._by_link: dict[str, Room] = {}
        # Without a store there is still play, and each game says why it is not being saved.
        with suppress(StoreError), store.reading() as database:
            for (text,) in database.execute("SELECT record FROM open_tables"):
                seating = json.decode(text, type=Seating)
                self._by_link[seating.link] = Room(Table(store, seating))
        self._clear_abandoned()

    def __iter__(self) -> Iterator[Room]:
        return iter(list(self._by_link.values()))

    def find(self, link: str, visitor: Visitor) -> Room:
        room = self._by_link.get(link)
        if room is None or not (room.table.seating.is_shared or visitor.is_host):
            raise NoSuchTable(_("There is no table at this link. It may have been closed."))
        return room

    def open_own(self, setup: Setup) -> Room:
        table = self._lay(setup, is_shared=False, hints=True)
        return self._add(Room(table, table.begin(*Match.start(self._store, setup))))

    def open_shared(self, setup: Setup, *, hints: bool) -> Room:
        table = self._lay(setup, is_shared=True, hints=hints)
        table.save()
        return self._add(Room(table))

    def resume(self, game_id: int) -> Room:
        """The table that this game is on, or else a new one where the host plays every seat."""
        if room := self.playing(game_id):
            return room
        match = Match.resume(self._store, game_id)
        table = self._lay(match.setup, is_shared=False, hints=True)
        table.begin(match)
        return self._add(Room(table))

    def catch_up(self, room: Room) -> None:
        """Load the table's game, or close the table if a terminal has deleted the game."""
        try:
            room.table.catch_up()
        except NoSuchGame as error:
            self.close(room)
            raise NoSuchTable(_("This table has been closed.")) from error

    def playing(self, game_id: int) -> Room | None:
        return next((room for room in self if room.table.seating.game == game_id), None)

    def close(self, room: Room) -> None:
        link = room.table.seating.link
        self._by_link.pop(link, None)
        room.close()
        with suppress(StoreError), self._store.writing() as database:
            database.execute("DELETE FROM open_tables WHERE link = ?", (link,))

    def _lay(self, setup: Setup, *, is_shared: bool, hints: bool) -> Table:
        self._clear_abandoned()
        if len(self._by_link) >= limits.OPEN_TABLES:
            raise OverLimit(
                _(
                    "A server holds {limit:,} open tables at most. Close one first.",
                    limit=limits.OPEN_TABLES,
                )
            )
        return Table.laid_for(self._store, setup, is_shared=is_shared, hints=hints)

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
