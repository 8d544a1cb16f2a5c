"""Reviewing a game: each person's decisions, and their result split into skill and luck.

A long game is reviewed a stretch at a time, and only an outline is kept. A decision's position is
found by reviewing its stretch again.
"""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import overload

from msgspec.structs import replace

from noripan.locale import _
from noripan.match.kinds.judge import Decision, Detail, Grade, Review
from noripan.match.log import Chapter, replay
from noripan.match.saved import Saved
from noripan.match.store.database import Store
from noripan.match.store.errors import NoSuchGame, blaming
from noripan.match.store.games import archive

LESSONS = 3
"""How many of the costliest decisions a review draws."""
CHAPTERS_IN_A_STRETCH = 100
_STRETCHES_KEPT = 8

Progress = Callable[[int, int], None]


def review_game(
    game: Saved,
    chapters: Sequence[Chapter],
    progress: Progress | None = None,
    *,
    skim: bool = False,
) -> list[Review]:
    """One for each seat that a person has held.

    With `skim`, the outline stops naming moves that beat a free one once no lesson needs them.
    """
    setup = game.setup
    people = [place for place in range(len(setup.seats)) if setup.person_in(place)]
    own = [chapter for chapter in chapters if chapter.number >= game.first_own_chapter]
    starts = range(0, len(own), CHAPTERS_IN_A_STRETCH)

    def review_stretch(number: int, detail: Detail = Detail.ALL) -> list[Review]:
        first = number * CHAPTERS_IN_A_STRETCH
        steps = replay(setup, own[first : first + CHAPTERS_IN_A_STRETCH])
        with blaming(game.id):
            return setup.judge().review(setup.rules, steps, people, detail=detail)

    if len(starts) <= 1:
        return review_stretch(0)
    review_again = lru_cache(_STRETCHES_KEPT)(review_stretch)
    seats = [_LongReview(review_again, place) for place in range(len(people))]
    for number in range(len(starts)):
        may_skim = skim and not any(seat.needs_lessons for seat in seats)
        detail = Detail.GRADES if may_skim else Detail.ALL
        for seat, review in zip(seats, review_stretch(number, detail), strict=True):
            seat.add(review, detail)
        if progress:
            progress(number + 1, len(starts))
    return [seat.review() for seat in seats]


def review_saved(
    store: Store,
    game_id: int | None = None,
    progress: Progress | None = None,
    *,
    skim: bool = False,
) -> tuple[Saved, list[Review]]:
    """The game with this ID, or else the latest."""
    with store.reading() as database:
        game = archive.latest(database) if game_id is None else archive.find(database, game_id)
        if game is None:
            raise NoSuchGame(_("There is no game to review yet. Play one first."))
        chapters = archive.chapters_of(database, game)
    return game, review_game(game, chapters, progress, skim=skim)


class _LongReview(Sequence[Decision]):
    """One seat's review as it grows, and then its decisions in full."""

    def __init__(self, review_again: Callable[[int], list[Review]], place: int) -> None:
        self._review_again, self._place = review_again, place
        self._sums: Review = Review(0, 0.0, 0.0, 0.0, 0.0, [], 0)
        self._outline: list[Decision] = []
        self._firsts: list[int] = []
        """The number of each stretch's first decision."""
        self._slips = 0
        self._skimmed_from: int | None = None

    @property
    def needs_lessons(self) -> bool:
        return self._slips < LESSONS

    def add(self, stretch: Review, detail: Detail) -> None:
        sums = self._sums
        if detail is not Detail.ALL and self._skimmed_from is None:
            self._skimmed_from = len(self)
        self._firsts.append(len(self))
        for each in stretch.decisions:
            verdict = replace(each.verdict, position=None)
            self._outline.append(Decision(verdict, each.round, sums.result + each.outlook))
            self._slips += verdict.grade is not Grade.BEST
        self._sums = Review(
            seat=stretch.seat,
            result=sums.result + stretch.result,
            expected=sums.expected + stretch.expected,
            luck=sums.luck + stretch.luck,
            cost=sums.cost + stretch.cost,
            decisions=[],
            rounds=sums.rounds + stretch.rounds,
            bot_cost=sums.bot_cost + stretch.bot_cost,
        )

    def review(self) -> Review:
        return replace(
            self._sums, decisions=self, outlined=self._outline, skimmed_from=self._skimmed_from
        )

    def __len__(self) -> int:
        return len(self._outline)

    @overload
    def __getitem__(self, at: int) -> Decision: ...

    @overload
    def __getitem__(self, at: slice) -> list[Decision]: ...

    def __getitem__(self, at: int | slice) -> Decision | list[Decision]:
        numbers = range(len(self))
        if isinstance(at, slice):
            return [self[number] for number in numbers[at]]
        stretch = bisect_right(self._firsts, numbers[at]) - 1
        decisions = self._review_again(stretch)[self._place].decisions
        decision = decisions[numbers[at] - self._firsts[stretch]]
        return replace(decision, outlook=self._outline[at].outlook)
