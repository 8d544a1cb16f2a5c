"""The counting trainer: what a player who counts should bet and play, and when they are asked."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Self

from msgspec import Struct
from msgspec.structs import asdict, replace

from noripan.blackjack import Action, Bet, Game, Hand, Phase, Rules, View, counting
from noripan.blackjack.counting import Index, IndexChart, Ramp, System, load_system
from noripan.blackjack.counting.systems import DECK_SIZE
from noripan.blackjack.engine.shoe import full_shoe
from noripan.blackjack.engine.view import newcomer
from noripan.core.errors import MalformedInput
from noripan.core.typed import normalise, quoted
from noripan.locale import _
from noripan.match.setup import Seat, Setup

NEAR = 2
"""Within this of an index, a player has to know the index to choose the move."""

# Uneven, so that the player cannot tell when to pay attention.
_ROUNDS_IN_A_CYCLE = 30
_ASKED_AFTER = (3, 8, 12, 18, 21, 27)


class Trainer(Struct, frozen=True):
    system: System
    top: int | None = None
    """How many of the indices the player is learning. None is all."""
    own_ramp: Ramp | None = None
    grades_bets: bool = False

    @classmethod
    def of(cls, setup: Setup) -> Self | None:
        chosen, rules = setup.habits.counting, setup.rules
        if chosen is None:
            return None
        assert isinstance(rules, Rules)
        ramp = Ramp(chosen.ramp, chosen.ramp_from) if chosen.ramp else None
        grades_bets = rules.bets and setup.habits.bet is None
        return cls(load_system(chosen.system), chosen.top, ramp, grades_bets)

    def chart(self, rules: Rules) -> IndexChart:
        return _chart(rules, self.system, self.top)

    def ramp(self, rules: Rules) -> Ramp:
        return self.own_ramp or counting.usual_ramp(rules, self.system)

    def counted(self, view: View, count: int | None = None) -> "CountedView":
        count = self.system.count(view).value if count is None else count
        return CountedView(**asdict(view), trainer=self, count=count)


class CountedView(View, frozen=True, kw_only=True):
    """A decision, or a bet, of a player who counts."""

    trainer: Trainer
    count: int

    @property
    def indices(self) -> list[Index]:
        return self.trainer.chart(self.rules).indices_for(self)

    @property
    def by_the_count(self) -> Action:
        return self.trainer.chart(self.rules).answer_at(self, self.count)

    @property
    def right_moves(self) -> set[Action]:
        """An index that the player is not yet asked to know is no mistake either."""
        return {self.by_the_count, self.with_all_indices.by_the_count}

    @property
    def with_all_indices(self) -> Self:
        return replace(self, trainer=Trainer(self.trainer.system))

    @property
    def turns_on_the_count(self) -> bool:
        basic = _chart(self.rules, self.trainer.system, 0)
        is_near = any(abs(self.count - each.index) <= NEAR for each in self.indices)
        return is_near or self.by_the_count is not basic.answer_at(self, self.count)

    @property
    def unit(self) -> int:
        """In chips: the bet that the table first offers."""
        return newcomer(self.rules).bet

    def bet_at(self, count: int) -> Bet:
        """The ramp's, or the nearest that the limits and the chips allow."""
        bets = self.standing.bets(self.rules)
        chips = self.trainer.ramp(self.rules).bet(count) * self.unit
        return Bet(min(max(chips, bets[0]), bets[-1]))


class Conversion(Struct, frozen=True):
    """A running count to turn into a true count, with this many cards unseen."""

    rules: Rules
    system: System
    running: int
    unseen: int


@lru_cache(maxsize=64)
def _chart(rules: Rules, system: System, top: int | None) -> IndexChart:
    return counting.index_chart(rules, system).best(top)


def before_the_bet(game: Game) -> View:
    """The table as the seat on turn will bet at it, since a bet may be given at "Play again?"."""
    view = game.view()
    return replace(
        view,
        phase=Phase.BETTING,
        hands=(Hand(),),
        active=0,
        dealer=Hand(),
        unseen=full_shoe(view.rules) if game.shuffles_next else view.unseen,
        standing=view.standing_at_bet,
        actions=(),
        players=(),
        insured=False,
        net=None,
    )


def asked_for_the_count(game: Game, seats: Sequence[Seat]) -> int | None:
    """The seat to ask after this round, if any. People who share a screen take turns."""
    people = [seat for seat in game.present if seats[seat].bot is None]
    cycles, place = divmod(game.rounds, _ROUNDS_IN_A_CYCLE)
    if game.phase is not Phase.SETTLED or place not in _ASKED_AFTER or not people:
        return None
    return people[(cycles * len(_ASKED_AFTER) + _ASKED_AFTER.index(place)) % len(people)]


def cards_told_apart(decks: int) -> int:
    """A player reads the discard tray to half a deck, or to a quarter in a small shoe."""
    return DECK_SIZE // (2 if decks > 2 else 4)


def read_count(line: str) -> int:
    text = re.sub(r"^[−–]\s*|^-\s+", "-", re.sub(r"^\+\s*", "", normalise(line)))
    if not re.fullmatch(r"-?[0-9]{1,6}", text):
        raise MalformedInput(
            _("{text} is not a count. Type a whole number, such as 3 or -2.", text=quoted(line))
        )
    return int(text)
