"""Sitting down to any match."""

from collections.abc import Sequence

from noripan.core.steps import Step
from noripan.match.kinds.blackjack import BLACKJACK
from noripan.match.match import Match
from noripan.terminal.blackjack.play import BlackjackSitting
from noripan.terminal.screen import Screen
from noripan.terminal.yacht.play import YachtSitting


def play(screen: Screen, match: Match, opening: Sequence[Step] = ()) -> None:
    sitting = BlackjackSitting if match.setup.kind is BLACKJACK else YachtSitting
    sitting(screen, match).run(opening)
