"""Blackjack: rules, play, advice, solving and simulation."""

from noripan.blackjack.cards import Hand
from noripan.blackjack.game import Game
from noripan.blackjack.moves import Action, Bet, Move
from noripan.blackjack.notation import read_cards
from noripan.blackjack.rules import Rules, load_rules
from noripan.blackjack.view import Phase, View
from noripan.core.chance import Chance
from noripan.core.table import Table

__all__ = ["Action", "Bet", "Game", "Hand", "Move", "Phase", "Rules", "View", "load_rules", "play"]


def play(rules: Rules, *, seed: int | None = None, deal: str = "") -> Table[Move, View]:
    """A new game, dealt at once if it has no bets. The cards in `deal` come first."""
    return Table(Game.start(rules), Chance.start(seed, read_cards(deal)))
