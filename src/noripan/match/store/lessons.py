"""The positions that each player has to practise, as the store holds them."""

from collections.abc import Iterator
from sqlite3 import Connection, Row

from msgspec import DecodeError, Struct

from noripan.match.kinds import judge_for
from noripan.match.kinds.judge import AnyPosition, AnyRules
from noripan.match.setup import person_key
from noripan.match.store.games.archive import rule_set_id

UNREADABLE = (ValueError, LookupError, DecodeError, RecursionError)
"""What a judge raises on text that is no position of its game."""


class Schedule(Struct, frozen=True):
    streak: int
    """Right answers in a row."""
    due: float | None
    """None once it is learnt."""
    as_of: float
    """When the answer or the game that settled this took place. Nothing older changes it."""


class Lesson(Struct, frozen=True):
    player: str
    rules: AnyRules
    gist: str
    """The same for all positions that teach the same thing."""
    position: str

    @classmethod
    def of(cls, player: str, position: AnyPosition) -> "Lesson":
        rules, judge = position.rules, judge_for(position.rules)
        return cls(person_key(player), rules, judge.lesson(position), judge.to_text(position))

    def key(self, database: Connection) -> tuple[str, int, str]:
        return self.player, rule_set_id(database, self.rules), self.gist


_WITH_KEY = "player = ? AND rule_set = ? AND gist = ?"


def schedule_of(database: Connection, lesson: Lesson) -> Schedule | None:
    query = f"SELECT streak, due, as_of FROM lessons WHERE {_WITH_KEY}"
    row = database.execute(query, lesson.key(database)).fetchone()
    return None if row is None else Schedule(*row)


def set_schedule(database: Connection, lesson: Lesson, schedule: Schedule) -> None:
    """Adds the lesson if it is new. A schedule that is more recent stays."""
    database.execute(
        "INSERT INTO lessons (player, rule_set, gist, position, streak, due, as_of)"
        " VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (player, rule_set, gist) DO UPDATE"
        " SET streak = excluded.streak, due = excluded.due, as_of = excluded.as_of"
        " WHERE as_of < excluded.as_of",
        (*lesson.key(database), lesson.position, schedule.streak, schedule.due, schedule.as_of),
    )


def note_drill(database: Connection, lesson: Lesson) -> None:
    """The mistake was first made in a drill, so it outlives any game."""
    database.execute(f"UPDATE lessons SET from_drill = 1 WHERE {_WITH_KEY}", lesson.key(database))


def note_game(database: Connection, lesson: Lesson, game_id: int, round_: int) -> None:
    database.execute(
        f"INSERT INTO lesson_games SELECT ?, id, ? FROM lessons WHERE {_WITH_KEY}"
        " ON CONFLICT (game, lesson) DO UPDATE SET round = max(round, excluded.round)",
        (game_id, round_, *lesson.key(database)),
    )


def of_game(database: Connection, game_id: int) -> list[Row]:
    query = (
        "SELECT * FROM lesson_games JOIN lessons ON id = lesson"
        " WHERE game = ? ORDER BY round, player, gist"
    )
    return database.execute(query, (game_id,)).fetchall()


def games_of(database: Connection, lesson: Lesson) -> list[int]:
    query = f"SELECT game FROM lessons JOIN lesson_games ON lesson = id WHERE {_WITH_KEY}"
    return [row["game"] for row in database.execute(query, lesson.key(database))]


def forget(database: Connection, game_id: int, lesson_id: int) -> None:
    query = "DELETE FROM lesson_games WHERE game = ? AND lesson = ?"
    database.execute(query, (game_id, lesson_id))


def of_drills(database: Connection) -> Iterator[Row]:
    return database.execute("SELECT * FROM lessons WHERE from_drill ORDER BY as_of, player, gist")
