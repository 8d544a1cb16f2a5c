"""What "Play again" aims for after a game with a target."""

import pytest

from noripan import yacht
from noripan.match.match import Match
from noripan.match.setup import Habits, Setup

RULES = yacht.load_rules("classic")


def well_played(store, target, *, hinted=False):
    """Again and again, until a game reaches the target."""
    while True:
        match, _ = Match.start(store, Setup(RULES, habits=Habits(target=target)))
        if hinted:
            match.note_hint()
        while not match.is_over:
            match.play(yacht.bot_move("perfect", match.state.position))
        if match.state.cards[0].total >= target:
            return match


@pytest.fixture
def best(store):
    """A poor one: every roll is scored at once, in the box where it gets least."""
    match, _ = Match.start(store, Setup(RULES))
    while not match.is_over:
        card, dice = match.state.position.card, match.state.dice
        match.play(yacht.Score(min(card.open_boxes, key=lambda box: card.points(box, dice))))
    return match.state.cards[0].total


def test_a_beaten_best_gives_way_to_the_new_one(store, best):
    match = well_played(store, best + 1)
    assert match.rematch()[0].setup.habits.target == match.state.cards[0].total + 1


def test_a_game_that_sets_no_high_score_leaves_the_target(store, best):
    assert well_played(store, best + 1, hinted=True).rematch()[0].setup.habits.target == best + 1


def test_any_other_target_stays(store, best):
    assert well_played(store, best).rematch()[0].setup.habits.target == best
