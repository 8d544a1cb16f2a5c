"""Saved games: writing, finding, listing and deleting them."""

import sqlite3
from collections.abc import Iterable, Iterator
from typing import Annotated

from msgspec import Meta, Struct, convert, json

from noripan.core.chance import Chance
from noripan.core.errors import NoripanError
from noripan.locale import _
from noripan.match.kinds import kind_of, rules_from_text, rules_to_text
from noripan.match.kinds.judge import AnyRules
from noripan.match.kinds.kind import Totals
from noripan.match.log import Chapter
from noripan.match.setup import Habits, Mark, Seat, Setup
from noripan.match.store.database import Store

PAGE = 20

_Marks = Annotated[int, Meta(ge=0, le=sum(Mark))]
_Moment = Annotated[float, Meta(ge=0, lt=2**35)]

_LARGEST_ID = 2**63 - 1
_SELECT = (
    "SELECT games.*, rule_sets.game, rule_sets.settings"
    " FROM games CROSS JOIN rule_sets ON rule_sets.id = rule_set"
)


class NoSuchGame(NoripanError):
    pass


class StaleMove(NoripanError):
    """The game has moved on elsewhere since this copy of it was loaded."""


class Saved(Struct, frozen=True):
    """All of a game but its log. `id` is None until it is first stored."""

    uid: str
    setup: Setup
    marks: Mark
    chance: Chance
    totals: Totals
    finished: bool
    started: float
    updated: float
    revision: int = 1
    id: int | None = None


def write(
    database: sqlite3.Connection, game: Saved, chapters: Iterable[Chapter], replaces: int = 0
) -> int:
    """Store the game and the chapters that changed, over revision `replaces`. Returns its ID."""
    rule_set = rule_set_id(database, game.setup.rules)
    values = {
        "uid": game.uid,
        "rule_set": rule_set,
        "seats": _text(game.setup.seats),
        "habits": _text(game.setup.habits),
        "marks": int(game.marks),
        "chance": _text(game.chance),
        "totals": _text(game.totals),
        "finished": game.finished,
        "started": game.started,
        "updated": game.updated,
        "revision": game.revision,
    }
    if game.id is None:
        query = (
            f"INSERT INTO games ({', '.join(values)})"
            f" VALUES ({', '.join(':' + name for name in values)}) RETURNING id, marks"
        )
    else:
        query = (
            "UPDATE games SET seats = :seats, habits = :habits, marks = marks | :marks,"
            " chance = :chance, totals = :totals, finished = :finished, updated = :updated,"
            " revision = :revision WHERE uid = :uid AND revision = :replaces RETURNING id, marks"
        )
    written = database.execute(query, values | {"replaces": replaces}).fetchall()
    if not written:
        raise StaleMove(_("This game has moved on in another window, so that move was not made."))
    game_id, marks = written[0]
    database.executemany(
        "REPLACE INTO chapters VALUES (?, ?, ?, ?)",
        ((game_id, chapter.number, chapter.opening, chapter.log) for chapter in chapters),
    )
    database.execute("DELETE FROM results WHERE game = ?", (game_id,))
    rounds = game.totals.rounds
    database.executemany(
        "INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        (
            (seat.name, rule_set, game.started, game_id, place, score, rounds, rounds and not marks)
            for place, (seat, score) in enumerate(
                zip(game.setup.seats, game.totals.scores, strict=True)
            )
            if seat.is_own
        ),
    )
    return int(game_id)


def add_mark(store: Store, game_id: int, mark: Mark) -> None:
    """Mark a game without making another window's next move stale."""
    with store.writing() as database:
        database.execute("UPDATE games SET marks = marks | ? WHERE id = ?", (int(mark), game_id))
        database.execute("UPDATE results SET ranked = 0 WHERE game = ?", (game_id,))


def rule_set_id(database: sqlite3.Connection, rules: AnyRules) -> int:
    key = (kind_of(rules).name, rules_to_text(rules))
    row = database.execute(
        "SELECT id FROM rule_sets WHERE game = ? AND settings = ?", key
    ).fetchone()
    if row is None:
        insert = "INSERT INTO rule_sets (game, settings) VALUES (?, ?) RETURNING id"
        (row,) = database.execute(insert, key).fetchall()
    return int(row["id"])


def find(database: sqlite3.Connection, game_id: int) -> Saved:
    game = _first(database, "WHERE games.id = ?", game_id) if 0 < game_id <= _LARGEST_ID else None
    if game is None:
        raise NoSuchGame(_("There is no game {id}. `noripan history` lists them.", id=game_id))
    return game


def find_by_uid(database: sqlite3.Connection, uid: str) -> Saved | None:
    return _first(database, "WHERE uid = ?", uid)


def latest(database: sqlite3.Connection, *, unfinished: bool = False) -> Saved | None:
    return _first(database, f"{'WHERE NOT finished' if unfinished else ''} ORDER BY updated DESC")


def chapters_of(database: sqlite3.Connection, game: Saved, first: int = 0) -> list[Chapter]:
    rows = database.execute(
        "SELECT number, opening, log FROM chapters WHERE game = ? AND number >= ? ORDER BY number",
        (game.id, first),
    )
    return [Chapter(*row) for row in rows]


def last_chapter(database: sqlite3.Connection, game: Saved) -> Chapter:
    query = "SELECT number, opening, log FROM chapters WHERE game = ? ORDER BY number DESC LIMIT 1"
    if (row := database.execute(query, (game.id,)).fetchone()) is None:
        raise sqlite3.DatabaseError("a game without a log")
    return Chapter(*row)


def count(database: sqlite3.Connection) -> int:
    return int(database.execute("SELECT count(*) FROM games").fetchone()[0])


def newest_first(database: sqlite3.Connection, page: int | None = None) -> Iterator[Saved]:
    """One page of games, counted from 1, or all of them."""
    window = (-1, 0) if page is None else (PAGE, min((page - 1) * PAGE, _LARGEST_ID))
    query = f"{_SELECT} ORDER BY started DESC, games.id DESC LIMIT ? OFFSET ?"
    return map(_saved, database.execute(query, window))


def oldest_first(database: sqlite3.Connection) -> Iterator[Saved]:
    return map(_saved, database.execute(f"{_SELECT} ORDER BY started, games.id"))


def delete(store: Store, game_id: int) -> None:
    with store.writing() as database:
        database.execute("DELETE FROM games WHERE id = ?", (find(database, game_id).id,))


def _first(database: sqlite3.Connection, clause: str, *values: object) -> Saved | None:
    row = database.execute(f"{_SELECT} {clause} LIMIT 1", values).fetchone()
    return None if row is None else _saved(row)


def _saved(row: sqlite3.Row) -> Saved:
    marks = Mark(convert(row["marks"], _Marks))
    game = Saved(
        uid=row["uid"],
        setup=Setup(
            rules=rules_from_text(row["game"], row["settings"]),
            seats=json.decode(row["seats"], type=tuple[Seat, ...]),
            real_dice=Mark.REAL_DICE in marks,
            habits=json.decode(row["habits"], type=Habits),
        ),
        marks=marks,
        chance=json.decode(row["chance"], type=Chance),
        totals=json.decode(row["totals"], type=Totals),
        finished=bool(row["finished"]),
        started=convert(row["started"], _Moment),
        updated=convert(row["updated"], _Moment),
        revision=convert(row["revision"], int),
        id=row["id"],
    )
    if not 0 < len(game.setup.seats) == len(game.totals.scores):
        raise sqlite3.DatabaseError("a game without a score for each seat")
    return game


def _text(value: object) -> str:
    return json.encode(value).decode()
