"""Solo games that stop at each decision, on the solver's states, and the value of each action."""

from typing import Any, NamedTuple, Self

import numpy as np

from noripan.core.numeric.kernels import kernel, part
from noripan.envs.batch import (
    FINISHED,
    FORFEITED,
    GOING,
    LUCK,
    START,
    WAIT,
    Array,
    Outputs,
    random_below,
)
from noripan.envs.yacht.spaces import (
    FIRST_BOX,
    KEEP_ALL,
    OPEN,
    REROLLS,
    SUBTOTAL,
    TOTAL,
    YACHT_HOLDS_POINTS,
    kept,
)
from noripan.yacht.boxes import DICE, FACES, Box
from noripan.yacht.engine.card import Card
from noripan.yacht.exact import lattice
from noripan.yacht.exact.kernels import HANDFULS, KEEPS, LANES, LATTICE, Scoring, weigh_turns
from noripan.yacht.exact.states import UPPER, RuleArrays
from noripan.yacht.rules import RULEBOOK

IS_OPEN = -1
_MOST_DICE = len(Box) * int(RULEBOOK.options["rolls"].figures.high) * DICE  # type: ignore[union-attr]

GAME = np.dtype(
    [
        *LUCK,
        ("total", "i4"),
        *((name, "i2") for name in ("lower", "upper", "subtotal", "roll", "rerolls", "turns")),
        ("card", "i2", len(Box)),  # each box's points, or `IS_OPEN`
        ("draws", "u1", _MOST_DICE),  # only the scripted ones, from 0
    ],
    align=True,
)

_FACES = len(FACES)
_LARGER, _FIRST_DIE = lattice.LARGER.astype(np.int16), lattice.FIRST_DIE
_DICE_OF = np.array(lattice.ROLLS, np.uint8)
_KEEP_OF = np.array(
    [[lattice.KEEP_NUMBER[kept(bits, dice)] for bits in range(KEEP_ALL)] for dice in lattice.ROLLS],
    np.uint8,
)
"""By roll and action."""


class Tables(NamedTuple):
    """What playing needs of `RuleArrays`, besides its `Scoring`."""

    points: Array
    upper_filled: Array
    bonus: Array
    first_lower: int
    first_upper: int
    rolls: int
    yacht_box: int
    """Its place on the card, or -1."""

    @classmethod
    def of(cls, arrays: RuleArrays) -> Self:
        rules = arrays.rules
        return cls(
            arrays.points.astype(np.int16),
            np.ascontiguousarray(arrays.upper.filled, np.uint8),
            arrays.upper.bonus.astype(np.int32),
            *divmod(arrays.state(Card(rules)), arrays.width),
            rules.rolls,
            rules.boxes.index(Box.YACHT) if Box.YACHT in rules.boxes else -1,
        )


@kernel
def step_games(
    games: Array, actions: Array, scripted: int, scoring: Scoring, tables: Tables, outputs: Outputs
) -> None:
    for place in range(len(games)):
        game, action = games[place], actions[place]
        if action == WAIT:
            continue
        status, reward = GOING, 0
        if action == START:
            _start(game, scripted, tables)
        elif not outputs.masks[place, action]:
            status = FORFEITED
        elif action < FIRST_BOX:
            _throw(game, _KEEP_OF[game.roll, action], game.rerolls)
        else:
            reward = _score(game, action - FIRST_BOX, scoring, tables)
            if game.turns == scoring.steps.shape[1]:
                status = FINISHED
            else:
                _throw(game, 0, tables.rolls)
        outputs.status[place], outputs.rewards[place] = status, reward
        _observe(game, scoring, tables, outputs, place)


@part
def _start(game: Any, scripted: int, tables: Tables) -> None:
    game.scripted, game.lower, game.upper = scripted, tables.first_lower, tables.first_upper
    game.drawn = game.total = game.subtotal = game.turns = 0
    for box in range(len(game.card)):
        game.card[box] = IS_OPEN
    _throw(game, 0, tables.rolls)


@part
def _throw(game: Any, keep: int, rolls_left: int) -> None:
    handful = np.int64(keep)
    while handful < KEEPS:
        is_scripted = game.drawn < game.scripted
        face = game.draws[game.drawn] if is_scripted else random_below(game, _FACES)
        handful = _LARGER[handful, face]
        game.drawn += 1
    game.roll, game.rerolls = handful - KEEPS, rolls_left - 1


@part
def _case(game: Any, scoring: Scoring, tables: Tables) -> tuple[int, int, int]:
    """The first three indexes of `points` and `gains`."""
    own_box_filled = tables.upper_filled[game.upper, _FIRST_DIE[game.roll]]
    return scoring.situation[game.lower], own_box_filled, game.roll


@part
def _after(game: Any, box: int, scoring: Scoring, tables: Tables) -> tuple[int, int, int]:
    """The halves of the card once the roll is in this box, and what that adds to the total."""
    lower, upper, step = np.int64(game.lower), np.int64(game.upper), scoring.steps[game.roll, box]
    if box < UPPER:
        upper = scoring.upper_after[upper, box, step]
    else:
        lower = scoring.lower_after[lower, box - UPPER, step]
    situation, own_box_filled, roll = _case(game, scoring, tables)
    gain = int(scoring.gains[situation, own_box_filled, roll, box])
    return int(lower), int(upper), gain + tables.bonus[upper] - tables.bonus[game.upper]


@part
def _score(game: Any, box: int, scoring: Scoring, tables: Tables) -> int:
    situation, own_box_filled, roll = _case(game, scoring, tables)
    points = tables.points[situation, own_box_filled, roll, box]
    game.lower, game.upper, gain = _after(game, box, scoring, tables)
    game.card[box] = points
    game.subtotal += points * (box < UPPER)
    game.total += gain
    game.turns += 1
    game.rerolls = 0
    return gain


@part
def _observe(game: Any, scoring: Scoring, tables: Tables, outputs: Outputs, place: int) -> None:
    row, mask = outputs.observations[place], outputs.masks[place]
    is_over, boxes = outputs.status[place] != GOING, scoring.steps.shape[1]
    for die in range(DICE):
        row[die] = _DICE_OF[game.roll, die]
    row[REROLLS], row[SUBTOTAL], row[TOTAL] = game.rerolls, game.subtotal, game.total
    row[YACHT_HOLDS_POINTS] = tables.yacht_box >= 0 and game.card[tables.yacht_box] > 0
    may_keep = is_over | (game.rerolls > 0)
    for action in range(KEEP_ALL):
        mask[action] = may_keep
    mask[KEEP_ALL] = is_over
    situation, own_box_filled, roll = _case(game, scoring, tables)
    for box in range(boxes):
        is_open = game.card[box] == IS_OPEN
        is_legal = is_open & (scoring.gains[situation, own_box_filled, roll, box] > -np.inf)
        row[OPEN + box] = is_open
        row[OPEN + boxes + box] = is_legal * tables.points[situation, own_box_filled, roll, box]
        mask[FIRST_BOX + box] = is_legal | is_over


@kernel
def weigh_actions(
    games: Array,
    scoring: Scoring,
    tables: Tables,
    outputs: Outputs,
    solved: Array,
    rows: Array,
    values: Array,
) -> None:
    """Fill in the `values` of the games under way. `rows` has a lattice for each roll."""
    state, turn = np.empty(1, np.intp), np.empty(1)
    for place in range(len(games)):
        game = games[place]
        if outputs.status[place] != GOING:
            continue
        values[place] = -np.inf
        for box in range(scoring.steps.shape[1]):
            if outputs.masks[place, FIRST_BOX + box]:
                lower, upper, gain = _after(game, box, scoring, tables)
                values[place, FIRST_BOX + box] = gain + solved[lower, upper] - tables.bonus[upper]
        if game.rerolls:
            state[0] = game.lower * solved.shape[1] + game.upper
            weigh_turns(scoring, solved, state, int(game.rerolls), rows, turn, None)
            start = (LATTICE + (game.rerolls - 1) * HANDFULS) * LANES
            floor = turn[0] - rows[start] - tables.bonus[game.upper]
            for action in range(KEEP_ALL):
                values[place, action] = floor + rows[start + _KEEP_OF[game.roll, action] * LANES]
