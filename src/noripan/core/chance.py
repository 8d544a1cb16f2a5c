"""Where cards and dice come from."""

import hashlib
import os
from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from numbers import Integral
from typing import Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from noripan.core.errors import MalformedInput, NoripanError
from noripan.core.typed import described
from noripan.locale import _

FaceT = TypeVar("FaceT")


class CannotDeal(NoripanError):
    """A scripted card that the shoe no longer holds."""


def check_seed(seed: int | None) -> None:
    if not isinstance(seed, Integral | None):
        raise MalformedInput(_("A seed is a whole number, not {seed}.", seed=described(seed)))


class Chance(Struct, frozen=True):
    """Scripted outcomes first, then outcomes that follow from a secret.

    Draw number n is a keyed hash of n, so a saved game goes on with the same luck without
    replaying its past, and the outcomes so far tell nothing of those to come.
    """

    secret: bytes
    script: tuple[str, ...] = ()
    drawn: int = 0
    """Below 0 where an imported game has taken back draws that were made elsewhere."""

    @classmethod
    def start(cls, seed: int | None = None, script: tuple[str, ...] = ()) -> Self:
        check_seed(seed)
        secret = os.urandom(32) if seed is None else hashlib.sha256(b"%d" % seed).digest()
        return cls(secret, script)

    def draw(self, odds: Mapping[str, int]) -> tuple[str, Self]:
        scripted = 0 <= self.drawn < len(self.script)
        outcome = self.script[self.drawn] if scripted else self._pick(odds)
        if outcome not in odds:
            raise CannotDeal(
                _("The deal asks for {card}, but the shoe has none left.", card=outcome)
            )
        return outcome, replace(self, drawn=self.drawn + 1)

    def throws(self, faces: Sequence[FaceT]) -> Iterator[FaceT]:
        """What `draw` would go on to give for a fair die, without a new `Chance` for each."""
        assert not self.script
        keyed, sides = hashlib.blake2s(key=self.secret), len(faces)
        for number in count(self.drawn):
            hasher = keyed.copy()
            hasher.update(b"%d" % number)
            yield faces[int.from_bytes(hasher.digest()) % sides]

    def for_next_game(self) -> Self:
        return type(self)(self._hash(b"next game"), self.script[self.drawn :])

    def _pick(self, odds: Mapping[str, int]) -> str:
        place = int.from_bytes(self._hash(b"%d" % self.drawn)) % sum(odds.values())
        for outcome, weight in odds.items():
            place -= weight
            if place < 0:
                return outcome
        raise AssertionError("the place lies within the total weight")

    def _hash(self, message: bytes) -> bytes:
        return hashlib.blake2s(message, key=self.secret).digest()
