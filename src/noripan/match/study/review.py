"""Reviewing a game: each person's decisions, and their result split into skill and luck."""

from collections.abc import Sequence

from noripan.locale import _
from noripan.match.kinds.judge import Review
from noripan.match.log import Chapter, replay
from noripan.match.saved import Saved
from noripan.match.store import archive
from noripan.match.store.database import Store
from noripan.match.store.errors import NoSuchGame, blaming


def review_game(game: Saved, chapters: Sequence[Chapter]) -> list[Review]:
    """One for each seat that a person has held."""
    setup = game.setup
    people = [place for place in range(len(setup.seats)) if setup.person_in(place)]
    own = (chapter for chapter in chapters if chapter.number >= game.first_own_chapter)
    with blaming(game.id):
        return setup.judge().review(setup.rules, replay(setup, own), people)


def review_saved(store: Store, game_id: int | None = None) -> tuple[Saved, list[Review]]:
    """The game with this ID, or else the latest."""
    with store.reading() as database:
        game = archive.latest(database) if game_id is None else archive.find(database, game_id)
        if game is None:
            raise NoSuchGame(_("There is no game to review yet. Play one first."))
        chapters = archive.chapters_of(database, game)
    return game, review_game(game, chapters)
