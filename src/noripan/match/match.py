"""A game in progress. Every change is saved before the caller can show it."""

import os
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Self

from msgspec.structs import replace

from noripan.core.chance import CannotDeal, Chance
from noripan.core.errors import IllegalMove
from noripan.core.game import CHANCE, CHANCE_IS_NEXT, GAME_OVER, MOVE_IS_NEXT
from noripan.core.steps import AnyGame, Step, take_step
from noripan.locale import _
from noripan.match.log import Chapter, fingerprint, replay, write_step
from noripan.match.saved import Saved
from noripan.match.setup import Habits, Handover, Mark, Seat, Setup
from noripan.match.store import archive
from noripan.match.store.database import Store
from noripan.match.store.errors import NoSuchGame, StaleMove, StoreError, blaming
from noripan.match.store.saving import StoredCopy


class Match:
    """Methods that change the game return the steps taken, chance's included.

    If the game has moved on elsewhere they raise StaleMove, having caught up with it. If saving
    fails they go on: `save_problem` says why, and the save waits in the store's backlog.
    """

    saved: Saved
    state: AnyGame

    def __init__(self, store: Store, copy: StoredCopy, saved: Saved, chapter: Chapter) -> None:
        self.store = store
        self._copy = copy
        self._unsaved_before: list[StoredCopy] = []  # of the games that this is a rematch of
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
        copy = StoredCopy(store)
        with store.reading() as database:
            if game_id is None:
                saved = archive.latest_unfinished(database, played=False)
            else:
                saved = archive.find(database, game_id)
            if saved is None:
                raise NoSuchGame(_("There is no unfinished game to resume."))
            return cls(store, copy, saved, copy.load(database, saved))

    def rematch(self, seats: Sequence[Seat] = ()) -> tuple[Self, list[Step]]:
        """For these players, or else for those who began this game."""
        self.keep_saved()
        starters = tuple(replace(seat, late=False) for seat in seats) or self.setup.starters
        habits = replace(self.setup.habits, target=self._next_target())
        setup = replace(self.setup, seats=starters, habits=habits, handovers=())
        seeded = self.saved.marks & Mark.SEED
        match, opening = self._start(self.store, setup, self.saved.chance.for_next_game(), seeded)
        match._unsaved_before = [*filter(self.store.backlog.problem, self._copies)]
        return match, opening

    def _next_target(self) -> int | None:
        """A player who set out to beat their best, and did, has a new best to beat."""
        setup, target = self.setup, self.setup.habits.target
        if target is None:
            return None
        from noripan.match.study.stats import high_scores  # plain play starts without it

        with suppress(StoreError):
            match high_scores(self.store, setup.seats[0].name, setup.rules):
                case [new, old, *_rest] if new.game == self.saved.id:
                    return int(new.total.score) + 1 if target == old.total.score + 1 else target
        return target

    @property
    def save_problem(self) -> str | None:
        cause = next(filter(None, map(self.store.backlog.problem, self._copies)), None)
        return cause and _("This game is not being saved. {cause}", cause=cause)

    @property
    def setup(self) -> Setup:
        return self.saved.setup

    @property
    def is_over(self) -> bool:
        return self.state.turn is None

    @property
    def present(self) -> Sequence[int]:
        """The seats whose players have not left the table."""
        seating = self.setup.kind.seating
        return seating.present(self.state) if seating else range(len(self.setup.seats))

    @property
    def awaits_throw(self) -> bool:
        """Whether a player must throw real dice and say what they show."""
        return self.setup.is_players_throw(self.state)

    @property
    def awaits_bot(self) -> bool:
        turn = self.state.turn
        return isinstance(turn, int) and self.setup.seats[turn].bot is not None

    def bot_move(self) -> object:
        """What the bot on turn, or a stand-in, would play. It may wait for the solver."""
        bots, turn = self.setup.kind.bots, self.state.turn
        assert bots is not None and isinstance(turn, int)
        level = self.setup.seats[turn].bot or bots.stand_in
        seating = self.setup.kind.seating
        only_bots_remain = all(self.setup.seats[seat].bot for seat in self.present)
        if seating and only_bots_remain and (leaving := seating.leaving(self.state)):
            return leaving
        return bots.move(level, self.state)

    def play(self, move: object) -> list[Step]:
        """Make a move, given as an object or as its token."""
        if self.state.turn is CHANCE:
            raise CHANCE_IS_NEXT.error()
        seating = self.setup.kind.seating
        if seating and seating.is_joining(self.state.read_token(str(move))):
            raise IllegalMove(_("That move is not open to you here."))
        return self._advance([str(move)])

    def play_as_bot(self, move: object) -> list[Step]:
        """Make a move of `bot_move`. A person's seat is handed over for this one step."""
        setup, turn, step = self.setup, self.state.turn, self._chapters[-1].end
        assert setup.kind.bots is not None and isinstance(turn, int)
        if (seat := setup.seats[turn]).bot is None:
            stand_in = replace(seat, bot=setup.kind.bots.stand_in)
            there_and_back = Handover(step, turn, seat), Handover(step + 1, turn, stand_in)
            setup = replace(setup, handovers=(*setup.handovers, *there_and_back))
        return self._advance([str(move)], setup)

    def join(self, player: Seat) -> list[Step]:
        """Seat a player between rounds. One who has left gets their own seat and chips back."""
        seating, seats = self.setup.kind.seating, self.setup.seats
        if seating is None:
            raise IllegalMove(_("Nobody can join this game once it has begun."))
        own_seats = (
            place
            for place, seat in enumerate(seats)
            if seat.is_same_player(player) and not (seat.bot and place in self.present)
        )
        place = next(own_seats, len(seats))
        joining = seating.joining(place)
        if refusal := self.state.refusal(joining):
            raise refusal.error()
        if place == len(seats):
            seats = (*seats, replace(player, late=True))
        setup = replace(self.setup, seats=seats)
        setup.check()
        return self._advance([str(joining)], setup)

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
        tokens = [step.token for step in steps]
        undone = [
            fingerprint(tokens[:count])
            for count, step in enumerate(dropped, start=len(kept) + 1)
            if not self._draws_next(step.after)
        ]
        saved = replace(self.saved, chance=chance, undone=(*self.saved.undone, *undone))
        self._commit(saved, dropped[0].before, [self._chapters[0].up_to(len(kept))])

    def reseat(self, place: int, seat: Seat) -> None:
        if self.is_over:
            raise GAME_OVER.error()
        setup = self.setup
        seat = replace(seat, late=setup.seats[place].late)
        if seat != setup.seats[place]:
            seats = (*setup.seats[:place], seat, *setup.seats[place + 1 :])
            handover = Handover(self._chapters[-1].end, place, setup.seats[place])
            self._change(replace(setup, seats=seats, handovers=(*setup.handovers, handover)))

    def set_habits(self, habits: Habits) -> None:
        """Once the game is over, they are for a rematch only."""
        if self.is_over:
            self.saved = replace(self.saved, setup=replace(self.setup, habits=habits))
        else:
            self._change(replace(self.setup, habits=habits))

    def note_hint(self) -> None:
        if Mark.HINTS in self.saved.marks or self.is_over:
            return
        self.saved = replace(self.saved, marks=self.saved.marks | Mark.HINTS)
        self.store.backlog.save((self._copy, Mark.HINTS), self._save_hint)

    def keep_saved(self) -> None:
        """Save whatever is outstanding, or the whole game if the store has been deleted."""
        if self._copy.is_gone:
            self.store.backlog.save(self._copy, self._save_late)
        else:
            self.store.backlog.retry()

    def catch_up(self) -> None:
        """Take up the game as the store has it, unless the store is the one behind."""
        self.keep_saved()
        if not self._is_unsaved:
            saved, chapter = self._copy.reload(self.saved.uid)
            if saved.revision != self.saved.revision or saved.marks != self.saved.marks:
                self._take_up(saved, chapter)

    def whole_log(self) -> list[Chapter]:
        """Every chapter, those that could not be saved included."""
        return self._copy.whole_log(self.saved, self._chapters)

    @property
    def _copies(self) -> list[StoredCopy]:
        return [self._copy, *self._unsaved_before]

    @property
    def _is_unsaved(self) -> bool:
        return self.store.backlog.problem(self._copy) is not None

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
        totals = tuple(setup.kind.totals(Chapter().first_state(setup)))
        saved = Saved(os.urandom(16).hex(), setup, marks, chance, totals, False, now, now, 0)
        match = cls(store, StoredCopy(store), saved, Chapter())
        return match, match._advance([])

    def _take_up(self, saved: Saved, chapter: Chapter) -> None:
        with blaming(saved.id):
            self.state = chapter.last_state(saved.setup)
        self.saved = saved
        self._chapters = [chapter]  # the current one, after any that are not saved yet

    def _begins_entry(self, step: Step) -> bool:
        turn = step.before.turn
        if isinstance(turn, int):
            return self.setup.seats[turn].bot is None
        return self.setup.is_players_throw(step.before)

    def _draws_next(self, state: AnyGame) -> bool:
        return state.turn is CHANCE and not self.setup.is_players_throw(state)

    def _advance(self, tokens: Sequence[str], setup: Setup | None = None) -> list[Step]:
        state, chance, steps = self.state, self.saved.chance, []
        pending = list(tokens)
        while pending or self._draws_next(state):
            if pending:
                token = pending.pop(0)
            else:
                token, chance = self._draw(chance, state)
            steps.append(take_step(state, token))
            state = steps[-1].after
        chapters = list(self._chapters)
        for step in steps:
            write_step(chapters, step, self.setup)
        saved = replace(self.saved, chance=chance, setup=setup or self.setup)
        self._commit(saved, state, chapters)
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
            marks=saved.marks | Mark.HINTS if saved.setup.habits.gives_help else saved.marks,
            totals=saved.totals_at(state),
            finished=state.turn is None,
            updated=time.time(),
            revision=saved.revision + 1,
        )
        before = self.saved, self.state, self._chapters
        self.saved, self.state, self._chapters = saved, state, chapters
        backlog = self.store.backlog
        if self._is_unsaved:
            backlog.retry()
            return
        backlog.retry()  # earlier games first, so that IDs follow the order of play
        try:
            self._save(was_shown=False)
        except StaleMove:
            self.saved, self.state, self._chapters = before
            self._take_up(*self._copy.reload(saved.uid))
            raise
        except StoreError:
            backlog.save(self._copy, self._save_late)

    def _save(self, *, was_shown: bool) -> None:
        saved, chapter = self._copy.write(self.saved, self._chapters, was_shown=was_shown)
        if chapter == self._chapters[-1]:
            self.saved, self._chapters = saved, [chapter]
        else:  # another window has made the same moves, and more
            self._take_up(saved, chapter)

    def _save_late(self) -> None:
        with suppress(NoSuchGame):  # the next move says that the game was deleted
            self._save(was_shown=True)

    def _save_hint(self) -> None:
        with self.store.saving() as database:
            archive.add_mark(database, self.saved.uid, Mark.HINTS)
