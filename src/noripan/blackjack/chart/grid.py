"""A strategy chart: what to do with each total or pair against each upcard."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import force_setattr, replace

from noripan.blackjack import hand_rules
from noripan.blackjack.engine.cards import ACE, RANKS, TWENTY_ONE, VALUES, Hand
from noripan.blackjack.engine.moves import Action
from noripan.blackjack.engine.view import Phase, View
from noripan.blackjack.notation import KEYS, read_cards
from noripan.blackjack.rules import LONGEST_CHARLIE, Rules
from noripan.core.display import Row, Tabular, as_call
from noripan.core.errors import MalformedInput
from noripan.core.typed import normalise, quoted
from noripan.locale import _

UPCARDS = (*map(str, range(2, 11)), ACE)
"""The columns. J, Q and K are in the column of the 10."""

# Hard 4 and soft 12 are two twos and two aces that may not be split.
HARD_ROWS = tuple(f"H{total}" for total in range(4, TWENTY_ONE))
SOFT_ROWS = tuple(f"S{total}" for total in range(12, TWENTY_ONE))
PAIR_ROWS = tuple(f"P{card}" for card in UPCARDS)
ROWS = HARD_ROWS + SOFT_ROWS + PAIR_ROWS

LONG_ROWS = {
    f"{row}/{cards}": (row, cards)
    for row in HARD_ROWS + SOFT_ROWS
    for cards in range(3, LONGEST_CHARLIE)
}
"""Rows that a chart may add: `H12/4` takes the place of `H12` for a hand of 4 cards or more."""

Cell = Sequence[Action]
"""Moves in order of preference. The first that is allowed is made."""

LAST_RESORTS = (Action.HIT, Action.STAND, Action.SPLIT)


def column_of(card: str) -> str:
    return card if card == ACE else str(VALUES[card])


def read_column(upcard: object) -> str:
    """From one card as a person or a program gives it."""
    if len(cards := read_cards(str(upcard))) != 1:
        raise MalformedInput(_("The dealer shows exactly one card, not {count}.", count=len(cards)))
    return column_of(cards[0])


def total_row_of(hand: Hand) -> str:
    return f"{'S' if hand.is_soft else 'H'}{hand.total}"


TOTAL_OF_PAIR = {
    row: total_row_of(Hand((card, card))) for row, card in zip(PAIR_ROWS, UPCARDS, strict=True)
}


def row_of(hand: Hand) -> str:
    return f"P{column_of(hand.cards[0])}" if hand.is_pair else total_row_of(hand)


def code_of(cell: Cell) -> str:
    """As printed charts have it: `Dh` is double if allowed, or else hit."""
    return "".join(KEYS[action] for action in cell).capitalize()


class Chart(Tabular, Struct, frozen=True):
    """A cell for each of `UPCARDS` in each of `ROWS`, and in any of `LONG_ROWS`.

    A cell may be given as a ranking of every move: it is cut after its first hit, stand or split.
    A pair whose cell says to split, when it may not, is played by the row of its total.
    """

    cells: Mapping[tuple[str, str], Cell]
    without_double_after_split: Mapping[tuple[str, str], Cell] = {}
    """What takes the place of a split that pays only if its hands may double. See `under`."""

    def __post_init__(self) -> None:
        given = {row for row, _upcard in self.cells}
        cells = {
            (row, upcard): _cut(self.cells.get((row, upcard), ()), row, upcard)
            for row in (*ROWS, *filter(given.__contains__, LONG_ROWS))
            for upcard in UPCARDS
        }
        force_setattr(self, "cells", cells)

    @property
    def rows(self) -> list[str]:
        return [row for row, upcard in self.cells if upcard == ACE]

    def __repr__(self) -> str:
        return as_call(type(self).__name__, rows=len(self.rows))

    def __iter__(self) -> Iterator[Row]:
        for row in self.rows:
            yield {"hand": row} | {upcard: self.code(row, upcard) for upcard in UPCARDS}

    def code(self, row: str, upcard: str | int) -> str:
        if (row, upcard) not in self.cells:
            row, upcard = self._read_row(row), read_column(upcard)
        upcard = str(upcard)
        otherwise = self.without_double_after_split.get((row, upcard), ())
        return code_of((*self.cells[row, upcard], *otherwise))

    def _read_row(self, given: object) -> str:
        row = normalise(str(given)).upper()
        if row[:1] == "P" and row[1:] in (*RANKS, "T"):
            row = f"P{read_column(row[1:])}"
        if row not in self.rows:
            raise MalformedInput(
                _(
                    "The chart has no row {row}. Its rows are H4 to H20, S12 to S20, P2 to P10 "
                    "and PA.",
                    row=quoted(given),
                )
            )
        return row

    def under(self, rules: Rules) -> "Chart":
        """The chart with each cell such as `Ph` settled, one way or the other."""
        instead = {} if rules.double_after_split else self.without_double_after_split
        return replace(self, cells={**self.cells, **instead}, without_double_after_split={})

    def move(self, hand: Hand, upcard: str, allowed: Collection[Action]) -> Action:
        """The move for an open hand. `upcard` is any rank."""
        column = column_of(upcard)
        choices = self.cells[self.row_for(hand), column]
        if hand.is_pair:
            choices = (*choices, *self.cells[total_row_of(hand), column])
        for action in choices:
            if action in allowed:
                return action
        return Action.STAND  # as a split ace that may take no card does, whatever its cell says

    def row_for(self, hand: Hand) -> str:
        row = row_of(hand)
        for cards in range(len(hand.cards), 2, -1):
            if (long_row := f"{row}/{cards}", ACE) in self.cells:
                return long_row
        return row

    def answer(self, view: View) -> Action:
        """The move for a hand in play, or for any offer. A chart never insures."""
        hand, rules = view.hand, view.rules
        if view.phase is Phase.INSURANCE:
            return Action.DECLINE
        if view.phase is Phase.SURRENDER:
            move = self.move(hand, view.upcard, hand_rules.allowed_actions(hand, 1, rules, None))
            return move if move is Action.SURRENDER else Action.DECLINE
        if hand_rules.is_closed(hand, rules):  # a position with 21, which is on no row
            return Action.STAND
        return self.move(hand, view.upcard, view.actions)


def _cut(ranking: Iterable[Action], row: str, upcard: str) -> Cell:
    cell = []
    for action in dict.fromkeys(map(Action, ranking)):
        if action is Action.SPLIT and row not in PAIR_ROWS:
            raise MalformedInput(
                _(
                    "The cell for {row} against {upcard} says to split, but {row} is not a pair.",
                    row=row,
                    upcard=upcard,
                )
            )
        cell.append(action)
        if action in LAST_RESORTS:
            return tuple(cell)
    raise MalformedInput(
        _(
            "The cell for {row} against {upcard} must end in hit, stand or split.",
            row=row,
            upcard=upcard,
        )
    )
