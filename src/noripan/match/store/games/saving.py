"""Keeping the store's copy of a game in progress up to date, whatever happens to the store."""

from collections.abc import Sequence
from itertools import islice

from msgspec.structs import replace

from noripan.locale import _
from noripan.match.log import Chapter
from noripan.match.saved import Saved
from noripan.match.store import connections
from noripan.match.store.connections import Connection
from noripan.match.store.database import Store
from noripan.match.store.errors import NoSuchGame, StaleMove, blaming
from noripan.match.store.games import archive
from noripan.match.store.games.merging import merge


class StoredCopy:
    """Knows where a game was last read or written, and at which revision."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._database: Connection | None = None
        self._revision = 0

    @property
    def is_gone(self) -> bool:
        """Whether the store's file has been deleted or replaced since."""
        database = self._database
        return database is not None and database.file != connections.identity(self._store.path)

    def load(self, database: Connection, game: Saved) -> Chapter:
        """The game's last chapter."""
        chapter = archive.last_chapter(database, game)
        self._database, self._revision = database, game.revision
        return chapter

    def reload(self, uid: str) -> tuple[Saved, Chapter]:
        with self._store.reading() as database:
            game = _unless_deleted(database, uid)
            return game, self.load(database, game)

    def write(
        self, game: Saved, chapters: Sequence[Chapter], *, was_shown: bool
    ) -> tuple[Saved, Chapter]:
        """Takes the chapters that may have changed. Returns the game as stored, and its last.

        If the game has moved on elsewhere, this raises StaleMove. But play that `was_shown` is
        past refusing, and is kept, if need be as a branch.
        """
        with self._store.saving() as database:
            stored = None
            if not self.is_gone:
                try:
                    game_id = archive.write(database, game, chapters, self._revision)
                    stored = replace(game, id=game_id), chapters[-1]
                except StaleMove:
                    if not was_shown:
                        raise
                    _unless_deleted(database, game.uid)
            if stored is None:
                _outcome, merged = merge(database, game, self._whole_log(database, game, chapters))
                stored = merged, archive.last_chapter(database, merged)
        self._database, self._revision = database, stored[0].revision
        return stored

    def whole_log(self, game: Saved, chapters: Sequence[Chapter]) -> list[Chapter]:
        """These chapters, after those that only the store has."""
        if chapters[0].number == 0:
            return list(chapters)
        with self._store.reading() as database:
            return self._whole_log(database, game, chapters)

    def _whole_log(
        self, database: Connection, game: Saved, chapters: Sequence[Chapter]
    ) -> list[Chapter]:
        if chapters[0].number == 0:
            return list(chapters)
        if self._database and self.is_gone:
            database = self._database  # a deleted file can be read for as long as it is open
        with blaming(game.id):
            return [*islice(archive.chapters_of(database, game), chapters[0].number), *chapters]


def _unless_deleted(database: Connection, uid: str) -> Saved:
    game = archive.find_by_uid(database, uid)
    if game is None:
        raise NoSuchGame(_("This game has been deleted in another window."))
    return game
