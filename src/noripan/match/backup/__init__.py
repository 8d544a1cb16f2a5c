"""Export and import: games and drills as JSON Lines."""

import io
import json
import os
import pickle
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from sqlite3 import Connection

from msgspec import Struct

from noripan.core.errors import MalformedInput, NoripanError
from noripan.core.files import MIB, cause_of, expanded
from noripan.core.typed import printable
from noripan.locale import _
from noripan.match.backup import records
from noripan.match.backup.records import AttemptRecord, DrillEntry, DrillRecord
from noripan.match.log import Chapter
from noripan.match.saved import Saved
from noripan.match.store import attempts, lessons
from noripan.match.store.attempts import Attempt
from noripan.match.store.database import Store
from noripan.match.store.errors import FAILURES, DamagedGame, blaming
from noripan.match.store.games import archive
from noripan.match.store.games.merging import merge
from noripan.match.store.lessons import Lesson

RECORD_LIMIT = 64 * MIB

_HELD_IN_MEMORY = 16 * MIB


class Imported(Struct):
    added: int = 0
    extended: int = 0
    known: int = 0


class _Checked(Struct):
    """A record that is ready to be stored."""

    game: tuple[Saved, list[Chapter]] | None
    drills: list[tuple[DrillEntry, Lesson]]
    attempt: tuple[str, Attempt] | None = None


def export_game(store: Store, game_id: int) -> str:
    with store.reading() as database:
        return _game_line(database, game_id)


def export_all(store: Store) -> Iterator[str | DamagedGame]:
    """Every game, oldest first, then the mistakes made in drills, and the timed answers."""
    with store.reading() as database:
        for game_id in archive.ids_oldest_first(database):
            try:
                yield _game_line(database, game_id)
            except DamagedGame as damage:
                yield damage
        for lesson in lessons.of_drills(database):
            with suppress(*FAILURES):  # no drill could ask it either
                if rules := archive.rules_of(database, lesson["rule_set"]):
                    yield from records.drill_lines(rules, [lesson])
        for row in attempts.every_row(database):
            with suppress(*FAILURES):  # stats pass over it too
                yield records.attempt_line(row["game"], attempts.from_row(row))


def import_file(
    store: Store, path: str, progress: Callable[[int, int], None] | None = None
) -> Imported:
    """Add the file's records, or none of them if any is wrong."""
    # Replaying takes most of the time, so it is all done before the store is locked.
    with tempfile.SpooledTemporaryFile(_HELD_IN_MEMORY) as checked:
        count = 0
        for number, line in _lines(path, progress):
            pickle.dump(_check(line, path, number), checked)
            count += 1
        if not count:
            raise MalformedInput(_("{file} is empty. Nothing was imported.", file=printable(path)))
        checked.seek(0)
        with store.writing() as database:
            outcomes = Counter(_store(database, pickle.load(checked)) for _each in range(count))
    return Imported(outcomes["added"], outcomes["extended"], outcomes["known"])


def _game_line(database: Connection, game_id: int) -> str:
    game = archive.find(database, game_id)
    with blaming(game_id):  # one record that import refuses would spoil the whole backup
        chapters = archive.whole_log(database, game)
        return records.game_line(game, chapters, lessons.of_game(database, game_id))


def _lines(path: str, progress: Callable[[int, int], None] | None) -> Iterator[tuple[int, str]]:
    """Those that are not blank, with their numbers. Of a line over the limit, only the start."""
    name = printable(path)
    try:
        with expanded(path).open("rb") as file:
            size = os.fstat(file.fileno()).st_size
            text = io.TextIOWrapper(file, json.detect_encoding(file.peek(4)))
            for number, line in enumerate(iter(lambda: text.readline(RECORD_LIMIT + 1), ""), 1):
                if line.strip().lstrip("\ufeff"):
                    yield number, line
                if progress and size and file.seekable():
                    progress(file.tell(), size)
    except OSError as error:
        cause = cause_of(error)
        raise MalformedInput(_("Cannot read {file}: {cause}", file=name, cause=cause)) from error
    except UnicodeError as error:
        raise MalformedInput(
            _("{file} is not a text file. Save it as UTF-8.", file=name)
        ) from error


def _check(line: str, path: str, number: int) -> _Checked:
    try:
        if len(line) > RECORD_LIMIT:
            limit = f"{RECORD_LIMIT // MIB} MiB"
            raise MalformedInput(_("This record is over the limit of {limit}.", limit=limit))
        record = records.read_line(line.strip().lstrip("\ufeff"))
        if isinstance(record, AttemptRecord):
            return _Checked(None, [], records.attempt_in(record))
        rules = records.rules_in(record)
        if isinstance(record, DrillRecord):
            game, entries = None, [record.drill]
        else:
            game, entries = records.game_in(record), list(record.drills)
        return _Checked(game, [(entry, records.lesson_in(entry, rules)) for entry in entries])
    except NoripanError as error:
        raise MalformedInput(
            _(
                "{file}, line {number}: {problem} Nothing was imported.",
                file=printable(path),
                number=number,
                problem=error,
            )
        ) from error


def _store(database: Connection, record: _Checked) -> str | None:
    """What became of the game, if the record is one."""
    outcome = game_id = None
    if record.attempt:
        attempts.add(database, *record.attempt)
    if record.game:
        game, chapters = record.game
        merged, stored = merge(database, game, chapters)
        outcome, game_id = merged.value, stored.id
        if len(stored.undone) > len(game.undone):
            return outcome  # its mistakes may be slips that have since been taken back
    for entry, lesson in record.drills:
        lessons.set_schedule(database, lesson, entry.schedule)
        if game_id is None:
            lessons.note_drill(database, lesson)
        else:
            lessons.note_game(database, lesson, game_id, entry.round)
    return outcome
