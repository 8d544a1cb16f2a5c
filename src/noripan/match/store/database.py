"""The SQLite file of saved games, and transactions on it."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from platformdirs import user_data_path

from noripan.core.files import expanded
from noripan.match.store import connections
from noripan.match.store.backlog import Backlog
from noripan.match.store.connections import Connection
from noripan.match.store.errors import Unusable, explaining

_SECONDS_TO_WAIT_FOR_A_LOCK = 5


def home() -> Path:
    chosen = os.environ.get("NORIPAN_HOME")
    return expanded(chosen) if chosen else user_data_path("noripan", appauthor=False)


class _OfThisThread(threading.local):
    database: Connection | None = None
    read_only: Connection | None = None
    """Stands in while the file cannot be opened for writing."""


class Store:
    """Opens on first use, with a connection for each thread, and again if the file is replaced."""

    def __init__(self, folder: Path | None = None) -> None:
        self.path = (folder or home()).absolute() / "games.sqlite3"
        self.backlog = Backlog()
        self.patience = 2.0
        """The seconds for which play may be held up by another program's lock."""
        self._has_failed = False
        self._local = _OfThisThread()

    def __reduce__(self) -> tuple[object, ...]:
        """Another process opens the file for itself."""
        return Store, (self.path.parent,)

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """One consistent view of the store, even if it is read-only or its disk is full."""
        try:
            database = self._connection(self._wait_in_play())
        except Unusable:
            if not os.path.exists(self.path):  # noqa: PTH110 (`Path.exists` may raise)
                raise
            database = self._read_only()
        with self._transaction(database, "BEGIN", _SECONDS_TO_WAIT_FOR_A_LOCK):
            yield database

    @contextmanager
    def writing(self, wait: float = _SECONDS_TO_WAIT_FOR_A_LOCK) -> Iterator[Connection]:
        """All of the block's changes, or none, after at most `wait` seconds for the lock."""
        database = self._connection(wait)
        with self._transaction(database, "BEGIN IMMEDIATE", wait):
            yield database

    @contextmanager
    def saving(self) -> Iterator[Connection]:
        """Writing that a player waits for. Once it has failed, it waits for no lock."""
        try:
            with self.writing(self._wait_in_play()) as database:
                yield database
        except Unusable:
            self._has_failed = True
            raise
        self._has_failed = False

    def wait_for_locks_again(self) -> None:
        """For a last try at saving, when play stops."""
        self._has_failed = False

    def copy_in_memory(self) -> "Store":
        """For work that writes as it goes, where the file cannot be written."""
        with self.reading() as database:
            return _InMemory(self.path.parent, connections.copy_in_memory(database))

    def close(self) -> None:
        for database in filter(None, (self._local.database, self._local.read_only)):
            database.close()
        self._local.database = self._local.read_only = None

    def _wait_in_play(self) -> float:
        return 0 if self._has_failed else self.patience

    @contextmanager
    def _transaction(self, database: Connection, begin: str, wait: float) -> Iterator[None]:
        with explaining(self.path), database:
            database.execute(f"PRAGMA busy_timeout = {wait * 1000:.0f}")
            database.execute(begin)
            yield

    def _connection(self, wait: float) -> Connection:
        local = self._local
        if local.database and local.database.file != connections.identity(self.path):
            # Left open: a game in progress may yet need its earlier rounds from the old file.
            connections.remove_journal(local.database, self.path)
            local.database = None
        if local.database is None:
            with explaining(self.path):
                local.database = connections.for_writing(self.path, wait)
        return local.database

    def _read_only(self) -> Connection:
        local = self._local
        if local.read_only is None or local.read_only.edition != connections.edition(self.path):
            with explaining(self.path):
                local.read_only = connections.for_reading(self.path)
        return local.read_only


class _InMemory(Store):
    def __init__(self, folder: Path, database: Connection) -> None:
        super().__init__(folder)
        self._local.database = self._database = database

    def _connection(self, wait: float) -> Connection:
        return self._database
