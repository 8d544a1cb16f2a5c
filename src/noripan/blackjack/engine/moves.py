"""The moves of blackjack, and their tokens."""

import re
from enum import StrEnum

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
    LEAVE = "leave"


HAND_ACTIONS = (Action.HIT, Action.STAND, Action.DOUBLE, Action.SPLIT, Action.SURRENDER)
INSURANCE_ACTIONS = (Action.INSURE, Action.DECLINE)
CLOSING_ACTIONS = (Action.AGAIN, Action.RESTART, Action.LEAVE)


class Bet(Struct, frozen=True):
    chips: int

    def __str__(self) -> str:
        return f"bet {self.chips}"


Move = Action | Bet

_ACTIONS = {action.value: action for action in Action}


def read_token(token: str) -> Move:
    if token in _ACTIONS:
        return _ACTIONS[token]
    if bet := re.fullmatch(r"bet ([0-9]{1,1000})", token):
        return Bet(int(bet[1]))
    raise MalformedInput(_("{text} is not a move such as 'hit' or 'bet 10'.", text=quoted(token)))
