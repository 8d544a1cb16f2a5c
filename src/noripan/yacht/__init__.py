"""Yacht dice: rules, play, advice, solving and simulation."""

from typing import TYPE_CHECKING

from noripan.core.chance import Chance
from noripan.core.lazy import lazy_names
from noripan.core.table import Table
from noripan.core.typed import as_text
from noripan.yacht.bots import BOTS, LEVELS, bot_move
from noripan.yacht.boxes import Box
from noripan.yacht.engine.card import Card
from noripan.yacht.engine.game import Game, Position
from noripan.yacht.engine.moves import Keep, Move, Score
from noripan.yacht.notation import read_dice
from noripan.yacht.positions import position
from noripan.yacht.rules import Rules, RulesOrSource, load_rules

if TYPE_CHECKING:
    from noripan.yacht.coach import (
        Aim,
        Prospect,
        advise,
        aims,
        bonus_chance,
        box_averages,
        points_to_come,
        prepare,
        prospect,
    )
    from noripan.yacht.exact.mean import Solution, solve
    from noripan.yacht.simulation.rarity import rarity
    from noripan.yacht.simulation.results import Duel, Simulation
    from noripan.yacht.simulation.runs import simulate
    from noripan.yacht.winning.advice import ChanceAdvice, Chances, win_chances
    from noripan.yacht.winning.target import TargetSolution, solve_target

__getattr__ = lazy_names(
    __name__,
    dict.fromkeys(["Aim", "advise", "aims", "points_to_come", "prepare"], "coach")
    | dict.fromkeys(["Prospect", "bonus_chance", "box_averages", "prospect"], "coach")
    | dict.fromkeys(["Duel", "Simulation"], "simulation.results")
    | dict.fromkeys(["Solution", "solve"], "exact.mean")
    | dict.fromkeys(["ChanceAdvice", "Chances", "win_chances"], "winning.advice")
    | dict.fromkeys(["TargetSolution", "solve_target"], "winning.target")
    | {"rarity": "simulation.rarity", "simulate": "simulation.runs"},
)

__all__ = [
    "BOTS",
    "LEVELS",
    "Aim",
    "Box",
    "Card",
    "ChanceAdvice",
    "Chances",
    "Duel",
    "Game",
    "Keep",
    "Move",
    "Position",
    "Prospect",
    "Rules",
    "Score",
    "Simulation",
    "Solution",
    "TargetSolution",
    "advise",
    "aims",
    "bonus_chance",
    "bot_move",
    "box_averages",
    "load_rules",
    "play",
    "points_to_come",
    "position",
    "prepare",
    "prospect",
    "rarity",
    "simulate",
    "solve",
    "solve_target",
    "win_chances",
]


def __dir__() -> list[str]:
    """So that a notebook offers the names that load on first use."""
    return __all__


def play(
    rules: RulesOrSource, *, players: int = 1, seed: int | None = None, deal: str = ""
) -> Table[Move, Game]:
    """A new game with its first roll made. The faces in `deal` are thrown first."""
    rules = load_rules(rules)
    script = tuple(map(str, read_dice(as_text(deal))))
    return Table(Game.start(rules, players), Chance.start(seed, script))
