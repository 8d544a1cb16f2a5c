"""Opening the store's file in the present format: for writing, or at least for reading."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from random import SystemRandom

from noripan.core.files import cause_of
from noripan.locale import _
from noripan.match.store import errors

FORMAT_VERSION = 2
_APPLICATION_ID = int.from_bytes(b"nori")
_WITHOUT_LOCKS = "win32-none" if os.name == "nt" else "unix-none"
_LONGEST_PAUSES = (0.005, 0.01, 0.02, 0.02)
"""In seconds. Short, since each use of the store takes them all while an older noripan runs."""

Identity = tuple[int, int] | None
"""Tells a file from another that has taken its name."""


class Connection(sqlite3.Connection):
    file: Identity = None
    journal: tuple[Identity, ...] = ()
    edition: object = None
    """Of a read-only connection, which does not see later changes."""


class _OpenElsewhere(errors.Unusable):
    pass


def identity(path: Path) -> Identity:
    status = _status(path)
    return status and (status.st_dev, status.st_ino)


def edition(path: Path) -> object:
    """Differs after any change to the store."""
    statuses = (_status(path), _status(_journal(path)[0]))
    return [status and (status.st_ino, status.st_size, status.st_mtime_ns) for status in statuses]


def for_writing(path: Path, wait: float) -> Connection:
    # Two processes that come to upgrade at once each find the other, so both stand back a little.
    for longest in _LONGEST_PAUSES if wait else ():
        with suppress(_OpenElsewhere):
            return _for_writing(path, wait)
        time.sleep(SystemRandom().uniform(0, longest))
    return _for_writing(path, wait)


def for_reading(path: Path) -> Connection:
    """A store in an older format is brought up to date in memory."""
    database, version = _read_only(path)
    if version != FORMAT_VERSION:
        with closing(database) as older:
            database = copy_in_memory(older)
        _bring_up_to_date(database, path)
    database.file, database.edition = identity(path), edition(path)
    return database


def copy_in_memory(original: Connection) -> Connection:
    with _opened(":memory:") as database:
        original.backup(database)
    return database


def remove_journal(database: Connection, path: Path) -> None:
    """Of a file that has gone, so that SQLite cannot take it for the journal of the next."""
    for part, ours in zip(_journal(path), database.journal, strict=True):
        if ours and identity(part) == ours:
            with suppress(OSError):
                part.unlink()


def _for_writing(path: Path, wait: float) -> Connection:
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise errors.Unusable(path, cause_of(error)) from error
    with _opened(path.as_uri(), wait) as database:
        if 0 < _format_of(database, path) < FORMAT_VERSION:
            _check_no_older_version_runs(database, path, wait)
        _bring_up_to_date(database, path)
        # Two processes may ask at once; the one that is turned away loses nothing.
        with suppress(sqlite3.OperationalError):
            database.execute("PRAGMA journal_mode = WAL")
        # With a write-ahead log, this outlives a killed process without a disk sync each move.
        database.execute("PRAGMA synchronous = NORMAL")
        _format_of(database, path)  # the first read opens the journal
    database.file, database.journal = identity(path), tuple(map(identity, _journal(path)))
    return database


def _read_only(path: Path) -> tuple[Connection, int]:
    uri = f"{path.as_uri()}?mode=ro"
    with suppress(sqlite3.OperationalError), _opened(uri) as database:
        return database, _format_of(database, path)
    # Even to read, SQLite makes a file to share with other processes. If it cannot, no other
    # process is writing, and the journal, if a killed one left it, can be read without locks.
    journal = _status(_journal(path)[0])
    alone = f"vfs={_WITHOUT_LOCKS}" if journal and journal.st_size else "immutable=1"
    with _opened(f"{uri}&{alone}") as database:
        database.execute("PRAGMA locking_mode = EXCLUSIVE")
        return database, _format_of(database, path)


@contextmanager
def _opened(uri: str, wait: float = 0) -> Iterator[Connection]:
    """Stays open unless the block fails."""
    database = sqlite3.connect(uri, wait, uri=True, isolation_level=None, factory=Connection)
    try:
        database.row_factory = sqlite3.Row
        database.execute("PRAGMA foreign_keys = ON")
        yield database
    except BaseException:
        database.close()
        raise


def _format_of(database: Connection, path: Path) -> int:
    """0 for an empty file. Raises unless it is that, or a store that this version can read."""
    application, version, tables = database.execute(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)"
        " FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if version > FORMAT_VERSION:
        raise errors.from_a_newer_version(path)
    if tables and (application != _APPLICATION_ID or version < 1):
        raise errors.damaged(path)
    return int(version) if tables else 0


def _check_no_older_version_runs(database: Connection, path: Path, wait: float) -> None:
    """It could save nothing in an upgraded store, and would call it damaged."""
    with database:
        database.execute("BEGIN IMMEDIATE")  # waits for any upgrade that is under way
        if _format_of(database, path) == FORMAT_VERSION:
            return
    # With a write-ahead log, even an idle connection bars an exclusive lock.
    database.execute("PRAGMA busy_timeout = 0")
    database.execute("PRAGMA locking_mode = EXCLUSIVE")
    try:
        with database:
            database.execute("BEGIN IMMEDIATE")
    except sqlite3.OperationalError as error:
        cause = _("an older noripan, or another program, has it open. Close that one.")
        raise _OpenElsewhere(path, cause) from error
    database.execute("PRAGMA locking_mode = NORMAL")
    database.execute(f"PRAGMA busy_timeout = {wait * 1000:.0f}")
    _format_of(database, path)  # the next read gives up the lock


def _bring_up_to_date(database: Connection, path: Path) -> None:
    if _format_of(database, path) == FORMAT_VERSION:
        return
    from noripan.match.store import migration  # needed once in a store's life

    with database:
        database.execute("BEGIN IMMEDIATE")
        # Another process may have got the lock first.
        migration.upgrade(database, _format_of(database, path))
        database.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
        database.execute(f"PRAGMA user_version = {FORMAT_VERSION}")


def _journal(path: Path) -> tuple[Path, Path]:
    return Path(f"{path}-wal"), Path(f"{path}-shm")


def _status(path: Path) -> os.stat_result | None:
    try:
        return path.stat()
    except OSError:
        return None
