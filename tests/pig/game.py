"""Pig, a toy third game: roll to add to the pot, hold to bank it, and lose it on a 1."""

from functools import cache
from pathlib import Path

from msgspec import Struct, convert
from msgspec.structs import asdict, replace

from noripan.core.errors import MalformedInput
from noripan.core.game import CHANCE, CHANCE_IS_NEXT, GAME_OVER
from noripan.core.rules.options import Numbers, Option
from noripan.core.rules.rulebook import Preset, Rulebook

MOVES = ("roll", "hold")
HOLD_AT = 20
"""A roll adds 20/6 on average and risks a sixth of the pot."""

RULEBOOK = Rulebook(
    options={"turns": Option("Turns", Numbers(1, 20, "Each player has {turns} turns."))},
    presets={"house": Preset("House rules", "Three turns each.")},
    folder=Path(__file__).with_name("presets"),
)


class Rules(Struct, frozen=True):
    turns: int

    @classmethod
    def from_settings(cls, settings):
        return convert(settings, cls)

    def settings(self):
        return asdict(self)


class Game(Struct, frozen=True):
    rules: Rules
    banked: tuple[int, ...] = (0,)
    turns_taken: int = 0
    pot: int = 0
    is_rolling: bool = False

    @property
    def seat(self):
        return self.turns_taken % len(self.banked)

    @property
    def round(self):
        return self.turns_taken // len(self.banked) + 1

    @property
    def turn(self):
        if self.round > self.rules.turns:
            return None
        return CHANCE if self.is_rolling else self.seat

    def view(self, seat=None):
        return self

    def returns(self):
        return self.banked

    def legal_moves(self):
        return [move for move in MOVES if self.refusal(move) is None]

    def refusal(self, move):
        return GAME_OVER if self.turn is None else CHANCE_IS_NEXT if self.is_rolling else None

    def read_token(self, token):
        return read_move(token)

    def apply(self, move):
        if refusal := self.refusal(move):
            raise refusal.error()
        return replace(self, is_rolling=True) if move == "roll" else self._end_turn(self.pot)

    def odds(self):
        return dict.fromkeys("123456", 1)

    @property
    def outcomes_due(self):
        return int(self.is_rolling)

    def apply_chance(self, outcome):
        if outcome == "1":
            return self._end_turn(0)
        return replace(self, pot=self.pot + int(outcome), is_rolling=False)

    def _end_turn(self, points):
        banked = list(self.banked)
        banked[self.seat] += points
        return Game(self.rules, tuple(banked), self.turns_taken + 1)


def read_move(text):
    if text not in MOVES:
        raise MalformedInput("Type roll or hold.")
    return text


@cache
def values(pot):
    """What each move banks on average this turn, with the best play after it."""
    later = (pot + face for face in range(2, 7))
    rolling = sum(max(values(each).values()) if each < HOLD_AT else each for each in later) / 6
    return {"roll": rolling, "hold": pot}
