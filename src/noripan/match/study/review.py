"""Reviewing a game: each person's decisions, and their result split into skill and luck."""

from collections.abc import Sequence

from noripan.locale import _
from noripan.match.kinds import judge_for
from noripan.match.kinds.judge import Review
from noripan.match.log import Chapter, replay
from noripan.match.setup import Setup
from noripan.match.store import archive
from noripan.match.store.archive import NoSuchGame, Saved
from noripan.match.store.database import Store


def review_game(setup: Setup, chapters: Sequence[Chapter]) -> list[Review]:
    people = [place for place, seat in enumerate(setup.seats) if seat.bot is None]
    return judge_for(setup.rules).review(setup.rules, replay(setup, chapters), people)


def review_saved(store: Store, game_id: int | None = None) -> tuple[Saved, list[Review]]:
    """The game with this ID, or else the latest."""
    with store.reading() as database:
        game = archive.latest(database) if game_id is None else archive.find(database, game_id)
        if game is None:
            raise NoSuchGame(_("There is no game to review yet. Play one first."))
        chapters = archive.chapters_of(database, game)
    with store.trusting():
        return game, review_game(game.setup, chapters)
