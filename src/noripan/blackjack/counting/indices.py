"""A chart whose moves change with the count."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from msgspec.structs import replace

from noripan.blackjack.chart import Cell, Chart, column_of
from noripan.blackjack.chart.grid import TOTAL_OF_PAIR
from noripan.blackjack.counting.systems import System
from noripan.blackjack.engine.moves import HAND_ACTIONS, Action
from noripan.blackjack.engine.view import Phase, View
from noripan.core.display import as_call
from noripan.core.errors import MalformedInput
from noripan.locale import _

HIT, STAND, DOUBLE, SPLIT, SURRENDER = HAND_ACTIONS

INSURANCE = "insurance"
"""The `hand` of the index for insurance."""

ASKING_ORDER = (Action.INSURE, SURRENDER, SPLIT, DOUBLE, STAND)
"""What a player asks of a hand, in order. To say no to each is to hit."""


@dataclass(frozen=True, slots=True)
class Index:
    hand: str
    """A row of the chart, or `INSURANCE`."""
    upcard: str
    index: int
    at_or_above: Action
    below: Action
    gain: float = 0.0
    """What it adds to basic strategy, in units a round, for a player who raises with the edge."""

    @property
    def question(self) -> Action:
        """Which of `ASKING_ORDER` the count decides."""
        return next(move for move in ASKING_ORDER if move in (self.at_or_above, self.below))

    def move(self, count: int) -> Action:
        return self.at_or_above if count >= self.index else self.below


class IndexChart(Chart, frozen=True, kw_only=True, dict=True):
    """The cells are for a player who does not count. A cell may have an index for each question."""

    system: System
    indices: tuple[Index, ...]
    """The most valuable first."""

    @classmethod
    def of(cls, chart: Chart, system: System, indices: Iterable[Index] = ()) -> Self:
        instead = chart.without_double_after_split
        return cls(chart.cells, instead, system=system, indices=tuple(indices))

    @property
    def insurance(self) -> int | None:
        """The count from which to insure, if ever."""
        return next((each.index for each in self.indices if each.hand == INSURANCE), None)

    def __repr__(self) -> str:
        return as_call("IndexChart", system=self.system.name, indices=len(self.indices))

    def best(self, number: int | None) -> Self:
        """With only that many of the most valuable indices, or all. Insurance is one of them."""
        if number is not None and number < 0:
            raise MalformedInput(_("The number of indices cannot be negative."))
        return replace(self, indices=self.indices[:number])

    def insures(self, count: int) -> bool:
        return self.insurance is not None and count >= self.insurance

    def at(self, count: int) -> Chart:
        """The plain chart for one count."""
        if count not in self._charts:
            changed = {place: self._cell(*place, count) for place in self._by_cell}
            self._charts[count] = Chart({**self.cells, **changed}, self.without_double_after_split)
        return self._charts[count]

    def answer(self, view: View) -> Action:
        """The move by the count, whatever is being asked. It serves as a strategy function."""
        return self.answer_at(view, self.system.count(view).value)

    def answer_at(self, view: View, count: int) -> Action:
        if view.phase is Phase.INSURANCE and self.insures(count):
            return Action.INSURE
        return self.at(count).answer(view)

    def indices_for(self, view: View) -> list[Index]:
        """Those that bear on the decision in view, in `ASKING_ORDER`."""
        if view.phase is Phase.INSURANCE:
            return [each for each in self.indices if each.hand == INSURANCE]
        indices = self._by_cell.get((self.row_for(view.hand), column_of(view.upcard)), [])
        return [each for each in indices if each.question in view.actions]

    def follows_total(self, row: str, upcard: str) -> bool:
        """Whether this is a pair such as 5,5, which plays as its total and shares its indices."""
        total = TOTAL_OF_PAIR.get(row)
        return total is not None and self.cells[row, upcard] == self.cells[total, upcard]

    @cached_property
    def _charts(self) -> dict[int, Chart]:
        return {}

    @cached_property
    def _by_cell(self) -> dict[tuple[str, str], list[Index]]:
        """In `ASKING_ORDER`. A pair's own index wins over its total's."""
        found: defaultdict[tuple[str, str], dict[Action, Index]] = defaultdict(dict)
        for each in self.indices:
            if each.hand != INSURANCE:
                found[each.hand, each.upcard][each.question] = each
            for pair, total in TOTAL_OF_PAIR.items():
                if total == each.hand and self.follows_total(pair, each.upcard):
                    found[pair, each.upcard].setdefault(each.question, each)
        return {
            place: [asked[question] for question in ASKING_ORDER if question in asked]
            for place, asked in found.items()
        }

    def _cell(self, row: str, upcard: str, count: int) -> Cell:
        cell = self.cells[row, upcard]
        if not (indices := self._by_cell.get((row, upcard))):
            return cell
        if cell[-1] is SPLIT:  # which the count may turn down
            cell = (*cell, *self._cell(TOTAL_OF_PAIR[row], upcard, count)[-1:])
        return _answered(cell, indices, count)


def _answered(cell: Cell, indices: Sequence[Index], count: int) -> Cell:
    """The cell with each index's move in it. The index of a later question has the last word."""
    *preferred, last_resort = cell
    wanted = set(preferred)
    for index in indices:
        move = index.move(count)
        wanted = wanted - {index.question} | {move}
        if move in (HIT, STAND):
            last_resort = move
    return (*(move for move in (SURRENDER, SPLIT, DOUBLE) if move in wanted), last_resort)
