"""Keeping a game in progress and the store in step."""

import time
from contextlib import suppress

from msgspec.structs import replace

from noripan.core.steps import AnyGame
from noripan.locale import _
from noripan.match.log import Chapter
from noripan.match.saved import Saved
from noripan.match.setup import Mark
from noripan.match.store.database import Store
from noripan.match.store.errors import NoSuchGame, StaleMove, StoreError, blaming
from noripan.match.store.games import archive
from noripan.match.store.games.saving import StoredCopy


class Autosaved:
    """A game that is saved as it changes.

    If it has moved on elsewhere a change raises StaleMove, having caught up with it. If saving
    fails the change stands: `save_problem` says why, and the save waits in the store's backlog.
    """

    saved: Saved
    state: AnyGame

    def __init__(self, store: Store, copy: StoredCopy, saved: Saved, chapter: Chapter) -> None:
        self.store = store
        self._copy = copy
        self._unsaved_before: list[StoredCopy] = []  # of the games that this is a rematch of
        self._take_up(saved, chapter)

    @property
    def save_problem(self) -> str | None:
        cause = next(filter(None, map(self.store.backlog.problem, self._copies)), None)
        return cause and _("This game is not being saved. {cause}", cause=cause)

    def keep_saved(self) -> None:
        """Save whatever is outstanding, or the whole game if the store has been deleted."""
        if self._copy.is_gone:
            self.store.backlog.save(self._copy, self._save_late)
        else:
            self.store.backlog.retry()

    def catch_up(self) -> None:
        """Take up the game as the store has it, unless the store is the one behind."""
        self.keep_saved()
        if not self._is_unsaved:
            saved, chapter = self._copy.reload(self.saved.uid)
            if saved.revision != self.saved.revision or saved.marks != self.saved.marks:
                self._take_up(saved, chapter)

    def whole_log(self) -> list[Chapter]:
        """Every chapter, those that could not be saved included."""
        return self._copy.whole_log(self.saved, self._chapters)

    @property
    def _copies(self) -> list[StoredCopy]:
        return [self._copy, *self._unsaved_before]

    @property
    def _is_unsaved(self) -> bool:
        return self.store.backlog.problem(self._copy) is not None

    def _take_up(self, saved: Saved, chapter: Chapter) -> None:
        with blaming(saved.id):
            self.state = chapter.last_state(saved.setup)
        self.saved = saved
        self._chapters = [chapter]  # the current one, after any that are not saved yet

    def _commit(self, saved: Saved, state: AnyGame, chapters: list[Chapter]) -> None:
        saved = replace(
            saved,
            marks=saved.marks | Mark.HINTS if saved.setup.habits.gives_help else saved.marks,
            totals=saved.totals_at(state),
            finished=state.turn is None,
            updated=time.time(),
            revision=saved.revision + 1,
        )
        before = self.saved, self.state, self._chapters
        self.saved, self.state, self._chapters = saved, state, chapters
        backlog = self.store.backlog
        if self._is_unsaved:
            backlog.retry()
            return
        backlog.retry()  # earlier games first, so that IDs follow the order of play
        try:
            self._save(was_shown=False)
        except StaleMove:
            self.saved, self.state, self._chapters = before
            self._take_up(*self._copy.reload(saved.uid))
            raise
        except StoreError:
            backlog.save(self._copy, self._save_late)

    def _save(self, *, was_shown: bool) -> None:
        saved, chapter = self._copy.write(self.saved, self._chapters, was_shown=was_shown)
        if chapter == self._chapters[-1]:
            self.saved, self._chapters = saved, [chapter]
        else:  # another window has made the same moves, and more
            self._take_up(saved, chapter)

    def _save_late(self) -> None:
        with suppress(NoSuchGame):  # the next move says that the game was deleted
            self._save(was_shown=True)

    def _add_mark(self, mark: Mark) -> None:
        def save() -> None:
            with self.store.saving() as database:
                archive.add_mark(database, self.saved.uid, mark)

        self.saved = replace(self.saved, marks=self.saved.marks | mark)
        self.store.backlog.save((self._copy, mark), save)
