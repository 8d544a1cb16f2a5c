"""Timed answers, such as those of the counting drill, as the store holds them."""

import time
from collections.abc import Iterator
from contextlib import suppress
from sqlite3 import Connection, Row
from typing import Annotated, Self

from msgspec import Meta, Struct, convert, json
from msgspec.structs import asdict, replace

from noripan.match.setup import Habits, person_key
from noripan.match.store.errors import FAILURES

LONGEST_SECONDS = 60
"""Whoever takes longer has been away."""
_RECENT = 500

_Word = Annotated[str, Meta(pattern=r"^[a-z0-9,-]{1,64}\Z")]
_WITH_KEY = "player = :player AND game = :game AND system = :system AND skill = :skill"


class Attempt(Struct, frozen=True):
    name: str
    system: _Word
    """What is being learnt."""
    skill: _Word
    at: Annotated[int, Meta(ge=0, lt=2**53)]
    """In milliseconds since 1970. With the three above, it tells one attempt from another."""
    is_right: bool
    seconds: Annotated[float, Meta(ge=0, le=LONGEST_SECONDS)] | None

    @classmethod
    def now(cls, name: str, system: str, skill: str, is_right: bool, seconds: float | None) -> Self:
        capped = seconds and round(min(seconds, LONGEST_SECONDS), 3)
        return cls(name, system, skill, time.time_ns() // 10**6, is_right, capped)


def note(database: Connection, game: str, attempt: Attempt) -> None:
    """After those before it, even within a millisecond or if the clock has been put back."""
    query = f"SELECT coalesce(max(at) + 1, 0) FROM attempts WHERE {_WITH_KEY}"
    (earliest,) = database.execute(query, _fields(game, attempt)).fetchone()
    add(database, game, replace(attempt, at=max(attempt.at, earliest)))


def add(database: Connection, game: str, attempt: Attempt) -> None:
    """Unless it is there already."""
    database.execute(
        "INSERT OR IGNORE INTO attempts"
        " VALUES (:player, :game, :system, :skill, :at, :name, :is_right, :seconds)",
        _fields(game, attempt),
    )


def latest(database: Connection, game: str, name: str, system: str, skill: str) -> list[Attempt]:
    """Oldest first."""
    rows = database.execute(
        f"SELECT * FROM attempts WHERE {_WITH_KEY} ORDER BY at DESC LIMIT {_RECENT}",
        {"player": person_key(name), "game": game, "system": system, "skill": skill},
    )
    return [from_row(row) for row in rows][::-1]


def last_system(database: Connection, game: str, name: str) -> str | None:
    """That of the latest answer, or of the latest game if it is counted and more recent."""
    found = []
    query = "SELECT at, system FROM attempts WHERE player = ? AND game = ? ORDER BY at DESC LIMIT 1"
    if row := database.execute(query, (person_key(name), game)).fetchone():
        found.append((row["at"] / 1000, str(row["system"])))
    row = database.execute(
        "SELECT updated, habits FROM games WHERE id = (SELECT results.game FROM results"
        " JOIN rule_sets ON id = rule_set WHERE player = ? AND rule_sets.game = ?"
        " ORDER BY started DESC LIMIT 1)",
        (person_key(name), game),
    ).fetchone()
    with suppress(*FAILURES):  # a damaged game does not end all drills
        if row and (counting := json.decode(row["habits"], type=Habits).counting):
            found.append((row["updated"], counting.system))
    return max(found)[1] if found else None


def every_row(database: Connection) -> Iterator[Row]:
    return database.execute("SELECT * FROM attempts")


def from_row(row: Row) -> Attempt:
    return convert(dict(row), Attempt, strict=False)


def _fields(game: str, attempt: Attempt) -> dict[str, object]:
    return asdict(attempt) | {"game": game, "player": person_key(attempt.name)}
