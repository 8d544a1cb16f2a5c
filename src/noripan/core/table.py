"""A game to play move by move from Python, with chance taken care of."""

from collections.abc import Sequence
from typing import Generic, TypeVar

from noripan.core.chance import Chance
from noripan.core.game import CHANCE, Game, MoveT

ViewT = TypeVar("ViewT")


class Table(Generic[MoveT, ViewT]):
    """Deals and rolls by itself, so it always waits for a move or is over. Nothing is saved."""

    def __init__(self, game: Game[MoveT, ViewT], chance: Chance) -> None:
        self._game, self._chance = _run_chance(game, chance)

    @property
    def view(self) -> ViewT:
        """From the seat on turn."""
        return self._game.view()

    def view_of(self, seat: int) -> ViewT:
        return self._game.view(seat)

    @property
    def turn(self) -> int | None:
        """The seat that moves next, counted from 0. None once the game is over."""
        turn = self._game.turn
        assert turn is not CHANCE
        return turn

    def returns(self) -> Sequence[float]:
        """Each seat's score so far."""
        return self._game.returns()

    @property
    def is_over(self) -> bool:
        return self._game.turn is None

    def legal_moves(self) -> Sequence[MoveT]:
        return self._game.legal_moves()

    def play(self, move: MoveT | str) -> None:
        """Make a move, given as an object or as its token, such as "hit" or "keep 2 2"."""
        after = self._game.apply(self._game.read_token(str(move)))
        self._game, self._chance = _run_chance(after, self._chance)


def _run_chance(game: Game[MoveT, ViewT], chance: Chance) -> tuple[Game[MoveT, ViewT], Chance]:
    while game.turn is CHANCE:
        outcome, chance = chance.draw(game.odds())
        game = game.apply_chance(outcome)
    return game, chance
