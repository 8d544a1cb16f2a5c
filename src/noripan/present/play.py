"""The scene and the news of any game."""

from collections.abc import Sequence

from noripan import blackjack, yacht
from noripan.core.steps import Step
from noripan.match.kinds.blackjack import BLACKJACK
from noripan.match.kinds.judge import AnyPosition
from noripan.match.match import Match
from noripan.present.blackjack import board as blackjack_board
from noripan.present.scenes import Frame, Scene
from noripan.present.yacht import board as yacht_board


def scene_of(match: Match) -> Scene:
    if match.setup.kind is BLACKJACK:
        return blackjack_board.scene(match.state.view())
    return yacht_board.scene(match.state.view(), match.setup.seats)


def frames_of(match: Match, steps: Sequence[Step]) -> list[Frame]:
    if match.setup.kind is BLACKJACK:
        return list(blackjack_board.frames(steps))
    return list(yacht_board.frames(steps, match.setup.seats))


def position_scene(position: AnyPosition) -> Scene:
    """A position by itself, as a review or a drill shows it."""
    if isinstance(position, blackjack.View):
        return blackjack_board.scene(position)
    assert isinstance(position, yacht.Position)
    return yacht_board.position_scene(position)
