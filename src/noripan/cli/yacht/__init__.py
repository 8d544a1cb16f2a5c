"""Yacht's parts of the commands."""

from noripan.cli.parts import Parts
from noripan.cli.yacht.analysis import advise, solve
from noripan.cli.yacht.playing import play
from noripan.cli.yacht.simulation import simulate

YACHT_PARTS = Parts(play, advise, solve, simulate)
