"""Games as JSON Lines, for export and import."""

import hashlib
import json
import re
import sqlite3
import time
from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from noripan.core.chance import Chance
from noripan.core.errors import MalformedInput, NoripanError
from noripan.core.files import MIB, read_text
from noripan.core.game import CHANCE
from noripan.core.rules.rulebook import Settings
from noripan.core.steps import take_step
from noripan.core.typed import printable, quoted
from noripan.locale import _
from noripan.match.kinds import rules_from_text, rules_to_text
from noripan.match.log import Chapter, write_step
from noripan.match.setup import MARK_NAMES, Mark, Seat, Setup, read_name
from noripan.match.store import archive
from noripan.match.store.archive import Saved
from noripan.match.store.database import Store

FORMAT_VERSION = 1
IMPORT_LIMIT = 64 * MIB

_YEARS = range(1971, 3000)  # what every platform's clock can show


class _Versioned(Struct):
    format: Annotated[int, Meta(ge=1)]


class Record(_Versioned):
    uid: Annotated[str, Meta(min_length=1, max_length=64)]
    game: str
    rules: Settings
    seats: tuple[Seat, ...]
    marks: list[str]
    started: Annotated[datetime, Meta(tz=True)]
    updated: Annotated[datetime, Meta(tz=True)]
    log: list[str]


class Imported(Struct):
    added: int = 0
    extended: int = 0
    known: int = 0


def export_lines(store: Store, game_id: int | None = None) -> Iterator[str]:
    """One game's record, or every game's, oldest first. The secret behind chance stays behind."""
    with store.reading() as database:
        games = (
            archive.oldest_first(database) if game_id is None else [archive.find(database, game_id)]
        )
        for game in games:
            record = Record(
                format=FORMAT_VERSION,
                uid=game.uid,
                game=game.setup.kind.name,
                rules=game.setup.rules.settings(),
                seats=game.setup.seats,
                marks=[MARK_NAMES[mark] for mark in game.marks],
                started=datetime.fromtimestamp(game.started, UTC),
                updated=datetime.fromtimestamp(game.updated, UTC),
                log=_tokens(archive.chapters_of(database, game)),
            )
            # ASCII, so that names survive whatever encoding a shell's redirection applies.
            yield json.dumps(msgspec.to_builtins(record), separators=(",", ":"))


def import_file(
    store: Store, path: str, progress: Callable[[int, int], None] | None = None
) -> Imported:
    """Add the file's games, or none of them if any record is wrong."""
    lines = re.split(r"\r\n|\r|\n", read_text(path, IMPORT_LIMIT))
    games = []
    for number, line in enumerate(lines, start=1):
        if not line.strip():
            continue
        try:
            games.append(_replayed(_read_record(line.strip().lstrip("\ufeff"))))
        except NoripanError as error:
            raise MalformedInput(
                _(
                    "{file}, line {number}: {problem} Nothing was imported.",
                    file=printable(path),
                    number=number,
                    problem=error,
                )
            ) from error
        if progress:
            progress(number, len(lines))
    imported = Imported()
    with store.writing() as database:
        for game, chapters in games:
            _merge(database, game, chapters, imported)
    return imported


def _read_record(line: str) -> Record:
    try:
        if msgspec.json.decode(line, type=_Versioned).format > FORMAT_VERSION:
            raise MalformedInput(_("This record is from a newer version of noripan. Upgrade."))
        record = msgspec.json.decode(line, type=Record)
    except msgspec.ValidationError as error:
        field = re.search(r"`\$\.([^`]+)`$|field `([^`]+)`", str(error))
        if field is None:
            raise MalformedInput(_("This is not a game record.")) from error
        raise _bad_field(field[1] or field[2]) from error
    except (msgspec.DecodeError, RecursionError) as error:
        raise MalformedInput(_("This is not one whole line of JSON.")) from error
    for name, moment in (("started", record.started), ("updated", record.updated)):
        if moment.year not in _YEARS:
            raise _bad_field(name)
    if not set(record.marks) <= set(MARK_NAMES.values()):
        raise _bad_field("marks")
    return record


def _bad_field(name: str) -> MalformedInput:
    return MalformedInput(_("The field {name} is missing or wrong.", name=quoted(name)))


def _replayed(record: Record) -> tuple[Saved, list[Chapter]]:
    marks = Mark(sum(mark for mark, name in MARK_NAMES.items() if name in record.marks))
    rules = rules_from_text(record.game, msgspec.json.encode(record.rules).decode())
    seats = tuple(replace(seat, name=seat.name and read_name(seat.name)) for seat in record.seats)
    setup = Setup(rules, seats, Mark.REAL_DICE in marks)
    setup.check()
    chapters = [Chapter()]
    state = chapters[0].first_state(setup)
    for number, token in enumerate(record.log, start=1):
        try:
            step = take_step(state, token)
        except NoripanError as error:
            raise MalformedInput(
                _(
                    "Move {number}, {move}, is wrong. {cause}",
                    number=number,
                    move=quoted(token),
                    cause=error,
                )
            ) from error
        write_step(chapters, step, setup)
        state = step.after
    if state.turn is CHANCE and not setup.is_players_throw(state):
        raise MalformedInput(_("The log stops in the middle of a deal or a roll."))
    game = Saved(
        uid=record.uid,
        setup=setup,
        marks=marks,
        chance=Chance.start(),
        totals=setup.kind.totals(state),
        finished=state.turn is None,
        # A game from a clock that ran ahead would otherwise stay "the latest".
        started=min(record.started.timestamp(), time.time()),
        updated=min(record.updated.timestamp(), time.time()),
    )
    return game, chapters


def _merge(
    database: sqlite3.Connection, game: Saved, chapters: list[Chapter], imported: Imported
) -> None:
    theirs = _story(game, chapters)
    while stored := archive.find_by_uid(database, game.uid):
        ours = _story(stored, archive.chapters_of(database, stored))
        shared = next(
            (n for n, (a, b) in enumerate(zip(ours, theirs, strict=False)) if a != b), None
        )
        if shared is None and len(theirs) <= len(ours):
            imported.known += 1
            return
        if shared is None:
            archive.write(database, _extended(stored, game), chapters, stored.revision)
            imported.extended += 1
            return
        # Played on differently in two places: keep both. The newcomer is named for where it
        # branched off, so that a second import finds it again.
        branch = f"{game.uid} {shared} {theirs[shared]}"
        game = replace(game, uid=hashlib.sha256(branch.encode()).hexdigest()[:32])
    archive.write(database, game, chapters)
    imported.added += 1


def _story(game: Saved, chapters: list[Chapter]) -> list[str]:
    """What two copies of one game have in common, as far as the shorter goes."""
    setup = game.setup
    return [
        f"{rules_to_text(setup.rules)} {len(setup.seats)} {setup.real_dice}",
        *_tokens(chapters),
    ]


def _extended(stored: Saved, longer: Saved) -> Saved:
    setup = replace(longer.setup, habits=stored.setup.habits)
    return replace(
        longer, setup=setup, id=stored.id, started=stored.started, revision=stored.revision + 1
    )


def _tokens(chapters: list[Chapter]) -> list[str]:
    return [token for chapter in chapters for token in chapter.tokens]
