"""Blackjack: rules, play, advice, solving and simulation."""

from typing import TYPE_CHECKING

from noripan.blackjack.chart import Chart
from noripan.blackjack.engine.cards import Hand
from noripan.blackjack.engine.game import Game
from noripan.blackjack.engine.moves import Action, Bet, Join, Move
from noripan.blackjack.engine.view import Phase, Player, Presence, Standing, View
from noripan.blackjack.notation import read_cards
from noripan.blackjack.positions import position
from noripan.blackjack.rules import Rules, RulesOrSource, load_rules
from noripan.core.chance import Chance
from noripan.core.lazy import lazy_names
from noripan.core.table import Table
from noripan.core.typed import as_text

if TYPE_CHECKING:
    from noripan.blackjack.chart.files import read_chart, write_chart
    from noripan.blackjack.coach import (
        Chances,
        Outlook,
        advise,
        basic_chart,
        basic_move,
        chances,
        dealer_totals,
        outlook,
    )
    from noripan.blackjack.exact.dealer import DealerTotals
    from noripan.blackjack.exact.solver import Solution, solve
    from noripan.blackjack.simulation.results import CountedSimulation, Simulation
    from noripan.blackjack.simulation.runs import simulate

__all__ = [
    "Action",
    "Bet",
    "Chances",
    "Chart",
    "CountedSimulation",
    "DealerTotals",
    "Game",
    "Hand",
    "Join",
    "Move",
    "Outlook",
    "Phase",
    "Player",
    "Presence",
    "Rules",
    "Simulation",
    "Solution",
    "Standing",
    "View",
    "advise",
    "basic_chart",
    "basic_move",
    "chances",
    "dealer_totals",
    "load_rules",
    "outlook",
    "play",
    "position",
    "read_chart",
    "simulate",
    "solve",
    "write_chart",
]

__getattr__ = lazy_names(
    __name__,
    {
        "read_chart": "chart.files",
        "write_chart": "chart.files",
        "Chances": "coach",
        "Outlook": "coach",
        "advise": "coach",
        "basic_chart": "coach",
        "basic_move": "coach",
        "chances": "coach",
        "outlook": "coach",
        "dealer_totals": "coach",
        "DealerTotals": "exact.dealer",
        "CountedSimulation": "simulation.results",
        "Simulation": "simulation.results",
        "simulate": "simulation.runs",
        "Solution": "exact.solver",
        "solve": "exact.solver",
    },
)


def __dir__() -> list[str]:
    """So that a notebook offers the names that load on first use."""
    return __all__


def play(
    rules: RulesOrSource, *, players: int = 1, seed: int | None = None, deal: str = ""
) -> Table[Move, View]:
    """A new game, dealt at once if it has no bets. The cards in `deal` come first."""
    rules = load_rules(rules)
    return Table(Game.start(rules, players=players), Chance.start(seed, read_cards(as_text(deal))))
