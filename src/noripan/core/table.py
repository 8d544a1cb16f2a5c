"""A game to play move by move from Python, with chance taken care of."""

from collections.abc import Iterator, Sequence
from typing import Generic, TypeVar, cast

from noripan.core.chance import Chance
from noripan.core.display import Row, Tabular
from noripan.core.errors import MalformedInput
from noripan.core.game import CHANCE, Game, MoveT
from noripan.core.typed import described
from noripan.locale import _

ViewT = TypeVar("ViewT")


class Table(Tabular, Generic[MoveT, ViewT]):
    """Deals and rolls by itself, so it always waits for a move or is over. Nothing is saved."""

    def __init__(self, game: Game[MoveT, ViewT], chance: Chance) -> None:
        self._game, self._chance = _run_chance(game, chance)

    def __repr__(self) -> str:
        return f"Table({self.view!r})"

    def __iter__(self) -> Iterator[Row]:
        return iter(cast(Tabular, self.view))

    def __str__(self) -> str:
        return str(self.view)

    def _repr_html_(self) -> str:
        return cast(Tabular, self.view)._repr_html_()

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


def expected(given: object, kind: type[ViewT]) -> ViewT:
    """What a program gave, or a table's view, if that is of the kind that is needed."""
    found = given.view if isinstance(given, Table) else given
    if not isinstance(found, kind):
        name = f"{kind.__module__.split('.')[1]}.{kind.__name__}"
        raise MalformedInput(
            _("This needs a {kind}, not {given}.", kind=name, given=described(given))
        )
    return found


def _run_chance(game: Game[MoveT, ViewT], chance: Chance) -> tuple[Game[MoveT, ViewT], Chance]:
    while game.turn is CHANCE:
        outcome, chance = chance.draw(game.odds())
        game = game.apply_chance(outcome)
    return game, chance
