"""Saved games: writing, finding and listing them."""

import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from operator import itemgetter
from sqlite3 import Connection
from typing import Annotated, Any

from msgspec import Meta, Struct, convert, json
from msgspec.structs import replace

from noripan.core.chance import Chance
from noripan.locale import _
from noripan.match.kinds import kind_of, rules_from_text, rules_to_text
from noripan.match.kinds.judge import AnyRules
from noripan.match.kinds.kind import Total
from noripan.match.log import Chapter, read_log, tokens_of
from noripan.match.saved import Branch, Saved
from noripan.match.setup import Habits, Handover, Mark, Seat, Setup
from noripan.match.store.errors import DamagedGame, NoSuchGame, StaleMove, blaming
from noripan.match.store.games import results

PAGE = 20

_Marks = Annotated[int, Meta(ge=0, le=sum(Mark))]
_Moment = Annotated[float, Meta(ge=0, lt=2**35)]

_LARGEST_ID = 2**63 - 1
_SELECT_CHAPTERS = (
    "SELECT number, CAST(opening AS TEXT), CAST(log AS TEXT), CAST(first_step AS INTEGER),"
    " checksum FROM chapters WHERE game = ?"
)
# Made once: working out a type takes longer than decoding so little.
_TOTALS = json.Decoder(tuple[Total, ...])
_UNDONE = json.Decoder(tuple[str, ...])
_BRANCH: json.Decoder[Branch | None] = json.Decoder(Branch | None)
_SETUP_COLUMNS = itemgetter("game", "settings", "seats", "habits", "handovers", "preset", "marks")


class _PlainColumns(Struct):
    """SQLite lets any column hold anything."""

    uid: str
    game: str
    marks: _Marks
    started: _Moment
    updated: _Moment
    revision: int


def write(database: Connection, game: Saved, chapters: Sequence[Chapter], replaces: int = 0) -> int:
    """Store the game and the chapters that changed, over revision `replaces`. Returns its ID."""
    game_id = write_summary(database, game, chapters[-1].end, replaces)
    write_chapters(database, game_id, chapters)
    return game_id


def write_summary(database: Connection, game: Saved, steps: int, replaces: int) -> int:
    """All but the log, which has this many steps."""
    setup, rule_set = game.setup, rule_set_id(database, game.setup.rules)
    # A table left before any bet or throw can be resumed, but is no game to list or count.
    played = any(total.rounds for total in game.totals) or (steps > 0 and not game.finished)
    values = {
        "seats": _text(setup.seats),
        "handovers": _text(setup.handovers),
        "habits": _text(setup.habits),
        "preset": setup.preset,
        "chance": _text(game.chance),
        "totals": _text(game.totals),
        "undone": _text(game.undone),
        "branch": _text(game.branch),
        "branch_of": game.branch and game.branch.of,
        "played": played,
        "finished": game.finished,
        "updated": game.updated,
        "revision": game.revision,
        "marks": int(game.marks),
    }
    if game.id is None:
        values |= {"uid": game.uid, "rule_set": rule_set, "started": game.started}
        query = f"INSERT INTO games ({', '.join(values)}) VALUES ({', '.join('?' * len(values))})"
        game = replace(game, id=database.execute(query, [*values.values()]).lastrowid)
    else:
        stored = database.execute(
            "SELECT marks FROM games WHERE id = ? AND uid = ? AND revision = ?",
            (game.id, game.uid, replaces),
        ).fetchone()
        if stored is None:
            raise StaleMove(
                _("This game has moved on in another window, so that move was not made.")
            )
        game = replace(game, marks=game.marks | convert(stored["marks"], _Marks))
        values["marks"] = int(game.marks)
        query = f"UPDATE games SET {' = ?, '.join(values)} = ? WHERE id = ?"
        database.execute(query, [*values.values(), game.id])
    assert game.id is not None
    results.clear(database, game.id)
    if played:
        results.write(database, game, rule_set)
    return game.id


def write_chapters(database: Connection, game_id: int, chapters: Iterable[Chapter]) -> None:
    database.executemany(
        "REPLACE INTO chapters VALUES (?, ?, ?, ?, ?, ?)",
        (
            (game_id, each.number, each.opening, each.log, each.first_step, _checksum(each))
            for each in chapters
        ),
    )


def add_mark(database: Connection, uid: str, mark: Mark) -> None:
    """Mark an unfinished game without making another window's next move stale."""
    query = "UPDATE games SET marks = marks | ? WHERE uid = ? AND NOT finished"
    database.execute(query, (int(mark), uid))


def rule_set_id(database: Connection, rules: AnyRules) -> int:
    key = (kind_of(rules).name, rules_to_text(rules))
    row = database.execute(
        "SELECT id FROM rule_sets WHERE game = ? AND settings = ?", key
    ).fetchone()
    if row is None:
        database.execute("INSERT INTO rule_sets (game, settings) VALUES (?, ?)", key)
        return rule_set_id(database, rules)
    return int(row["id"])


def rules_of(database: Connection, rule_set: int) -> AnyRules | None:
    query = "SELECT game, settings FROM rule_sets WHERE id = ?"
    row = database.execute(query, (min(rule_set, _LARGEST_ID),)).fetchone()
    return None if row is None else rules_from_text(*row)


def last_preset(database: Connection, player: str, rules: AnyRules) -> str | None:
    """The preset that the player with this key chose in their latest game under the rules."""
    row = database.execute(
        "SELECT preset FROM results CROSS JOIN games ON games.id = results.game WHERE player = ?"
        " AND results.rule_set = (SELECT id FROM rule_sets WHERE game = ? AND settings = ?)"
        " ORDER BY results.started DESC LIMIT 1",
        (player, kind_of(rules).name, rules_to_text(rules)),
    ).fetchone()
    return row["preset"] if row else None


def find(database: Connection, game_id: int) -> Saved:
    with blaming(game_id):
        return from_row(row_of(database, game_id))


def has(database: Connection, game_id: int) -> bool:
    return bool(database.execute("SELECT 1 FROM games WHERE id = ?", (game_id,)).fetchone())


def find_by_uid(database: Connection, uid: str) -> Saved | None:
    return _first(database, "WHERE uid = ?", uid)


def latest(database: Connection) -> Saved | None:
    return _first(database, "WHERE played ORDER BY updated DESC")


def latest_unfinished(database: Connection, *, played: bool) -> Saved | None:
    """Without `played`, it may be a table that still waits for its first bet or throw."""
    return _first(database, "WHERE NOT finished AND played >= ? ORDER BY updated DESC", played)


def to_offer(database: Connection) -> Saved | None:
    """The game that a menu offers to go on with."""
    try:
        return latest_unfinished(database, played=True)
    except DamagedGame:
        return None


def on_open_tables(database: Connection) -> list[Saved]:
    """The unfinished games that the server has a table for, the last played first."""
    query = (
        "SELECT id FROM games WHERE id IN (SELECT game FROM open_tables)"
        " AND played AND NOT finished ORDER BY updated DESC"
    )
    games = []
    for (game_id,) in database.execute(query):
        with suppress(DamagedGame):
            games.append(find(database, game_id))
    return games


def origin_of(database: Connection, game_id: int) -> str:
    """`Saved.origin`, even of a damaged game."""
    query = "SELECT CAST(coalesce(branch_of, uid) AS BLOB) FROM games WHERE id = ?"
    row = database.execute(query, (game_id,)).fetchone() if 0 < game_id <= _LARGEST_ID else None
    if row is None:
        raise _no_such_game(game_id)
    return str(row[0], errors="replace")


def lines_of(database: Connection, uid: str, origin: str) -> list[tuple[int, str]]:
    """The ID and uid of each stored game that has this uid or this origin, the original first."""
    query = (
        "SELECT id, uid FROM games WHERE uid IN (?, ?) OR branch_of = ?"
        " ORDER BY branch_of IS NOT NULL, id"
    )
    return [(*row,) for row in database.execute(query, (uid, origin, origin))]


def chapters_of(database: Connection, game: Saved, first: int = 0) -> Iterator[Chapter]:
    """One at a time, since a long game has many."""
    return (chapter for chapter, _sum in _chapters_and_checksums(database, game, first))


def last_chapter(database: Connection, game: Saved) -> Chapter:
    with blaming(game.id):
        query = f"{_SELECT_CHAPTERS} ORDER BY number DESC LIMIT 1"
        row = database.execute(query, (game.id,)).fetchone()
    if row is None:
        raise DamagedGame(game.id)
    return Chapter(*row[:-1])


def whole_log(database: Connection, game: Saved) -> Iterator[Chapter]:
    """Known to be sound once all are read: by their checksums, or failing that by a replay."""
    sums_agree = True
    for chapter, checksum in _chapters_and_checksums(database, game, 0):
        sums_agree &= checksum == _checksum(chapter)
        yield chapter
    if not sums_agree:
        with blaming(game.id):
            read_log(game.setup, tokens_of(chapters_of(database, game)))


def count(database: Connection) -> int:
    return int(database.execute("SELECT count(*) FROM games WHERE played").fetchone()[0])


def newest_first(database: Connection, page: int | None = None) -> Iterator[Saved | DamagedGame]:
    """One page of games, counted from 1, or all of them."""
    window = (-1, 0) if page is None else (PAGE, min((page - 1) * PAGE, _LARGEST_ID))
    query = "SELECT id FROM games WHERE played ORDER BY started DESC, id DESC LIMIT ? OFFSET ?"
    for (game_id,) in database.execute(query, window):
        try:
            yield find(database, game_id)
        except DamagedGame as damage:
            yield damage


def ids_oldest_first(database: Connection) -> Iterator[int]:
    query = "SELECT id FROM games WHERE played ORDER BY started, id"
    return (row["id"] for row in database.execute(query))


def row_of(database: Connection, game_id: int) -> Mapping[str, Any]:
    query = (
        "SELECT games.*, rule_sets.game, rule_sets.settings"
        " FROM games LEFT JOIN rule_sets ON rule_sets.id = rule_set WHERE games.id = ?"
    )
    row = None
    if 0 < game_id <= _LARGEST_ID:
        row = database.execute(query, (game_id,)).fetchone()
    if row is None:
        raise _no_such_game(game_id)
    return dict(zip(row.keys(), row, strict=True))  # a `Row` searches for each name


def from_row(row: Mapping[str, Any]) -> Saved:
    plain = convert(row, _PlainColumns)
    game = Saved(
        uid=plain.uid,
        setup=_setup_from(*_SETUP_COLUMNS(row)),
        marks=Mark(plain.marks),
        chance=json.decode(row["chance"], type=Chance),
        totals=_TOTALS.decode(row["totals"]),
        finished=bool(row["finished"]),
        started=plain.started,
        updated=plain.updated,
        revision=plain.revision,
        id=row["id"],
        undone=_UNDONE.decode(row["undone"]),
        branch=_BRANCH.decode(row["branch"]),
    )
    if not 0 < len(game.setup.seats) == len(game.totals):
        raise sqlite3.DatabaseError("a game without a score for each seat")
    return game


@lru_cache(maxsize=64)
def _setup_from(
    game: str, settings: str, seats: str, habits: str, handovers: str, preset: str, marks: int
) -> Setup:
    """Most games in a store share theirs."""
    return Setup(
        rules=rules_from_text(game, settings),
        seats=json.decode(seats, type=tuple[Seat, ...]),
        real_dice=Mark.REAL_DICE in Mark(marks),
        habits=json.decode(habits, type=Habits),
        handovers=json.decode(handovers, type=tuple[Handover, ...]),
        preset=preset,
    )


def _first(database: Connection, clause: str, *values: object) -> Saved | None:
    row = database.execute(f"SELECT id FROM games {clause} LIMIT 1", values).fetchone()
    return None if row is None else find(database, row["id"])


def _chapters_and_checksums(
    database: Connection, game: Saved, first: int
) -> Iterator[tuple[Chapter, object]]:
    query, number = f"{_SELECT_CHAPTERS} AND number >= ? ORDER BY number", first
    with blaming(game.id):
        for *fields, checksum in database.execute(query, (game.id, first)):
            if fields[0] != number:
                raise DamagedGame(game.id)
            yield Chapter(*fields), checksum
            number += 1
    if number == first:
        raise DamagedGame(game.id)


def _no_such_game(game_id: int) -> NoSuchGame:
    return NoSuchGame(_("There is no game {id}. `noripan history` lists them.", id=game_id))


def _checksum(chapter: Chapter) -> int:
    return zlib.crc32(chapter.log.encode())


def _text(value: object) -> str:
    return json.encode(value).decode()
