"""A game's record is its log of moves and chance outcomes. Everything else is replayed from it."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from noripan.core.errors import MalformedInput, NoripanError
from noripan.core.steps import AnyGame, Step, take_step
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
        return self.first_step + len(self.tokens)

    def plus(self, token: str) -> "Chapter":
        return replace(self, log=f"{self.log},{token}" if self.log else token)

    def up_to(self, step: int) -> "Chapter":
        """As it stood when the game had this many steps."""
        return replace(self, log=",".join(self.tokens[: step - self.first_step]))

    def first_state(self, setup: Setup) -> AnyGame:
        state: AnyGame = setup.kind.start(setup.rules, len(setup.starters), self.opening)
        return state

    def last_state(self, setup: Setup) -> AnyGame:
        state = self.first_state(setup)
        for token in self.tokens:
            state = take_step(state, token).after
        return state


def replay(setup: Setup, chapters: Iterable[Chapter]) -> Iterator[Step]:
    has_bots = bool(setup.handovers) or any(seat.bot for seat in setup.seats)
    for chapter in chapters:
        state = chapter.first_state(setup)
        for number, token in enumerate(chapter.tokens, chapter.first_step):
            step = take_step(state, token)
            if has_bots and isinstance(state.turn, int) and setup.holder(state.turn, number).bot:
                step = replace(step, by_bot=True)
            state = step.after
            yield step


def write_step(chapters: list[Chapter], step: Step, setup: Setup) -> None:
    """Add the step to the last chapter, and open the next where the game starts a new round."""
    last = chapters[-1] = chapters[-1].plus(step.token)
    if opening := setup.kind.opening_of(step.after):
        chapters.append(Chapter(last.number + 1, opening, first_step=last.end))


def read_log(setup: Setup, tokens: Iterable[str]) -> tuple[list[Chapter], AnyGame]:
    """A whole game's chapters and its last state, from its tokens alone."""
    chapters = [Chapter()]
    state = chapters[0].first_state(setup)
    for number, token in enumerate(tokens, start=1):
        try:
            step = take_step(state, token)
        except NoripanError as error:
            raise MalformedInput(
                _(
                    "Move {number}, {move}, is wrong. {cause}",
                    number=number,
                    move=quoted(token),
                    cause=error,
                )
            ) from error
        write_step(chapters, step, setup)
        state = step.after
    return chapters, state


def tokens_of(chapters: Iterable[Chapter]) -> list[str]:
    return [token for chapter in chapters for token in chapter.tokens]


def fingerprint(tokens: Sequence[str]) -> str:
    return hashlib.sha256(",".join(tokens).encode()).hexdigest()[:12]
