"""How rare a score is under perfect play."""

from collections.abc import Mapping

from noripan.yacht.exact.recent import Recent
from noripan.yacht.rules import RulesOrSource, load_rules
from noripan.yacht.simulation.runs import simulate

RARITY_GAMES = 100_000

_histograms: Recent[Mapping[int, int]] = Recent(16)


def rarity(rules: RulesOrSource, score: int) -> float:
    """The share of perfect games that score at least as much, among `RARITY_GAMES` of them.

    They are the same games at each call. Zero means that none did.
    """
    rules = load_rules(rules)
    histogram = _histograms.get(rules, lambda: simulate(rules, RARITY_GAMES, seed=0).histogram)
    return sum(games for total, games in histogram.items() if total >= score) / RARITY_GAMES
