import re
from itertools import pairwise
from pathlib import Path
from random import Random

import pytest

from noripan import yacht
from noripan.core.errors import MalformedInput
from noripan.match.kinds.yacht import YACHT
from noripan.yacht import Box, Position, Score
from tests.random_rules import random_rules
from tests.yacht.exact.cases import PRESETS, random_card, random_dice

MANUAL = Path(__file__).parents[2] / "docs" / "python.md"


@pytest.mark.parametrize("preset", PRESETS)
def test_the_levels_are_clearly_apart_and_average_what_the_manual_says(preset):
    rules = yacht.load_rules(preset)
    runs = [yacht.simulate(rules, 10_000, seed=2, strategy=level) for level in yacht.LEVELS]
    assert all(weaker.mean + 2.5 < stronger.mean for weaker, stronger in pairwise(runs))
    rows = re.findall(r"^\| (\S+) \| (.+) \|$", MANUAL.read_text("utf-8"), re.MULTILINE)
    table = {label: cells.split(" | ") for label, cells in rows}
    column = table["level"].index(f"`{preset}`")
    for run, level in zip(runs, yacht.LEVELS, strict=True):
        assert run.mean == pytest.approx(float(table[f"`{level}`"][column]), abs=4 * run.stderr)


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("level", ["easy", "normal"])
def test_no_bot_breaks_a_made_yacht_or_large_straight(preset, level):
    rules, random = yacht.load_rules(preset), Random(1)
    for _ in range(100):
        made = [(Box.YACHT, (random.randint(1, 6),) * 5), (Box.LARGE_STRAIGHT, (2, 3, 4, 5, 6))]
        box, dice = random.choice(made)
        card = random_card(rules, random, random.randint(1, len(rules.boxes)), spare=box)
        position = Position(card, dice, random.randint(1, 2))
        if not isinstance(yacht.bot_move(level, position), Score):
            # Late in a game the upper bonus can be worth more.
            assert not isinstance(yacht.advise(position)[0].move, Score)


@pytest.mark.parametrize("seed", range(6))
def test_bots_move_legally_and_perfect_follows_the_coach(seed):
    random = Random(seed)
    rules = random_rules(YACHT, random)
    for _ in range(30):
        card = random_card(rules, random, random.randint(1, len(rules.boxes)))
        position = Position(card, random_dice(random), random.randrange(rules.rolls))
        moves = [yacht.bot_move(level, position) for level in yacht.LEVELS]
        assert set(moves) <= set(position.legal_moves())
        assert moves[-1] == yacht.advise(position)[0].move


def test_easy_spends_chance_on_three_sixes():
    position = yacht.position(yacht.load_rules("clubhouse"), "66621", 0)
    moves = [yacht.bot_move(level, position).box for level in yacht.LEVELS]
    assert moves == [Box.CHANCE, Box.SIXES, Box.SIXES]


def test_an_unknown_level_is_refused():
    with pytest.raises(MalformedInput, match="Did you mean 'perfect'"):
        yacht.bot_move("perfet", yacht.position(yacht.load_rules(), "12345"))
