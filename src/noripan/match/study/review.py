"""Reviewing a game: each person's decisions, and their result split into skill and luck.

A long game is reviewed a stretch at a time. Only its log and an outline are kept, both compressed,
and a decision's position is found by reviewing its stretch again.
"""

import zlib
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import Generic, TypeVar, overload

from msgspec import msgpack
from msgspec.structs import replace

from noripan.locale import _
from noripan.match.kinds.judge import Decision, Detail, Grade, Review
from noripan.match.log import Chapter, replay
from noripan.match.saved import Saved
from noripan.match.store.database import Store
from noripan.match.store.errors import NoSuchGame, blaming
from noripan.match.store.games import archive

ItemT = TypeVar("ItemT")

LESSONS = 3
"""How many of the costliest decisions a review draws."""
CHAPTERS_IN_A_STRETCH = 100
_STRETCHES_KEPT = 8

Progress = Callable[[int, int], None]


def review_game(
    game: Saved,
    chapters: Iterable[Chapter],
    progress: Progress | None = None,
    *,
    skim: bool = False,
) -> list[Review]:
    """One for each seat that a person has held.

    With `skim`, the outline stops naming moves that beat a free one once no lesson needs them.
    """
    return _review(game, _own_stretches(game, chapters), progress, skim)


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
        stretches = _own_stretches(game, archive.chapters_of(database, game))
    return game, _review(game, stretches, progress, skim)


class _Packed(Generic[ItemT]):
    """Lists that are kept compressed, and read by their number."""

    def __init__(self, list_type: type[list[ItemT]]) -> None:
        self._decoder = msgpack.Decoder(list_type)
        self._packed: list[bytes] = []

    def add(self, items: list[ItemT]) -> None:
        self._packed.append(zlib.compress(msgpack.encode(items), level=1))

    def read(self, number: int) -> list[ItemT]:
        return self._decoder.decode(zlib.decompress(self._packed[number]))

    def __len__(self) -> int:
        return len(self._packed)


def _own_stretches(game: Saved, chapters: Iterable[Chapter]) -> _Packed[Chapter]:
    first, stretches = game.first_own_chapter, _Packed(list[Chapter])
    own = (chapter for chapter in chapters if chapter.number >= first)
    with blaming(game.id):
        while stretch := list(islice(own, CHAPTERS_IN_A_STRETCH)):
            stretches.add(stretch)
    return stretches


def _review(
    game: Saved, stretches: _Packed[Chapter], progress: Progress | None, skim: bool
) -> list[Review]:
    setup = game.setup
    people = [place for place in range(len(setup.seats)) if setup.person_in(place)]

    def review_stretch(number: int, detail: Detail = Detail.ALL) -> list[Review]:
        with blaming(game.id):
            steps = replay(setup, stretches.read(number) if stretches else [])
            return setup.judge().review(setup.rules, steps, people, detail=detail)

    if len(stretches) <= 1:
        return review_stretch(0)
    review_again = lru_cache(_STRETCHES_KEPT)(review_stretch)
    seats = [_LongReview(review_again, place) for place in range(len(people))]
    for number in range(len(stretches)):
        may_skim = skim and not any(seat.needs_lessons for seat in seats)
        detail = Detail.GRADES if may_skim else Detail.ALL
        for seat, review in zip(seats, review_stretch(number, detail), strict=True):
            seat.add(review, detail)
        if progress:
            progress(number + 1, len(stretches))
    return [seat.review() for seat in seats]


class _LongReview:
    """One seat's review as it grows."""

    def __init__(self, review_again: Callable[[int], list[Review]], place: int) -> None:
        self._review_again, self._place = review_again, place
        self._sums: Review = Review(0, 0.0, 0.0, 0.0, 0.0, [], 0)
        self._outlines = _Packed(list[Decision[None, str]])  # type: ignore[type-var]
        self._bounds = [0]
        """The number of each stretch's first decision, and then how many there are."""
        self._slips = 0
        self._skimmed_from: int | None = None

    @property
    def needs_lessons(self) -> bool:
        return self._slips < LESSONS

    def add(self, stretch: Review, detail: Detail) -> None:
        sums, count = self._sums, self._bounds[-1]
        if detail is not Detail.ALL and self._skimmed_from is None:
            self._skimmed_from = count
        if self.needs_lessons:
            self._slips += sum(each.verdict.grade is not Grade.BEST for each in stretch.decisions)
        self._outlines.add([_outlined(each, sums.result) for each in stretch.decisions])
        self._bounds.append(count + len(stretch.decisions))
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
            self._sums,
            decisions=_InStretches(self._bounds, self._in_full),
            outlined=_InStretches(self._bounds, self._outlines.read),
            skimmed_from=self._skimmed_from,
        )

    def _in_full(self, stretch: int) -> list[Decision]:
        decisions = self._review_again(stretch)[self._place].decisions
        pairs = zip(decisions, self._outlines.read(stretch), strict=True)
        return [replace(decision, outlook=outlined.outlook) for decision, outlined in pairs]


def _outlined(decision: Decision, result_before: float) -> Decision:
    verdict = decision.verdict
    verdict = replace(verdict, position=None, played=str(verdict.played), best=str(verdict.best))
    return Decision(verdict, decision.round, result_before + decision.outlook)


class _InStretches(Sequence[Decision]):
    """A long game's decisions, of which only the stretch last looked at is at hand."""

    def __init__(self, bounds: Sequence[int], read: Callable[[int], Sequence[Decision]]) -> None:
        self._bounds, self._read = bounds, lru_cache(1)(read)

    def __len__(self) -> int:
        return self._bounds[-1]

    def __iter__(self) -> Iterator[Decision]:
        for stretch in range(len(self._bounds) - 1):
            yield from self._read(stretch)

    @overload
    def __getitem__(self, at: int) -> Decision: ...

    @overload
    def __getitem__(self, at: slice) -> list[Decision]: ...

    def __getitem__(self, at: int | slice) -> Decision | list[Decision]:
        numbers = range(len(self))
        if isinstance(at, slice):
            return [self[number] for number in numbers[at]]
        stretch = bisect_right(self._bounds, numbers[at]) - 1
        return self._read(stretch)[numbers[at] - self._bounds[stretch]]
