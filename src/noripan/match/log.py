"""A game's record is its log of moves and chance outcomes. Everything else is replayed from it."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from noripan.core.errors import MalformedInput, NoripanError
from noripan.core.steps import AnyGame, Step, steps_in_bulk, steps_one_by_one
from noripan.core.typed import quoted
from noripan.locale import _
from noripan.match.setup import Setup


class Chapter(Struct, frozen=True):
    """A stretch of the log that replays by itself: a round, or a whole short game."""

    number: int = 0
    opening: str | None = None
    log: str = ""
    first_step: int = 0
    """How many steps the chapters before it hold."""

    @property
    def tokens(self) -> list[str]:
        return self.log.split(",") if self.log else []

    @property
    def end(self) -> int:
        """How many steps the game has up to this chapter's end."""
        return self.first_step + _length(self.log)

    def plus(self, token: str) -> "Chapter":
        return replace(self, log=f"{self.log},{token}" if self.log else token)

    def next(self, opening: str) -> "Chapter":
        return Chapter(self.number + 1, opening, first_step=self.end)

    def up_to(self, step: int) -> "Chapter":
        """As it stood when the game had this many steps."""
        return replace(self, log=",".join(self.tokens[: step - self.first_step]))

    def first_state(self, setup: Setup) -> AnyGame:
        state: AnyGame = setup.kind.start(setup.rules, len(setup.starters), self.opening)
        return state

    def last_state(self, setup: Setup) -> AnyGame:
        state = self.first_state(setup)
        for step in steps_in_bulk(state, self.tokens):
            state = step.after
        return state


def replay(setup: Setup, chapters: Sequence[Chapter]) -> Iterator[Step]:
    """Of chapters that follow one another. A whole roll or opening deal is one step."""
    if not chapters:
        return iter(())
    steps = steps_in_bulk(chapters[0].first_state(setup), tokens_of(chapters))
    has_bots = setup.handovers or any(seat.bot for seat in setup.seats)
    return _with_bots_marked(setup, steps, chapters[0].first_step) if has_bots else steps


def write_step(chapters: list[Chapter], step: Step, setup: Setup) -> None:
    """Add the step to the last chapter, and open the next where the game starts a new round."""
    last = chapters[-1] = chapters[-1].plus(step.token)
    if opening := setup.kind.opening_of(step.after):
        chapters.append(last.next(opening))


def read_log(setup: Setup, tokens: Sequence[str]) -> tuple[list[Chapter], AnyGame]:
    """A whole game's chapters and its last state, from its tokens alone."""
    kind, chapter = setup.kind, Chapter()
    state, chapters, written = chapter.first_state(setup), [], []
    try:
        for step in steps_in_bulk(state, tokens):
            state = step.after
            written.append(step.token)
            if opening := kind.opening_of(state):
                chapters.append(replace(chapter, log=",".join(written)))
                chapter, written = chapters[-1].next(opening), []
    except NoripanError:
        _name_the_wrong_move(state, tokens, chapter.first_step + _length(",".join(written)))
        raise
    return [*chapters, replace(chapter, log=",".join(written))], state


def tokens_of(chapters: Iterable[Chapter]) -> list[str]:
    return [token for chapter in chapters for token in chapter.tokens]


def fingerprint(tokens: Sequence[str]) -> str:
    return hashlib.sha256(",".join(tokens).encode()).hexdigest()[:12]


def _length(log: str) -> int:
    return log.count(",") + 1 if log else 0


def _with_bots_marked(setup: Setup, steps: Iterable[Step], number: int) -> Iterator[Step]:
    for step in steps:
        is_by_bot = isinstance(turn := step.before.turn, int) and setup.holder(turn, number).bot
        yield replace(step, by_bot=True) if is_by_bot else step
        number += _length(step.token)


def _name_the_wrong_move(state: AnyGame, tokens: Sequence[str], done: int) -> None:
    try:
        for _step in steps_one_by_one(state, tokens[done:]):
            done += 1
    except NoripanError as error:
        raise MalformedInput(
            _(
                "Move {number}, {move}, is wrong. {cause}",
                number=done + 1,
                move=quoted(tokens[done]),
                cause=error,
            )
        ) from error
