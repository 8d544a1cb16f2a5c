"""The scene and the news of any game."""

from collections.abc import Sequence

from noripan import blackjack
from noripan.match.games import BLACKJACK
from noripan.match.judging import AnyPosition
from noripan.match.log import Step
from noripan.match.match import Match
from noripan.present import blackjack_table, yacht_table
from noripan.present.scenes import Frame, Scene


def scene_of(match: Match) -> Scene:
    if match.setup.kind is BLACKJACK:
        return blackjack_table.scene(match.state.view())
    return yacht_table.scene(match.state.view(), match.setup.seats)


def frames_of(match: Match, steps: Sequence[Step]) -> list[Frame]:
    if match.setup.kind is BLACKJACK:
        return list(blackjack_table.frames(steps))
    return list(yacht_table.frames(steps, match.setup.seats))


def position_scene(position: AnyPosition) -> Scene:
    """A position by itself, as a review or a drill shows it."""
    if isinstance(position, blackjack.View):
        return blackjack_table.scene(position)
    return yacht_table.position_scene(position)
