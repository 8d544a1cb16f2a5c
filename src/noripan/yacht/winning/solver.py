"""What the chances under one rule set are worked out from."""

from collections.abc import Callable, Hashable, Sequence

import numpy as np

from noripan.core.numeric.kernels import thread_count
from noripan.yacht.exact.mean import solved, variances
from noripan.yacht.exact.recent import Recent
from noripan.yacht.exact.states import Array
from noripan.yacht.rules import Rules
from noripan.yacht.winning.estimates import Forecast
from noripan.yacht.winning.tables import stages
from noripan.yacht.winning.tables.cache import TableCache
from noripan.yacht.winning.tables.filling import Filling, whole_table
from noripan.yacht.winning.tables.reach import Layer, within_reach
from noripan.yacht.winning.tables.table import Stage, Table
from noripan.yacht.winning.turn.choices import open_turn
from noripan.yacht.winning.turn.ends import Ends, Turn

_TABLE_TURNS = 7
"""The last turns, which are estimated from true rows. Each one more would take thrice as long."""

_MOST_LATE_CELLS = 130_000_000
"""Rules with more cells in those turns get fewer, to keep a hint quick and a simulation small."""

_SMALL_CELLS = 4_000_000
"""A rule set's whole table is made at once if its states times its top score are no more."""

_NO_TABLE = Table(*(np.empty(0, kind) for kind in ("i8", "i8", "i4", "i4", "f4")))
_NO_VARIANCES = np.empty(0, np.float32)

kept_tables = TableCache()


class ChanceSolver:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.solution = solved(rules)
        self.arrays = self.solution.arrays
        self.means = self.solution.values.reshape(-1)
        self.ends = Ends.of(self.arrays)
        self.is_small = self.arrays.state_count * self.arrays.most_points <= _SMALL_CELLS
        self._affordable_turns = self._count_affordable_turns()
        self._variances: Recent[Array] = Recent(1)

    @property
    def variances(self) -> Array:
        return self._variances.get((), lambda: variances(self.solution).reshape(-1))

    def table_turns(self, players: int) -> int:
        """How many of the last turns are estimated from true rows."""
        return self._affordable_turns if players == 2 else max(self._affordable_turns - 1, 1)

    def normal_forecast(self) -> Forecast:
        return Forecast(self.means, self.variances, _NO_TABLE, _NO_TABLE)

    def forecast_from(self, table: Table) -> Forecast:
        return Forecast(self.means, _NO_VARIANCES, table, table)

    def with_next(self, states: Sequence[int]) -> Array:
        """The states, and those that a turn from the first can lead to."""
        turn = Turn.for_ends(self.ends)
        listed = turn.listed[: open_turn(self.ends, states[0], turn)]
        return np.append(states, turn.after[listed])

    def reach(self, roots: Sequence[int] | Array) -> list[Layer]:
        return within_reach(self.arrays, self.ends, roots)

    def fill(
        self, planned: Sequence[Stage], threads: int | None = None, *, for_points: bool = False
    ) -> Table:
        means = self.means if for_points else None
        filling = Filling(self.ends, self.arrays.state_count, means, thread_count(threads))
        return whole_table(planned, filling)

    def whole_rows(self, states: Sequence[int] | Array, *, for_points: bool = False) -> Table:
        """A table with whole rows for these states, and all that can follow them."""
        label = self.rules, for_points
        if (table := kept_tables.find(label, states)) is not None:
            return table
        planned = stages.for_every_need(self.reach(states))
        return kept_tables.keep(label, self.fill(planned, for_points=for_points))

    def table_for(
        self, question: Hashable, key: int, plan: Callable[[], Sequence[Stage] | None]
    ) -> Table | None:
        """The table kept for this very question, or else the one planned, if any is."""
        label = self.rules, key, question
        if (table := kept_tables.find(label, [key])) is not None:
            return table
        planned = plan()
        return None if planned is None else kept_tables.keep(label, self.fill(planned))

    def _count_affordable_turns(self) -> int:
        arrays, cells = self.arrays, 0.0
        points_a_turn = arrays.most_points / len(self.rules.boxes)
        for turns in range(1, _TABLE_TURNS + 1):
            cells += len(arrays.states_with(turns)) * turns * points_a_turn
            if cells > _MOST_LATE_CELLS:
                return turns - 1
        return turns


_solvers: Recent[ChanceSolver] = Recent(8)


def chance_solver(rules: Rules) -> ChanceSolver:
    return _solvers.get(rules, lambda: ChanceSolver(rules))
