"""Each game's sitting and board. Shared code finds them here, and never names a game."""

from collections.abc import Sequence

from noripan.core.steps import Step
from noripan.match.kinds import kind_of
from noripan.match.kinds.judge import AnyRules
from noripan.match.match import Match
from noripan.terminal.blackjack.sitting import BlackjackSitting
from noripan.terminal.board import Board
from noripan.terminal.console.screen import Screen
from noripan.terminal.sitting import Sitting
from noripan.terminal.yacht.sitting import YachtSitting

SITTINGS: dict[str, type[Sitting]] = {"blackjack": BlackjackSitting, "yacht": YachtSitting}


def board_for(rules: AnyRules) -> Board:
    return SITTINGS[kind_of(rules).name].board


def sit_down(screen: Screen, match: Match, opening: Sequence[Step] = ()) -> None:
    SITTINGS[match.setup.kind.name](screen, match).run(opening)
