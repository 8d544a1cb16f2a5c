"""The two moves of Yacht, and their tokens."""

import re
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import force_setattr

from noripan.core.errors import MalformedInput
from noripan.core.typed import quoted
from noripan.locale import _
from noripan.yacht.boxes import Box, Dice


class Keep(Struct, frozen=True):
    """Keep these faces, given in any order, and roll the other dice."""

    dice: Dice = ()

    def __post_init__(self) -> None:
        force_setattr(self, "dice", tuple(sorted(self.dice)))

    def __str__(self) -> str:
        return " ".join(["keep", *map(str, self.dice)])


class Score(Struct, frozen=True):
    box: Box

    def __str__(self) -> str:
        return f"score {self.box}"


Move = Keep | Score

SCORES = {box: Score(box) for box in Box}

_SCORE_TOKENS = {str(score): score for score in SCORES.values()}


def as_move(chosen: object) -> Move:
    """A move or its token, as a program gives it, checked and made the standard one."""
    return _standard(chosen) if isinstance(chosen, (Keep, Score)) else read_token(str(chosen))


@lru_cache(maxsize=1024)
def _standard(move: Move) -> Move:
    return read_token(str(move))


@lru_cache(maxsize=1024)
def read_token(token: str) -> Move:
    if token in _SCORE_TOKENS:
        return _SCORE_TOKENS[token]
    if re.fullmatch(r"keep( [1-6]){0,5}", token):
        return Keep(tuple(map(int, token.split()[1:])))
    raise MalformedInput(
        _("{text} is not a move such as 'keep 2 2' or 'score chance'.", text=quoted(token))
    )
