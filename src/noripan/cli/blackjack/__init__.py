"""Blackjack's parts of the commands."""

from noripan.cli.blackjack.analysis import advise, solve
from noripan.cli.blackjack.drill import COUNTING_DRILL
from noripan.cli.blackjack.playing import play
from noripan.cli.blackjack.simulation import simulate
from noripan.cli.parts import Parts

BLACKJACK_PARTS = Parts(play, advise, solve, simulate, [COUNTING_DRILL])
