"""The SQLite file of saved games: opening it safely, and saying what is wrong when that fails."""

import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec
from platformdirs import user_data_path

from noripan.core.errors import IllegalMove, MalformedInput, NoripanError, RulesError
from noripan.core.files import cause_of, expanded
from noripan.core.typed import printable
from noripan.locale import _

FORMAT_VERSION = 1
_APPLICATION_ID = int.from_bytes(b"nori")
_SECONDS_TO_WAIT_FOR_A_LOCK = 5


class StoreError(NoripanError):
    """The store cannot be read or written just now."""


def home() -> Path:
    chosen = os.environ.get("NORIPAN_HOME")
    return expanded(chosen) if chosen else user_data_path("noripan", appauthor=False)


class Store:
    """Opens on first use, with a connection for each thread."""

    def __init__(self, folder: Path | None = None) -> None:
        self.path = (folder or home()).absolute() / "games.sqlite3"
        self._local = threading.local()

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """One consistent view of the store."""
        with self._transaction("BEGIN", _SECONDS_TO_WAIT_FOR_A_LOCK) as database:
            yield database

    @contextmanager
    def writing(self, wait: float = _SECONDS_TO_WAIT_FOR_A_LOCK) -> Iterator[sqlite3.Connection]:
        """All of the block's changes, or none, after at most `wait` seconds for the lock."""
        with self._transaction("BEGIN IMMEDIATE", wait) as database:
            yield database

    def close(self) -> None:
        if database := vars(self._local).pop("database", None):
            database.close()

    @contextmanager
    def trusting(self) -> Iterator[None]:
        """Around decoding or replaying what was stored, where any refusal means damage."""
        try:
            yield
        except (IllegalMove, MalformedInput, RulesError, msgspec.DecodeError) as error:
            raise self._damaged() from error

    def _damaged(self) -> StoreError:
        return StoreError(
            _(
                "The saved games in {file} are damaged. The file has been left as it is. "
                "Restore it from a backup, or move it away to start afresh.",
                file=printable(str(self.path)),
            )
        )

    @contextmanager
    def _transaction(self, begin: str, wait: float) -> Iterator[sqlite3.Connection]:
        try:
            if not hasattr(self._local, "database"):
                self._local.database = self._open()
            database: sqlite3.Connection = self._local.database
            with database, self.trusting():
                database.execute(f"PRAGMA busy_timeout = {wait * 1000:.0f}")
                database.execute(begin)
                yield database
        except sqlite3.DatabaseError as error:
            raise self._explained(error) from error

    def _open(self) -> sqlite3.Connection:
        try:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            has_journal = Path(f"{self.path}-wal").exists()
        except OSError as error:
            raise self._unusable(cause_of(error)) from error
        # SQLite reads a write-ahead store in a read-only folder only if told that it cannot change.
        is_frozen = self.path.exists() and not os.access(self.path.parent, os.W_OK)
        database = sqlite3.connect(
            self.path.as_uri() + ("?immutable=1" if is_frozen and not has_journal else ""),
            uri=True,
            timeout=_SECONDS_TO_WAIT_FOR_A_LOCK,
            isolation_level=None,
        )
        try:
            if self._is_new(database):
                self._create(database)
            # Two processes may ask at once; the one that is turned away loses nothing.
            with suppress(sqlite3.OperationalError):
                database.execute("PRAGMA journal_mode = WAL")
            # With a write-ahead log, this outlives a killed process without a disk sync each move.
            database.execute("PRAGMA synchronous = NORMAL")
            database.execute("PRAGMA foreign_keys = ON")
        except BaseException:
            database.close()
            raise
        database.row_factory = sqlite3.Row
        return database

    def _is_new(self, database: sqlite3.Connection) -> bool:
        """Raises unless the file is empty or a store that this version can read."""
        application, version, tables = database.execute(
            "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)"
            " FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if version > FORMAT_VERSION:
            raise StoreError(
                _(
                    "The saved games in {file} are from a newer version of noripan. The file has "
                    "been left as it is. Upgrade noripan, or set NORIPAN_HOME to another folder.",
                    file=printable(str(self.path)),
                )
            )
        if tables and (application, version) != (_APPLICATION_ID, FORMAT_VERSION):
            raise self._damaged()
        return not tables

    def _create(self, database: sqlite3.Connection) -> None:
        schema = Path(__file__).with_name("schema.sql").read_text(encoding="utf-8")
        with database:
            database.execute("BEGIN IMMEDIATE")
            if self._is_new(database):  # another process may have got the lock first
                for statement in schema.split(";\n"):
                    database.execute(statement)
                database.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
                database.execute(f"PRAGMA user_version = {FORMAT_VERSION}")

    def _explained(self, error: sqlite3.DatabaseError) -> StoreError:
        match getattr(error, "sqlite_errorcode", 0) & 0xFF:
            case sqlite3.SQLITE_FULL:
                return self._unusable(_("the disk is full."))
            case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
                return self._unusable(_("the file or its folder cannot be written."))
            case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
                return self._unusable(_("another program keeps it locked."))
            case sqlite3.SQLITE_IOERR:
                return self._unusable(_("the disk is full or failing."))
        return self._damaged()

    def _unusable(self, cause: str) -> StoreError:
        return StoreError(
            _("Cannot use {file}: {cause}", file=printable(str(self.path)), cause=cause)
        )
