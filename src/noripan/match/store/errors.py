"""What can go wrong with the store, in words that say what to do about it."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from noripan.core.errors import IllegalMove, MalformedInput, NoripanError, RulesError
from noripan.core.typed import printable
from noripan.locale import N_, _

FAILURES = (sqlite3.DatabaseError, IllegalMove, MalformedInput, RulesError, msgspec.DecodeError)
"""What reading, decoding or replaying raises. Any refusal of what was stored means damage."""

_CANNOT_WRITE = N_("the file or its folder cannot be written.")
_LOCKED = N_("another program keeps it locked.")
_OBSTACLES = {
    sqlite3.SQLITE_FULL: N_("the disk is full."),
    sqlite3.SQLITE_IOERR: N_("the disk is full or failing."),
    sqlite3.SQLITE_READONLY: _CANNOT_WRITE,
    sqlite3.SQLITE_CANTOPEN: _CANNOT_WRITE,
    sqlite3.SQLITE_PERM: _CANNOT_WRITE,
    sqlite3.SQLITE_BUSY: _LOCKED,
    sqlite3.SQLITE_LOCKED: _LOCKED,
}


class NoSuchGame(NoripanError):
    pass


class StaleMove(NoripanError):
    """The game has moved on elsewhere since this copy of it was loaded."""


class StoreError(NoripanError):
    """The store cannot be read or written."""


class Unusable(StoreError):
    """Something is in the way for now, such as a lock or a full disk."""

    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(_("Cannot use {file}: {cause}", file=printable(str(path)), cause=cause))


class DamagedGame(StoreError):
    def __init__(self, game_id: int | None) -> None:
        super().__init__(
            _(
                "Game {id} is damaged and cannot be read. `noripan delete {id}` removes it.",
                id=game_id,
            )
        )
        self.game_id = game_id


def damaged(path: Path) -> StoreError:
    return StoreError(
        _(
            "The saved games in {file} are damaged. The file has been left as it is. "
            "Restore it from a backup, or move it away to start afresh.",
            file=printable(str(path)),
        )
    )


def from_a_newer_version(path: Path) -> StoreError:
    return StoreError(
        _(
            "The saved games in {file} are from a newer version of noripan. The file has "
            "been left as it is. Upgrade noripan, or set NORIPAN_HOME to another folder.",
            file=printable(str(path)),
        )
    )


@contextmanager
def explaining(path: Path) -> Iterator[None]:
    """Turns any failure of the store at this path into a StoreError."""
    try:
        yield
    except FAILURES as error:
        cause = _obstacle(error)
        raise (Unusable(path, _(cause)) if cause else damaged(path)) from error


@contextmanager
def blaming(game_id: int | None) -> Iterator[None]:
    """Around reading or replaying one game, whose damage need not be the whole store's."""
    try:
        yield
    except FAILURES as error:
        if _obstacle(error):
            raise
        raise DamagedGame(game_id) from error


def _obstacle(error: Exception) -> str | None:
    return _OBSTACLES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
