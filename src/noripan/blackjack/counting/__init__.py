"""Counting cards: systems, indices, bet ramps and risk. NumPy loads only to compute indices."""

from typing import TYPE_CHECKING

from noripan.blackjack.counting.indices import INSURANCE, Index, IndexChart
from noripan.blackjack.counting.ramps import Ramp, load_ramp
from noripan.blackjack.counting.systems import SYSTEMS, Count, System, load_system
from noripan.core.lazy import lazy_names

if TYPE_CHECKING:
    from noripan.blackjack.counting.crossings import index_chart, usual_ramp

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
    "usual_ramp",
]

__getattr__ = lazy_names(__name__, {"index_chart": "crossings", "usual_ramp": "crossings"})
