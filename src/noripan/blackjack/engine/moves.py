"""The moves of blackjack, and their tokens."""

import re
from collections.abc import Sequence
from enum import StrEnum
from functools import lru_cache
from typing import overload

from msgspec import Struct

from noripan.core.errors import MalformedInput
from noripan.core.typed import quoted
from noripan.locale import _


class Action(StrEnum):
    HIT = "hit"
    STAND = "stand"
    DOUBLE = "double"
    SPLIT = "split"
    SURRENDER = "surrender"
    INSURE = "insure"
    DECLINE = "decline"
    AGAIN = "again"
    RESTART = "restart"
    """Play on with fresh chips, having lost them all."""
    SIT_OUT = "sit-out"
    """Miss the coming round, and stay at the table."""
    LEAVE = "leave"

    __repr__ = str.__repr__


HAND_ACTIONS = (Action.HIT, Action.STAND, Action.DOUBLE, Action.SPLIT, Action.SURRENDER)
SURRENDER_ACTIONS = (Action.SURRENDER, Action.DECLINE)
INSURANCE_ACTIONS = (Action.INSURE, Action.DECLINE)
BETTING_ACTIONS = (Action.RESTART, Action.SIT_OUT, Action.LEAVE)
CLOSING_ACTIONS = (Action.AGAIN, *BETTING_ACTIONS)


class Bet(Struct, frozen=True):
    chips: int

    def __str__(self) -> str:
        return f"bet {self.chips}"


class Join(Struct, frozen=True):
    """Sit down between rounds, whoever's turn it is: at the next new seat, or at one's old one."""

    seat: int

    def __str__(self) -> str:
        return f"join {self.seat}"


Move = Action | Bet | Join


class BetsAndActions(Sequence[Move]):
    """Every bet in a range and then some actions. A bet is made only when it is looked at."""

    def __init__(self, bets: range, actions: tuple[Action, ...]) -> None:
        self._bets, self._actions = bets, actions

    def __len__(self) -> int:
        return len(self._bets) + len(self._actions)

    @overload
    def __getitem__(self, index: int) -> Move: ...
    @overload
    def __getitem__(self, index: slice) -> list[Move]: ...
    def __getitem__(self, index: int | slice) -> Move | list[Move]:
        if isinstance(index, slice):
            return [self[place] for place in range(len(self))[index]]
        place, bets = range(len(self))[index], len(self._bets)
        return Bet(self._bets[place]) if place < bets else self._actions[place - bets]

    def __contains__(self, move: object) -> bool:
        return move.chips in self._bets if isinstance(move, Bet) else move in self._actions

    def __repr__(self) -> str:
        bets = [f"bet {self._bets[0]} to {self._bets[-1]}"] if self._bets else []
        return f"<{', '.join([*bets, *self._actions])}>"


_ACTIONS = {action.value: action for action in Action}


@lru_cache(maxsize=1024)
def read_token(token: str) -> Move:
    if token in _ACTIONS:
        return _ACTIONS[token]
    if bet := re.fullmatch(r"bet ([0-9]{1,1000})", token):
        return Bet(int(bet[1]))
    if join := re.fullmatch(r"join ([0-9]{1,9})", token):
        return Join(int(join[1]))
    raise MalformedInput(_("{text} is not a move such as 'hit' or 'bet 10'.", text=quoted(token)))
