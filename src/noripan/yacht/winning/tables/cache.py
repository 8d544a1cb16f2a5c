"""The tables that the games of a process share."""

from collections import OrderedDict
from collections.abc import Hashable, Sequence
from threading import Lock

from noripan.yacht.exact.states import Array
from noripan.yacht.winning.tables.table import Table

KEPT_BYTES = 64 * 2**20
"""For the tables of every game in the process together."""
_KEPT_TABLES = 256


class TableCache:
    """The tables used last. Nobody waits while one is made."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._tables: OrderedDict[int, tuple[Hashable, Table]] = OrderedDict()

    @property
    def nbytes(self) -> int:
        return sum(table.nbytes for _label, table in self._tables.values())

    def find(self, label: Hashable, keys: Sequence[int] | Array) -> Table | None:
        with self._lock:
            for name, (its_label, table) in reversed(self._tables.items()):
                if its_label == label and table.holds(keys):
                    self._tables.move_to_end(name)
                    return table
        return None

    def keep(self, label: Hashable, table: Table) -> Table:
        with self._lock:
            self._tables[id(table)] = label, table
            # The newest stays whatever its size, since one hint reads it several times.
            while len(self._tables) > (1 if self.nbytes > KEPT_BYTES else _KEPT_TABLES):
                self._tables.popitem(last=False)
        return table
