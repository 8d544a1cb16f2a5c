"""Yacht dice: rules, play, advice, solving and simulation."""

from noripan.core.chance import Chance
from noripan.core.table import Table
from noripan.yacht.boxes import Box
from noripan.yacht.card import Card
from noripan.yacht.game import Game, Position
from noripan.yacht.moves import Keep, Move, Score
from noripan.yacht.notation import read_dice
from noripan.yacht.rules import Rules, load_rules

__all__ = [
    "Box",
    "Card",
    "Game",
    "Keep",
    "Move",
    "Position",
    "Rules",
    "Score",
    "load_rules",
    "play",
]


def play(
    rules: Rules, *, players: int = 1, seed: int | None = None, deal: str = ""
) -> Table[Move, Game]:
    """A new game with its first roll made. The faces in `deal` are thrown first."""
    script = tuple(map(str, read_dice(deal)))
    return Table(Game.start(rules, players), Chance.start(seed, script))
