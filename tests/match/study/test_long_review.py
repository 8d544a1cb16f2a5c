"""A game of many stretches is reviewed just as if it were taken whole."""

import gc
import tracemalloc
from random import Random

import pytest
from msgspec.structs import replace

from noripan import blackjack
from noripan.blackjack import Phase
from noripan.match.match import Match
from noripan.match.setup import Counting, Habits, Seat, Setup
from noripan.match.study import review as reviewing
from noripan.present import figures
from noripan.present.study import review as scenes
from tests.playing import random_move


def game_of(store, share_at_random, **setup):
    random = Random(1)
    match, _ = Match.start(store, Setup(blackjack.load_rules("casino", decks=1), **setup), seed=1)
    while match.state.rounds < 60:
        if match.state.phase is Phase.PLAYING and random.random() >= share_at_random:
            match.play(blackjack.basic_move(match.state.view()))
        elif match.state.phase is Phase.INSURANCE:
            match.play("decline")
        else:
            match.play(random_move(match.state, random))
    return match


@pytest.mark.parametrize(
    ("share_at_random", "setup"),
    [
        (0, {}),
        (0.3, {}),
        (0.3, {"seats": (Seat("Ann"), Seat("Bo"))}),
        (0.3, {"habits": Habits(counting=Counting("hi-lo"))}),
    ],
)
def test_stretches_change_nothing(store, monkeypatch, share_at_random, setup):
    match = game_of(store, share_at_random, **setup)
    game, log = match.saved, match.whole_log()
    monkeypatch.setattr(reviewing, "CHAPTERS_IN_A_STRETCH", len(log))
    monkeypatch.setattr(scenes, "MOST_LISTED", 20)
    wholes = reviewing.review_game(game, log)
    monkeypatch.setattr(reviewing, "CHAPTERS_IN_A_STRETCH", 7)
    reported = []
    skims = reviewing.review_game(game, log, lambda *done: reported.append(done), skim=True)
    assert reported[-1] == (len(reported), len(reported))

    for whole, skimmed, thorough in zip(
        wholes, skims, reviewing.review_game(game, log), strict=True
    ):
        assert (skimmed.skimmed_from is not None) == bool(share_at_random)
        assert list(skimmed.decisions) == whole.decisions
        assert skimmed.decisions[-3:] == whole.decisions[-3:]
        assert all(each.verdict.position is None for each in skimmed.outline)
        for flaws in (False, True):
            scene = scenes.review_scene(game, skimmed, listing_flaws=flaws)
            assert scene == scenes.review_scene(game, whole, listing_flaws=flaws)
        assert list(figures.decisions(thorough)) == list(figures.decisions(whole))
        assert figures.review(game, thorough) == pytest.approx(figures.review(game, whole))


def test_a_long_review_keeps_a_few_bytes_for_each_round(store, monkeypatch):
    match = game_of(store, 0.3)
    monkeypatch.setattr(reviewing, "CHAPTERS_IN_A_STRETCH", 30)
    reviewing.review_saved(store)  # which fills the coach's caches
    tracemalloc.start()
    try:
        kept = [reviewing.review_saved(store) for _copy in range(5)]
        gc.collect()
        with_them = tracemalloc.get_traced_memory()[0]
        kept.clear()
        gc.collect()
        each = (with_them - tracemalloc.get_traced_memory()[0]) / 5
    finally:
        tracemalloc.stop()
    assert each < 250 * match.state.rounds


def test_a_long_plot_keeps_the_worst_decision_of_each_stretch(store):
    match = game_of(store, 0.3)
    (review,) = reviewing.review_game(match.saved, match.whole_log())
    scene = scenes.review_scene(match.saved, replace(review, decisions=review.decisions * 100))
    assert scene.decision_count == 100 * len(review.decisions)
    assert len(scene.points) <= 400 and len(scene.decisions) == 200
    worst = max(each.verdict.grade for each in review.decisions)
    assert worst.name.lower() in {point.grade for point in scene.points}
