"""A game's record is its log of moves and chance outcomes. Everything else is replayed from it."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from noripan.core.steps import AnyGame, Step, take_step
from noripan.match.setup import Setup


class Chapter(Struct, frozen=True):
    """A stretch of the log that replays by itself: a round, or a whole short game."""

    number: int = 0
    opening: str | None = None
    log: str = ""

    @property
    def tokens(self) -> list[str]:
        return self.log.split(",") if self.log else []

    def plus(self, token: str) -> "Chapter":
        return Chapter(self.number, self.opening, f"{self.log},{token}" if self.log else token)

    def first_state(self, setup: Setup) -> AnyGame:
        state: AnyGame = setup.kind.start(setup.rules, len(setup.seats), self.opening)
        return state

    def last_state(self, setup: Setup) -> AnyGame:
        state = self.first_state(setup)
        for token in self.tokens:
            state = take_step(state, token).after
        return state


def replay(setup: Setup, chapters: Iterable[Chapter]) -> Iterator[Step]:
    for chapter in chapters:
        state = chapter.first_state(setup)
        for token in chapter.tokens:
            step = take_step(state, token)
            state = step.after
            yield step


def write_step(chapters: list[Chapter], step: Step, setup: Setup) -> None:
    """Add the step to the last chapter, and open the next where the game starts a new round."""
    chapters[-1] = chapters[-1].plus(step.token)
    if opening := setup.kind.opening_of(step.after):
        chapters.append(Chapter(chapters[-1].number + 1, opening))
