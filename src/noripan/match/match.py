"""A game in progress. Every change is saved before the caller can show it."""

import os
import time
from collections.abc import Sequence
from typing import Self

from msgspec.structs import replace

from noripan.core.chance import CannotDeal, Chance
from noripan.core.errors import IllegalMove
from noripan.core.game import CHANCE, CHANCE_IS_NEXT, GAME_OVER, MOVE_IS_NEXT
from noripan.core.steps import AnyGame, Step, take_step
from noripan.locale import _
from noripan.match.autosave import Autosaved
from noripan.match.log import Chapter, write_step
from noripan.match.saved import Saved
from noripan.match.setup import Habits, Handover, Mark, Seat, Setup
from noripan.match.store.database import Store
from noripan.match.store.errors import NoSuchGame
from noripan.match.store.games import archive
from noripan.match.store.games.saving import StoredCopy
from noripan.match.undo import before_the_last_entry


class Match(Autosaved):
    """Methods that change the game return the steps taken, chance's included."""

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
        habits = self.setup.habits
        if habits.target is not None:
            from noripan.match.study.stats import next_target  # plain play starts without it

            habits = replace(habits, target=next_target(self.store, self.saved))
        setup = replace(self.setup, seats=starters, habits=habits, handovers=())
        seeded = self.saved.marks & Mark.SEED
        match, opening = self._start(self.store, setup, self.saved.chance.for_next_game(), seeded)
        match._unsaved_before = [*filter(self.store.backlog.problem, self._copies)]
        return match, opening

    @property
    def setup(self) -> Setup:
        return self.saved.setup

    @property
    def is_over(self) -> bool:
        return self.state.turn is None

    @property
    def present(self) -> Sequence[int]:
        return self.setup.present(self.state)

    @property
    def awaits_throw(self) -> bool:
        """Whether a player must throw real dice and say what they show."""
        return self.setup.is_players_throw(self.state)

    @property
    def awaits_bot(self) -> bool:
        turn = self.state.turn
        return isinstance(turn, int) and self.setup.seats[turn].bot is not None

    def bot_move(self) -> object:
        return self.setup.bot_move(self.state)

    def play(self, move: object) -> list[Step]:
        """Make a move, given as an object or as its token."""
        if self.state.turn is CHANCE:
            raise CHANCE_IS_NEXT.error()
        rounds = self.setup.kind.rounds
        if rounds and rounds.is_joining(self.state.read_token(str(move))):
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
        rounds, seats = self.setup.kind.rounds, self.setup.seats
        if rounds is None:
            raise IllegalMove(_("Nobody can join this game once it has begun."))
        own_seats = (
            place
            for place, seat in enumerate(seats)
            if seat.is_same_player(player) and not (seat.bot and place in self.present)
        )
        place = next(own_seats, len(seats))
        joining = rounds.joining(place)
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
        saved, state, chapter = before_the_last_entry(self.saved, self._chapters[0])
        self._commit(saved, state, [chapter])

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
        if not (Mark.HINTS in self.saved.marks or self.is_over):
            self._add_mark(Mark.HINTS)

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

    def _advance(self, tokens: Sequence[str], setup: Setup | None = None) -> list[Step]:
        state, chance, steps = self.state, self.saved.chance, []
        pending = list(tokens)
        while pending or self.setup.draws_next(state):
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
