"""The lines of play that began as one game. A round that they share counts in one of them."""

from collections.abc import Sequence
from contextlib import suppress
from sqlite3 import Connection
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from noripan.match.kinds import rules_to_text
from noripan.match.log import Chapter, fingerprint, tokens_of
from noripan.match.saved import Branch, Saved
from noripan.match.store.errors import DamagedGame
from noripan.match.store.games import archive


class Line(Struct):
    """A game with its whole log."""

    game: Saved
    chapters: Sequence[Chapter]
    story: list[str]
    """What two copies of one game have in common, as far as the shorter goes: rules, then log."""

    @classmethod
    def of(cls, game: Saved, chapters: Sequence[Chapter]) -> Self:
        rules = f"{rules_to_text(game.setup.rules)} {game.setup.real_dice}"
        return cls(game, chapters, [rules, *tokens_of(chapters)])

    @classmethod
    def stored(cls, database: Connection, game_id: int) -> Self:
        game = archive.find(database, game_id)
        return cls.of(game, list(archive.whole_log(database, game)))

    def shared_with(self, others: Sequence["Line"]) -> int:
        """How much of its story the nearest of them has too."""
        return max((_shared(self.story, other.story) for other in others), default=0)

    def goes_on_from(self, other: "Line") -> bool:
        return self.shared_with([other]) == len(other.story)

    def has_undone(self, other: "Line") -> bool:
        """Whether the other is this game as it stood before something was taken back."""
        since = self.game.undone[_shared(self.game.undone, other.game.undone) :]
        return bool(since) and fingerprint(other.story[1:]) in since

    def parting_from(self, others: Sequence["Line"]) -> Branch:
        setup, step = self.game.setup, self.shared_with(others) - 1
        if step <= 0:
            return Branch(self.game.origin)
        chapter = next(each for each in reversed(self.chapters) if each.first_step <= step)
        before = setup.kind.totals(chapter.first_state(setup))
        shared = tuple(setup.kind.totals(chapter.up_to(step).last_state(setup)))
        is_settled = sum(total.rounds for total in shared) > sum(total.rounds for total in before)
        return Branch(self.game.origin, chapter.number + is_settled, shared)


def delete(database: Connection, game_id: int) -> None:
    """The game may be damaged. Rounds that it shares with another line count there from now on."""
    origin = archive.origin_of(database, game_id)
    database.execute("DELETE FROM games WHERE id = ?", (game_id,))
    recount(database, origin)


def recount(database: Connection, origin: str) -> None:
    """Have each branch count only the rounds that the original and the branches before it lack."""
    earlier: list[Line] = []
    for game_id, _uid in archive.lines_of(database, origin, origin):
        with suppress(DamagedGame):
            line = Line.stored(database, game_id)
            if line.game.branch:
                set_branch(database, line, line.parting_from(earlier))
            earlier.append(line)


def set_branch(database: Connection, line: Line, branch: Branch) -> None:
    stored, last = line.game, line.chapters[-1]
    if branch != stored.branch:
        # A new revision, so that an open window takes it up and the coach goes over it again.
        game = replace(stored, branch=branch, revision=stored.revision + 1)
        game = replace(game, totals=game.totals_at(last.last_state(game.setup)))
        archive.write_summary(database, game, last.end, stored.revision)
        database.execute("UPDATE games SET judged_chapters = 0 WHERE id = ?", (game.id,))
        database.execute("DELETE FROM findings WHERE game = ?", (game.id,))


def _shared(first: Sequence[str], second: Sequence[str]) -> int:
    """How many entries both begin with."""
    pairs = enumerate(zip(first, second, strict=False))
    return next((place for place, (a, b) in pairs if a != b), min(len(first), len(second)))
