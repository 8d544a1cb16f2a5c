"""Each player's past mistakes, and when they come back."""

import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from sqlite3 import Connection

from noripan.match.kinds import rules_from_text, rules_to_text
from noripan.match.kinds.judge import AnyPosition, AnyRules
from noripan.match.kinds.kind import Kind
from noripan.match.saved import Saved
from noripan.match.setup import Seat, person_key
from noripan.match.store import lessons
from noripan.match.store.games import archive
from noripan.match.store.lessons import Lesson, Schedule

DAYS_BETWEEN = (1, 3, 7, 21)
"""The wait after each right answer in a row. One more, and the mistake is learnt."""

_DAY = 24 * 60 * 60


def note_from_game(database: Connection, game: Saved, made: Sequence[tuple[Lesson, int]]) -> None:
    """Make each lesson due, unless its mistake in that round, or in a later one, is known."""
    assert game.id is not None
    known = {(row["player"], row["gist"]): row for row in lessons.of_game(database, game.id)}
    for lesson, round_ in made:
        noted = known.get((lesson.player, lesson.gist))
        if noted is None or noted["round"] < round_:
            lessons.set_schedule(database, lesson, Schedule(0, time.time(), game.updated))
            lessons.note_game(database, lesson, game.id, round_)


def forget_undone(database: Connection, game_id: int, standing: Iterable[Lesson]) -> None:
    """A mistake that is no longer in the game was a typing slip."""
    keys = {(lesson.player, lesson.gist) for lesson in standing}
    for row in lessons.of_game(database, game_id):
        if (row["player"], row["gist"]) not in keys:
            lessons.forget(database, game_id, row["id"])


def note_answer(database: Connection, player: str, position: AnyPosition, *, right: bool) -> None:
    lesson, now = Lesson.of(player, position), time.time()
    known = lessons.schedule_of(database, lesson)
    # Later than what is stored, even if the clock has been put back.
    as_of = now if known is None else max(now, known.as_of + 0.001)
    if not right:
        lessons.set_schedule(database, lesson, Schedule(0, now, as_of))
        if known is None:
            lessons.note_drill(database, lesson)
    elif known and known.due is not None and known.due <= now:
        is_learnt = known.streak >= len(DAYS_BETWEEN)
        due = None if is_learnt else now + DAYS_BETWEEN[known.streak] * _DAY
        lessons.set_schedule(database, lesson, Schedule(known.streak + 1, due, as_of))


def seats_of_its_game(database: Connection, player: str, position: AnyPosition) -> list[Seat]:
    """In order of play from the player's, if the mistake was made in just one game."""
    games = lessons.games_of(database, Lesson.of(player, position))
    if len(games) != 1:
        return []
    setup = archive.find(database, games[0]).setup
    seats = [setup.person_in(place) or seat for place, seat in enumerate(setup.seats)]
    for place, seat in enumerate(seats):
        if seat.is_own and person_key(seat.name) == person_key(player):
            return seats[place:] + seats[:place]
    return []


def next_due(
    database: Connection,
    player: str,
    kind: Kind,
    only: AnyRules | None,
    is_wanted: Callable[[str], bool],
) -> AnyPosition | None:
    """The mistake that came due last, so that what has just gone wrong comes back first."""
    rows = database.execute(
        "SELECT settings, gist, position FROM lessons"
        " CROSS JOIN rule_sets ON rule_sets.id = rule_set"
        " WHERE player = ? AND due <= ? AND rule_sets.game = ? AND settings = coalesce(?, settings)"
        " ORDER BY due DESC",
        (person_key(player), time.time(), kind.name, only and rules_to_text(only)),
    )
    for row in rows.fetchall():
        if is_wanted(str(row["gist"])):
            with suppress(*lessons.UNREADABLE):  # one damaged lesson does not end all drills
                rules = rules_from_text(kind.name, row["settings"])
                return kind.read_position(rules, row["position"])
    return None
