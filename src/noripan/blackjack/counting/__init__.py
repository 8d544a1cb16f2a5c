"""Counting cards: systems, indices, bet ramps and risk. Only `index_chart` loads NumPy."""

from typing import TYPE_CHECKING

from noripan.blackjack.counting.indices import INSURANCE, Index, IndexChart
from noripan.blackjack.counting.ramps import Ramp, load_ramp
from noripan.blackjack.counting.systems import SYSTEMS, Count, System, load_system
from noripan.core.lazy import lazy_names

if TYPE_CHECKING:
    from noripan.blackjack.counting.crossings import index_chart

__all__ = [
    "INSURANCE",
    "SYSTEMS",
    "Count",
    "Index",
    "IndexChart",
    "Ramp",
    "System",
    "index_chart",
    "load_ramp",
    "load_system",
]

__getattr__ = lazy_names(__name__, {"index_chart": "crossings"})
