"""What a game adds to its players' stats, written with each save."""

from sqlite3 import Connection

from noripan.match.kinds.kind import Total
from noripan.match.saved import Saved
from noripan.match.setup import person_key


def clear(database: Connection, game_id: int) -> None:
    database.execute("DELETE FROM results WHERE game = ?", (game_id,))
    database.execute("DELETE FROM meetings WHERE game = ?", (game_id,))


def write(database: Connection, game: Saved, rule_set: int) -> None:
    has_rounds = any(total.rounds for total in game.totals)
    for place, (seat, total) in enumerate(zip(game.setup.seats, game.totals, strict=True)):
        only_watched = has_rounds and not total.rounds
        if only_watched or not seat.is_own:
            continue
        group = (person_key(seat.name), rule_set)
        figures = (total.score, total.chips, total.rounds, _ranks_by(game, total))
        database.execute(
            "INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (*group, game.started, game.id, place, seat.name, *figures),
        )
        if game.finished and game.setup.kind.has_winner:
            _write_meetings(database, game, group, place)


def _ranks_by(game: Saved, total: Total) -> float | None:
    """The figure by which a game enters the high scores, if it does."""
    is_part_of_a_game = game.branch and any(shared.rounds for shared in game.branch.totals)
    if game.marks or is_part_of_a_game or not (game.finished and total.rounds):
        return None
    return total.score if total.chips is None else total.chips


def _write_meetings(database: Connection, game: Saved, group: tuple[str, int], own: int) -> None:
    score = game.totals[own].score
    for place, (seat, total) in enumerate(zip(game.setup.seats, game.totals, strict=True)):
        if place != own:
            name = seat.name or seat.bot or ""
            is_bot = seat.bot is not None and not seat.name  # a stand-in plays for its person
            outcome = (score > total.score) - (score < total.score)
            database.execute(
                "INSERT INTO meetings VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                (*group, is_bot, person_key(name), game.id, place, name, outcome),
            )
