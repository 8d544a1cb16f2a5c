"""Reviews in the page. The worker makes and keeps them, and sends back only what is shown."""

import asyncio
from functools import lru_cache
from pathlib import Path
from typing import Annotated
from weakref import WeakValueDictionary

from msgspec import Meta, Struct

from noripan.core.errors import MalformedInput
from noripan.locale import _
from noripan.match.kinds.judge import Review
from noripan.match.saved import Saved
from noripan.match.store.database import Store
from noripan.match.store.games import archive
from noripan.match.study.review import review_saved
from noripan.present.study.review import Lesson, lesson_on, review_scene
from noripan.web import worker
from noripan.web.api import answers
from noripan.web.api.calls import Call, Caller
from noripan.web.errors import Forbidden
from noripan.web.live.messages import Incoming

_REVIEWS_KEPT = 8


class GameToReview(Incoming):
    game: int
    table: str = ""
    """A guest names the table at which they played it."""


class OneDecision(GameToReview, kw_only=True):
    seat: int
    number: Annotated[int, Meta(ge=0)]


class _StoredGame(Struct, frozen=True):
    home: Path
    id: int
    uid: str
    """A store that is started afresh uses the same IDs again."""
    revision: int


_progress: dict[tuple[Path, int], float] = {}
_locks = WeakValueDictionary[_StoredGame, asyncio.Lock]()


async def review(caller: Caller, asked: GameToReview) -> answers.Reviews:
    """Asked for again, as after a reload, it waits for the first and finds the work done."""
    game, seat = _may_review(caller, asked)
    async with _locks.setdefault(game, asyncio.Lock()):
        return await caller.site.at_length(_scenes, game, seat)


async def lesson(caller: Caller, asked: OneDecision) -> Lesson:
    game, seat = _may_review(caller, asked)
    async with _locks.setdefault(game, asyncio.Lock()):
        return await caller.site.at_length(_lesson, game, seat, asked)


async def review_progress(caller: Caller, asked: GameToReview) -> float | None:
    """From 0 to 1, while a long game is being reviewed."""
    game, _seat = _may_review(caller, asked)
    return await worker.run(_progress_of, game)


def _may_review(caller: Caller, asked: GameToReview) -> tuple[_StoredGame, int | None]:
    """Every seat (None) for the host. For a guest, their own finished rounds or game."""
    site, visitor = caller.site, caller.visitor
    not_theirs = Forbidden(_("A guest can review their own finished game only."))
    seat = None
    if not visitor.is_host:
        table = site.rooms.find(asked.table, visitor).table
        seat = table.seat_in(asked.game, visitor)
        if seat is None:
            raise not_theirs
    with site.store.reading() as database:
        saved = archive.find(database, asked.game)
    if not (visitor.is_host or saved.finished or saved.setup.kind.rounds):
        raise not_theirs
    return _StoredGame(site.store.path.parent, asked.game, saved.uid, saved.revision), seat


def _scenes(game: _StoredGame, seat: int | None) -> answers.Reviews:
    saved, reviews = _reviewed(game)
    scenes = [review_scene(saved, each) for each in reviews if seat in (None, each.seat)]
    return {"game": saved.setup.kind.name, "seats": scenes}


def _lesson(game: _StoredGame, seat: int | None, asked: OneDecision) -> Lesson:
    saved, reviews = _reviewed(game)
    chosen = next((each for each in reviews if each.seat == asked.seat), None)
    if chosen is None or seat not in (None, chosen.seat) or asked.number >= len(chosen.decisions):
        raise MalformedInput(_("This review has no such decision."))
    return lesson_on(saved, chosen, asked.number)


def _progress_of(game: _StoredGame) -> float | None:
    return _progress.get((game.home, game.id))


@lru_cache(_REVIEWS_KEPT)  # each click on a review's plot asks again
def _reviewed(game: _StoredGame) -> tuple[Saved, list[Review]]:
    def note(done: int, total: int) -> None:
        _progress[game.home, game.id] = done / total

    try:
        return review_saved(Store(game.home), game.id, note, skim=True)
    finally:
        _progress.pop((game.home, game.id), None)


CALLS: list[Call] = [review, review_progress, lesson]
