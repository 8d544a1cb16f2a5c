"""A game in progress. Every change is saved before the caller can show it."""

import os
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Self

from msgspec.structs import replace

from noripan.core.chance import CannotDeal, Chance
from noripan.core.errors import IllegalMove
from noripan.core.game import CHANCE, CHANCE_IS_NEXT, MOVE_IS_NEXT
from noripan.core.steps import AnyGame, Step, take_step
from noripan.locale import _
from noripan.match.log import Chapter, replay, write_step
from noripan.match.setup import Habits, Mark, Seat, Setup
from noripan.match.store import archive
from noripan.match.store.archive import NoSuchGame, Saved, StaleMove
from noripan.match.store.database import Store, StoreError

# For another program's lock. A save that has failed once must not hold up every later move.
_SECONDS_TO_WAIT, _SECONDS_TO_WAIT_AGAIN = 2, 0.05


class Match:
    """Methods that change the game return the steps taken, chance's included.

    If the game has moved on elsewhere they raise StaleMove, having caught up with it. If saving
    fails they go on: `save_problem` says why, and the next change saves all that is outstanding.
    """

    saved: Saved
    state: AnyGame

    def __init__(self, store: Store, saved: Saved, chapter: Chapter) -> None:
        self.store = store
        self.save_problem: str | None = None
        self._take_up(saved, chapter)

    @classmethod
    def start(
        cls, store: Store, setup: Setup, *, seed: int | None = None, deal: str = ""
    ) -> tuple[Self, list[Step]]:
        chance = Chance.start(seed, setup.kind.read_deal(deal))
        return cls._start(store, setup, chance, Mark(0) if seed is None else Mark.SEED)

    @classmethod
    def resume(cls, store: Store, game_id: int | None = None) -> Self:
        """The game with this ID, finished or not, or else the latest unfinished one."""
        with store.reading() as database:
            if game_id is None:
                saved = archive.latest(database, unfinished=True)
            else:
                saved = archive.find(database, game_id)
            if saved is None:
                raise NoSuchGame(_("There is no unfinished game to resume."))
            return cls(store, saved, archive.last_chapter(database, saved))

    def rematch(self) -> tuple[Self, list[Step]]:
        self.retry_saving()
        seeded = self.saved.marks & Mark.SEED
        return self._start(self.store, self.setup, self.saved.chance.for_next_game(), seeded)

    @property
    def setup(self) -> Setup:
        return self.saved.setup

    @property
    def is_over(self) -> bool:
        return self.state.turn is None

    @property
    def awaits_throw(self) -> bool:
        """Whether a player must throw real dice and say what they show."""
        return self.setup.is_players_throw(self.state)

    @property
    def awaits_bot(self) -> bool:
        turn = self.state.turn
        return isinstance(turn, int) and self.setup.seats[turn].bot is not None

    def bot_move(self) -> object:
        """What the bot on turn will play. It changes nothing, and may wait for the solver."""
        bots, turn = self.setup.kind.bots, self.state.turn
        level = self.setup.seats[turn].bot if isinstance(turn, int) else None
        assert bots is not None and level is not None
        return bots.move(level, self.state)

    def play(self, move: object) -> list[Step]:
        """Make a move, given as an object or as its token."""
        if self.state.turn is CHANCE:
            raise CHANCE_IS_NEXT.error()
        return self._advance([str(move)])

    def throw(self, faces: Sequence[int]) -> list[Step]:
        """Enter real dice."""
        dice = self.setup.kind.real_dice
        if dice is None or not self.awaits_throw:
            raise MOVE_IS_NEXT.error()
        return self._advance(dice.read_throw(self.state, faces))

    def undo(self) -> None:
        """Take back a player's last throw or move, and whatever the bots have done since."""
        dice = self.setup.kind.real_dice
        if dice is None or not self.setup.real_dice:
            raise IllegalMove(_("Undo is for games with real dice only."))
        steps = list(replay(self.setup, self._chapters))
        entries = [place for place, step in enumerate(steps) if self._begins_entry(step)]
        if not entries:
            raise IllegalMove(_("There is nothing to undo."))
        kept, dropped = steps[: entries[-1]], steps[entries[-1] :]
        # The bots get the same dice again, so that undoing cannot reroll them.
        bots_dice = sum(
            step.move is None and self.setup.seats[dice.thrower(step.before)].bot is not None
            for step in dropped
        )
        chance = replace(self.saved.chance, drawn=self.saved.chance.drawn - bots_dice)
        chapter = Chapter(log=",".join(step.token for step in kept))
        self._commit(replace(self.saved, chance=chance), dropped[0].before, [chapter])

    def reseat(self, place: int, seat: Seat) -> None:
        seats = (*self.setup.seats[:place], seat, *self.setup.seats[place + 1 :])
        self._change(replace(self.setup, seats=seats))

    def set_habits(self, habits: Habits) -> None:
        self._change(replace(self.setup, habits=habits))

    def note_hint(self) -> None:
        if Mark.HINTS in self.saved.marks:
            return
        self.saved = replace(self.saved, marks=self.saved.marks | Mark.HINTS)
        if self.saved.id is not None:
            with suppress(StoreError):  # the next move saves the mark, or says why it cannot
                archive.add_mark(self.store, self.saved.id, Mark.HINTS)

    def retry_saving(self) -> None:
        """For when play stops, and no next move will do it."""
        if self.save_problem:
            self._commit(self.saved, self.state, self._chapters)

    def catch_up(self) -> None:
        """Take up the game as the store has it."""
        with self.store.reading() as database:
            saved = archive.find_by_uid(database, self.saved.uid)
            if saved is None:
                raise NoSuchGame(_("This game has been deleted in another window."))
            self._take_up(saved, archive.last_chapter(database, saved))

    def whole_log(self) -> list[Chapter]:
        """Every chapter, those that could not be saved included."""
        first_held = self._chapters[0].number
        if first_held == 0:
            return list(self._chapters)
        with self.store.reading() as database:
            return archive.chapters_of(database, self.saved)[:first_held] + self._chapters

    @classmethod
    def _start(
        cls, store: Store, setup: Setup, chance: Chance, marks: Mark
    ) -> tuple[Self, list[Step]]:
        setup.check()
        if chance.script:
            marks |= Mark.DEAL
        if setup.real_dice:
            marks |= Mark.REAL_DICE
        now = time.time()
        totals = setup.kind.totals(Chapter().first_state(setup))
        saved = Saved(os.urandom(16).hex(), setup, marks, chance, totals, False, now, now, 0)
        match = cls(store, saved, Chapter())
        return match, match._advance([])

    def _take_up(self, saved: Saved, chapter: Chapter) -> None:
        self.state = chapter.last_state(saved.setup)
        self.saved = saved
        self._stored_revision = saved.revision
        self._chapters = [chapter]  # the current one, after any that are not saved yet

    def _begins_entry(self, step: Step) -> bool:
        turn = step.before.turn
        if isinstance(turn, int):
            return self.setup.seats[turn].bot is None
        return self.setup.is_players_throw(step.before)

    def _advance(self, tokens: Sequence[str]) -> list[Step]:
        state, chance, steps = self.state, self.saved.chance, []
        pending = list(tokens)
        while pending or (state.turn is CHANCE and not self.setup.is_players_throw(state)):
            if pending:
                token = pending.pop(0)
            else:
                token, chance = self._draw(chance, state)
            steps.append(take_step(state, token))
            state = steps[-1].after
        chapters = list(self._chapters)
        for step in steps:
            write_step(chapters, step, self.setup)
        self._commit(replace(self.saved, chance=chance), state, chapters)
        return steps

    def _draw(self, chance: Chance, state: AnyGame) -> tuple[str, Chance]:
        try:
            return chance.draw(state.odds())
        except CannotDeal:
            if self.saved.revision:  # cut the script short, or the game could never go on
                cut = replace(self.saved.chance, script=chance.script[: chance.drawn])
                self._commit(replace(self.saved, chance=cut), self.state, self._chapters)
            raise

    def _change(self, setup: Setup) -> None:
        setup.check()
        self._commit(replace(self.saved, setup=setup), self.state, self._chapters)

    def _commit(self, saved: Saved, state: AnyGame, chapters: list[Chapter]) -> None:
        saved = replace(
            saved,
            marks=saved.marks | Mark.HINTS if saved.setup.habits.coach else saved.marks,
            totals=saved.setup.kind.totals(state),
            finished=state.turn is None,
            updated=time.time(),
            revision=saved.revision + 1,
        )
        try:
            wait = _SECONDS_TO_WAIT_AGAIN if self.save_problem else _SECONDS_TO_WAIT
            with self.store.writing(wait) as database:
                game_id = archive.write(database, saved, chapters, self._stored_revision)
        except StaleMove:
            self.catch_up()
            raise
        except StoreError as error:
            self.save_problem = _("This game is not being saved. {cause}", cause=error)
        else:
            saved, chapters = replace(saved, id=game_id), chapters[-1:]
            self._stored_revision, self.save_problem = saved.revision, None
        self.saved, self.state, self._chapters = saved, state, chapters
