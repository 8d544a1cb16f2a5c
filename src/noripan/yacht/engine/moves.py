"""The two moves of Yacht, and their tokens."""

import re

from msgspec import Struct

from noripan.core.errors import MalformedInput
from noripan.core.typed import quoted
from noripan.locale import _
from noripan.yacht.boxes import Box, Dice


class Keep(Struct, frozen=True):
    """Keep these faces, in ascending order, and roll the other dice."""

    dice: Dice = ()

    def __str__(self) -> str:
        return " ".join(["keep", *map(str, self.dice)])


class Score(Struct, frozen=True):
    box: Box

    def __str__(self) -> str:
        return f"score {self.box}"


Move = Keep | Score

_SCORES = {str(Score(box)): Score(box) for box in Box}


def read_token(token: str) -> Move:
    if token in _SCORES:
        return _SCORES[token]
    if re.fullmatch(r"keep( [1-6]){0,5}", token):
        return Keep(tuple(sorted(map(int, token.split()[1:]))))
    raise MalformedInput(
        _("{text} is not a move such as 'keep 2 2' or 'score chance'.", text=quoted(token))
    )
