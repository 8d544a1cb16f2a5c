"""Storing a copy of a game that may be here already, so that no play is lost or counted twice."""

import hashlib
from collections.abc import Sequence
from enum import Enum
from sqlite3 import Connection

from msgspec import Struct
from msgspec.structs import replace

from noripan.match.kinds import rules_to_text
from noripan.match.log import Chapter, fingerprint, tokens_of
from noripan.match.saved import Branch, Saved
from noripan.match.setup import Habits
from noripan.match.store import archive
from noripan.match.store.errors import DamagedGame


class Outcome(Enum):
    ADDED = "added"
    EXTENDED = "extended"
    KNOWN = "known"


class _Line(Struct):
    """One line of play."""

    game: Saved
    tokens: list[str]

    @property
    def story(self) -> list[str]:
        """What two copies of one game have in common, as far as the shorter goes."""
        setup = self.game.setup
        return [f"{rules_to_text(setup.rules)} {setup.real_dice}", *self.tokens]

    def has_undone(self, other: "_Line") -> bool:
        """Whether the other is this game as it stood before something was taken back."""
        since = self.game.undone[_shared(self.game.undone, other.game.undone) :]
        return bool(since) and fingerprint(other.tokens) in since

    def goes_on_from(self, other: "_Line") -> bool:
        return _shared(self.story, other.story) == len(other.story)


def merge(database: Connection, game: Saved, chapters: Sequence[Chapter]) -> tuple[Outcome, Saved]:
    """Takes the whole log. Returns what was done, and the stored game that now holds this play."""
    ours = _Line(replace(game, id=None), tokens_of(chapters))
    lines = _stored_lines(database, game)
    # Undoing comes first, since what it leaves is the start of the older log.
    for line in lines:
        if line.has_undone(ours):
            return Outcome.KNOWN, line.game
        if ours.has_undone(line):
            return Outcome.EXTENDED, _replace(database, line.game, game, chapters)
    for line in lines:
        if line.goes_on_from(ours):
            return Outcome.KNOWN, line.game
    for line in lines:
        if ours.goes_on_from(line):
            return Outcome.EXTENDED, _replace(database, line.game, game, chapters)
    added = _set_apart(ours, lines, chapters)
    if added.uid != game.uid and archive.find_by_uid(database, added.uid):
        return merge(database, replace(added, branch=None), chapters)  # it was set apart before
    return Outcome.ADDED, replace(added, id=archive.write(database, added, chapters))


def as_branch(game: Saved, chapters: Sequence[Chapter], of: str, step: int) -> Saved:
    """The game, counting only the rounds that end after this many steps."""
    kind, setup = game.setup.kind, game.setup
    parting = next(chapter for chapter in reversed(chapters) if chapter.first_step <= step)
    shared = tuple(kind.totals(parting.up_to(step).last_state(setup)))
    before = kind.totals(parting.first_state(setup))
    is_settled = sum(total.rounds for total in shared) > sum(total.rounds for total in before)
    first_own = min(parting.number + is_settled, chapters[-1].number)
    game = replace(game, branch=Branch(of, step, first_own, shared))
    return replace(game, totals=game.totals_at(chapters[-1].last_state(setup)))


def join_if_parted(database: Connection, first: Saved, second: Saved) -> None:
    """Make the second a branch of the first, if an import in format 1 set it apart from that."""
    chapters = archive.chapters_of(database, second)
    story = _Line(second, tokens_of(chapters)).story
    shared = _shared(story, _Line(first, tokens_of(archive.chapters_of(database, first))).story)
    if shared and second.uid == _named_for_parting(first.uid, story, shared):
        branch = as_branch(second, chapters, first.origin, shared - 1)
        archive.write_summary(database, branch, chapters[-1].end, second.revision)


def _stored_lines(database: Connection, game: Saved) -> list[_Line]:
    """A damaged one is removed, if this copy is there to take its place."""
    lines = []
    for game_id, uid in archive.lines_of(database, game):
        try:
            stored = archive.find(database, game_id)
            lines.append(_Line(stored, tokens_of(archive.whole_log(database, stored))))
        except DamagedGame:
            if uid == game.uid:
                archive.delete(database, game_id)
    return lines


def _replace(
    database: Connection, stored: Saved, newer: Saved, chapters: Sequence[Chapter]
) -> Saved:
    setup = newer.setup
    if setup.habits == Habits():  # as in every record of format 1
        setup = replace(setup, habits=stored.setup.habits)
    game = replace(
        newer,
        uid=stored.uid,
        id=stored.id,
        setup=setup,
        branch=stored.branch,
        started=stored.started,
        revision=max(stored.revision, newer.revision) + 1,
    )
    game = replace(game, totals=game.totals_at(chapters[-1].last_state(setup)))
    archive.write(database, game, chapters, stored.revision)
    return game


def _set_apart(ours: _Line, lines: Sequence[_Line], chapters: Sequence[Chapter]) -> Saved:
    """A new line of play, as a branch of the stored one that it shares most with."""
    game, story = ours.game, ours.story
    shared = max((_shared(story, line.story) for line in lines), default=0)
    if any(line.game.uid == game.uid for line in lines):
        game = replace(game, uid=_named_for_parting(game.uid, story, shared))
    # Where only branches are stored, nothing here counts the rounds before them yet.
    is_counted_here = game.branch or any(line.game.branch is None for line in lines)
    if shared and is_counted_here:
        return as_branch(game, chapters, ours.game.origin, shared - 1)
    return game


def _named_for_parting(uid: str, story: Sequence[str], shared: int) -> str:
    """So that every store gives a branch the same uid."""
    parting = f"{uid} {shared} {''.join(story[shared : shared + 1])}"
    return hashlib.sha256(parting.encode()).hexdigest()[:32]


def _shared(first: Sequence[str], second: Sequence[str]) -> int:
    """How many entries both begin with."""
    pairs = enumerate(zip(first, second, strict=False))
    return next((place for place, (a, b) in pairs if a != b), min(len(first), len(second)))
