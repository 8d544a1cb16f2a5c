"""Storing a copy of a game that may be here already, so that no play is lost or counted twice."""

import hashlib
from collections.abc import Sequence
from enum import Enum
from sqlite3 import Connection

from msgspec.structs import replace

from noripan.match.log import Chapter
from noripan.match.saved import Branch, Saved
from noripan.match.setup import Habits
from noripan.match.store.errors import DamagedGame
from noripan.match.store.games import archive, branches
from noripan.match.store.games.branches import Line


class Outcome(Enum):
    ADDED = "added"
    EXTENDED = "extended"
    KNOWN = "known"


def merge(database: Connection, game: Saved, chapters: Sequence[Chapter]) -> tuple[Outcome, Saved]:
    """Takes the whole log. Returns what was done, and the stored game that now holds this play."""
    if not (lines := _stored_lines(database, game)):
        return Outcome.ADDED, _add(database, game, chapters, lines)
    ours = Line.of(game, chapters)
    lines = [line for line in lines if line.story == ours.story] or lines
    # Undoing comes first, since what it leaves is the start of the older log.
    for line in lines:
        if line.has_undone(ours):
            return Outcome.KNOWN, line.game
        if ours.has_undone(line):
            return Outcome.EXTENDED, _replace(database, line.game, ours)
    for line in lines:
        if line.goes_on_from(ours):
            return Outcome.KNOWN, line.game
    for line in lines:
        if ours.goes_on_from(line):
            return Outcome.EXTENDED, _replace(database, line.game, ours)
    if any(line.game.uid == game.uid for line in lines):
        uid = uid_apart(game.uid, ours, lines)
        if archive.find_by_uid(database, uid):  # it was set apart before
            return merge(database, replace(game, uid=uid, branch=None), chapters)
        branch = Branch(game.origin) if ours.shared_with(lines) else None
        game = replace(game, uid=uid, branch=branch)
    return Outcome.ADDED, _add(database, game, chapters, lines)


def uid_apart(uid: str, line: Line, others: Sequence[Line]) -> str:
    """For a line whose uid is taken. It is named for its parting, so every store gives the same."""
    shared = line.shared_with(others)
    parting = f"{uid} {shared} {''.join(line.story[shared : shared + 1])}"
    return hashlib.sha256(parting.encode()).hexdigest()[:32]


def _stored_lines(database: Connection, game: Saved) -> list[Line]:
    """A damaged one is removed, if this copy is there to take its place."""
    lines = []
    for game_id, uid in archive.lines_of(database, game.uid, game.origin):
        try:
            lines.append(Line.stored(database, game_id))
        except DamagedGame:
            if uid == game.uid:
                branches.delete(database, game_id)
                return _stored_lines(database, game)
    return lines


def _add(
    database: Connection, game: Saved, chapters: Sequence[Chapter], lines: Sequence[Line]
) -> Saved:
    game = replace(game, id=None)
    if lines:  # a record rounds the time, which would shuffle the lines of one game
        game = replace(game, started=lines[0].game.started)
    if game.branch:  # it counts all its rounds, until other lines are found to have some
        game = replace(game, branch=Branch(game.origin))
        game = replace(game, totals=game.totals_at(chapters[-1].last_state(game.setup)))
    game_id = archive.write(database, game, chapters)
    if not lines:
        return replace(game, id=game_id)
    branches.recount(database, game.origin)
    return archive.find(database, game_id)


def _replace(database: Connection, stored: Saved, newer: Line) -> Saved:
    setup = newer.game.setup
    if setup.habits == Habits():  # as in every record of format 1
        setup = replace(setup, habits=stored.setup.habits)
    game = replace(
        newer.game,
        uid=stored.uid,
        id=stored.id,
        setup=setup,
        branch=stored.branch,
        started=stored.started,
        revision=max(stored.revision, newer.game.revision) + 1,
    )
    game = replace(game, totals=game.totals_at(newer.chapters[-1].last_state(setup)))
    archive.write(database, game, newer.chapters, stored.revision)
    return game
