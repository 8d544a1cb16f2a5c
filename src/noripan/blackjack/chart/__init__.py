"""Strategy charts: the grid, its CSV file, and the ways in which people spell one."""

from noripan.blackjack.chart.grid import (
    HARD_ROWS,
    PAIR_ROWS,
    ROWS,
    SOFT_ROWS,
    UPCARDS,
    Cell,
    Chart,
    code_of,
    column_of,
    row_of,
    total_row_of,
)

__all__ = [
    "HARD_ROWS",
    "PAIR_ROWS",
    "ROWS",
    "SOFT_ROWS",
    "UPCARDS",
    "Cell",
    "Chart",
    "code_of",
    "column_of",
    "row_of",
    "total_row_of",
]
