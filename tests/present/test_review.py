from decimal import Decimal
from random import Random

import pytest

from noripan import blackjack, yacht
from noripan.blackjack import Action
from noripan.match.kinds import judge_for
from noripan.match.match import Match
from noripan.match.setup import Setup, seats_for
from noripan.match.study.review import review_saved
from noripan.present import figures
from noripan.present.study import review
from tests.playing import played

SMALL_CARDS = "2 3 4 5 " * 8


def verdict_on(move, preset, hand, upcard, seen):
    view = blackjack.position(blackjack.load_rules(preset), hand, upcard, seen=seen)
    return judge_for(view.rules).assess(view, move)


def scene_of_latest(store):
    game, (found,) = review_saved(store)
    return review.review_scene(game, found)


def scene_after(store, deal, moves, **rules):
    match, _ = Match.start(store, Setup(blackjack.load_rules("casino", **rules)), deal=deal)
    for move in moves.split(","):
        match.play(move)
    return scene_of_latest(store)


def test_basic_strategy_is_free_but_a_clearly_better_move_is_named():
    verdict = verdict_on(Action.HIT, "casino-h17", "10 5", "9", SMALL_CARDS)
    values = {each.move: each.value for each in blackjack.advise(verdict.position)}
    lead = values["surrender"] - values["hit"]
    assert lead > 0.04
    assert figures.verdict(verdict) == {
        "played": "hit",
        "best": "surrender",
        "best_is_better_by": lead,
        "judged_by": "result",
        "cost": 0,
        "grade": "best",
    }
    assert review.feedback(verdict) == (
        f"No mistake, though here “Surrender” is better by {lead:.1%} of your bet."
    )


def test_a_mistake_costs_its_gap_to_basic_strategy_and_names_the_true_best():
    verdict = verdict_on(Action.STAND, "casino-h17", "10 5", "9", SMALL_CARDS)
    assert verdict.best == "surrender"
    assert verdict.gap > verdict.cost + 0.04


def test_a_move_that_beats_basic_strategy_by_a_hair_is_not_named():
    verdict = verdict_on(Action.HIT, "casino", "10 6", "10", "5 5 5")
    first, second, *_others = blackjack.advise(verdict.position)
    assert (first.move, second.move) == ("stand", "hit")
    assert (verdict.best, verdict.gap, review.feedback(verdict)) == ("hit", 0, "Right!")


def test_the_review_says_how_much_declined_insurance_was_worth(store):
    # Sixteen tens are among the 44 unseen cards when the ace comes up.
    scene = scene_after(
        store, "5 9 6 8 9 9 A 9 8", "bet 10,double,again,bet 10,decline,stand", decks=1
    )
    (lesson,) = (each for each in scene.lessons if each.row.played_move == "decline")
    assert (lesson.row.best_move, lesson.row.grade, lesson.row.cost) == ("insure", "best", "0.000")
    assert (lesson.row.grade_title, scene.lessons_title[:11]) == ("no mistake", "No mistakes")
    assert lesson.row.better.endswith(f"is better by {1.5 * 16 / 44 - 0.5:.3f}")


def test_the_blackjack_plot_takes_in_every_round(store):
    won, lost, lost_at_once = "10 9 10 9", "10 10 8 10", "10 K 8 A"
    moves = "bet 10,stand,again,bet 10,stand,again,bet 10"
    scene = scene_after(store, f"{won} {lost} {lost_at_once}", moves)
    assert [*(point.outlook for point in scene.points), scene.plot_end] == [1, 0, -1]


@pytest.mark.parametrize("rules", [yacht.load_rules(), blackjack.load_rules("casino")])
def test_the_tiles_add_up_as_shown(store, rules):
    for seed in range(12):
        played(store, rules, Random(seed), moves=60, seed=seed)
        *parts, result = (Decimal(tile.value) for tile in scene_of_latest(store).tiles)
        assert sum(parts) == result


def test_a_reviewed_position_has_the_players_in_their_seats_and_by_name(store):
    seats = seats_for(["Ann", "Bo"], ["easy"])
    played(store, yacht.load_rules("classic", rolls=1), Random(1), moves=6, seed=1, seats=seats)
    game, found = review_saved(store)
    for each in found:
        scene = review.lesson_on(game, each, 1).scene
        assert [player.name for player in scene.players] == ["Ann", "Bo", "Easy bot"]
        assert scene.seat == each.seat
    assert len(found) == 2
