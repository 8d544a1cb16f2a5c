"""Sitting down to any match."""

from collections.abc import Sequence

from noripan.match.games import BLACKJACK
from noripan.match.log import Step
from noripan.match.match import Match
from noripan.terminal.play_blackjack import BlackjackSitting
from noripan.terminal.play_yacht import YachtSitting
from noripan.terminal.screen import Screen


def play(screen: Screen, match: Match, opening: Sequence[Step] = ()) -> None:
    sitting = BlackjackSitting if match.setup.kind is BLACKJACK else YachtSitting
    sitting(screen, match).run(opening)
