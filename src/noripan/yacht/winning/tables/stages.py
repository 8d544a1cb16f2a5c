"""Which rows a question needs, and which needs in each."""

import numpy as np

from noripan.yacht.exact.states import Array
from noripan.yacht.winning.tables.reach import Layer
from noripan.yacht.winning.tables.table import Stage


def for_every_need(layers: list[Layer]) -> list[Stage]:
    return [Stage(layer.states, np.ones_like(layer.to_come), layer.to_come) for layer in layers]


def for_one_need(layers: list[Layer], need: int) -> list[Stage]:
    """`need` is that of the layers' one root."""
    return [
        Stage(layer.states, *_in_doubt(need - layer.most, need - layer.fewest, 1, layer.to_come))
        for layer in layers
    ]


def for_two_players(
    ours: list[Layer], theirs: list[Layer], behind: int, state_count: int
) -> list[Stage]:
    """We are on turn, and `behind` by so many points. The need is what would tie the scores."""
    turns = []
    we_have, they_have = len(ours) - 1, len(theirs) - 1
    for turn in range(we_have + they_have + 1):
        stage = _pairs(ours[we_have], theirs[they_have], behind, state_count)
        if turn % 2 == 0:
            turns.append(stage._replace(stride=state_count))
            we_have -= 1
        else:
            turns.append(stage._replace(sign=-1))
            they_have -= 1
    return turns[::-1]


def _pairs(ours: Layer, theirs: Layer, behind: int, state_count: int) -> Stage:
    # By our state and theirs.
    keys = np.add.outer(ours.states * state_count, theirs.states)
    least_behind = behind + np.add.outer(-ours.most, theirs.fewest)
    most_behind = behind + np.add.outer(-ours.fewest, theirs.most)
    lowest, highest = _in_doubt(least_behind, most_behind, -theirs.to_come, ours.to_come[:, None])
    return Stage(keys.ravel(), lowest.ravel(), highest.ravel())


def _in_doubt(
    lowest: Array, highest: Array, first: Array | int, last: Array
) -> tuple[Array, Array]:
    """Cut ranges of needs to those from `first` to `last`. One that lies outside is left empty,
    on its own side of them."""
    return np.clip(lowest, first, last + 1), np.clip(highest, first - 1, last)
