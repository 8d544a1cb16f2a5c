import time
from random import Random

import pytest

from noripan import blackjack, yacht
from noripan.match.kinds import KINDS, judge_for
from noripan.match.kinds.blackjack import BLACKJACK
from noripan.match.kinds.yacht import YACHT
from noripan.match.match import Match
from noripan.match.setup import Habits, Seat, Setup, seats_for
from noripan.match.store.games import branches
from noripan.match.study.drill import Drill
from noripan.match.study.review import review_saved
from noripan.match.study.stats import stats_of_all as stats
from tests.playing import played, random_move
from tests.random_rules import random_rules

HOUSE, CASINO = yacht.load_rules(), blackjack.load_rules("casino")


def test_stats_are_kept_for_each_player_and_rule_set_but_not_for_bots_or_guests(store):
    seats = (Seat("민수"), Seat("지우", guest=True), Seat(bot="easy"), Seat())
    played(store, HOUSE, Random(1), seats=seats)
    played(store, yacht.load_rules("classic"), Random(1), seats=seats_for(["민수"]))
    assert {(each.player, len(each.rules.boxes)) for each in stats(store)} == {
        ("민수", 13),
        ("민수", 12),
        ("", 13),
    }


def test_marked_and_unfinished_games_stay_out_of_the_high_scores(store):
    fair = played(store, HOUSE, Random(1))
    seeded = played(store, HOUSE, Random(2), seed=1)
    coached = played(store, HOUSE, Random(3), habits=Habits(coach=True))
    hinted = played(store, HOUSE, Random(4), moves=1)
    hinted.note_hint()
    while not hinted.is_over:
        hinted.play(random_move(hinted.state, Random(4)))
    played(store, HOUSE, Random(5), moves=10)
    (progress,) = stats(store)
    assert [high.game for high in progress.high_scores] == [fair.saved.id]
    totals = [each.state.cards[0].total for each in (fair, seeded, coached, hinted)]
    assert (progress.games, progress.rounds, progress.average) == (5, 4, sum(totals) / 4)


def test_a_long_game_judged_in_pieces_costs_what_its_review_says(store):
    random = Random(1)
    match = played(store, CASINO, random, moves=1, seed=1)
    for _ in range(4):
        for _ in range(110):
            match.play(random_move(match.state, random))
        (progress,) = stats(store)
    (review,) = review_saved(store)[1]
    assert progress.decisions == len(review.decisions)
    assert progress.cost_per_decision == pytest.approx(review.cost / len(review.decisions))
    assert len(progress.trend) == 3


def test_a_game_just_begun_makes_no_point_of_the_trend(store):
    for seed in (1, 2):
        played(store, CASINO, Random(seed), moves=100, seed=seed)
    (before,) = stats(store)
    played(store, CASINO, Random(3), moves=5, seed=3)
    (after,) = stats(store)
    assert after.decisions > before.decisions
    assert len(after.trend) == 2 and after.trend[0] == before.trend[0]


def test_short_games_after_a_long_one_still_make_a_trend(store):
    played(store, CASINO, Random(1), moves=160, seed=1)
    for seed in range(2, 14):
        played(store, CASINO, Random(seed), moves=15, seed=seed)
    (progress,) = stats(store)
    assert len(progress.trend) >= 4


def with_one_mistake(store):
    match, _ = Match.start(store, Setup(CASINO), deal="10 6 10 10 K")
    match.play("bet 10")
    match.play("hit")
    return match


def own_mistakes(store, questions=6, answer=blackjack.basic_move):
    """How often a run of practice asks a past mistake."""
    drill, asked = Drill(store, BLACKJACK, seed=1), 0
    for _ in range(questions):
        question = drill.next_question()
        asked += question.is_own_mistake
        choose = answer if question.is_own_mistake else blackjack.basic_move
        drill.answer(question, choose(question.position))
    return asked


def test_a_mistake_comes_back_at_growing_intervals_until_it_is_learnt(store, monkeypatch):
    with_one_mistake(store)
    start, days_asked = time.time() + 1, []
    for day in range(40):
        monkeypatch.setattr(time, "time", lambda day=day: start + day * 24 * 60 * 60)
        days_asked += [day] * own_mistakes(store, questions=2)
    assert days_asked == [0, 1, 4, 11, 32]


def test_a_mistake_made_again_comes_back_in_the_same_run(store):
    with_one_mistake(store)
    assert own_mistakes(store, answer=lambda view: blackjack.Action.HIT) == 2


def test_playing_on_does_not_bring_back_a_mistake_just_put_right(store):
    match = with_one_mistake(store)
    assert own_mistakes(store) == 1
    match.play("again")
    assert own_mistakes(store) == 0


def test_a_slip_that_was_undone_is_no_mistake_to_practise(store):
    match, _ = Match.start(store, Setup(HOUSE, real_dice=True))
    match.throw((6,) * 5)
    match.play("score ones")
    assert Drill(store, YACHT).next_question().is_own_mistake
    match.undo()
    match.play("score yacht")
    assert not Drill(store, YACHT).next_question().is_own_mistake


def test_deleting_a_game_takes_its_stats_and_mistakes_with_it(store):
    match = with_one_mistake(store)
    assert stats(store)
    with store.writing() as database:
        branches.delete(database, match.saved.id)
    assert (stats(store), own_mistakes(store)) == ([], 0)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("kind", KINDS.values(), ids=list(KINDS))
def test_drills_work_on_the_first_day_under_any_rules(store, kind, seed):
    rules = random_rules(kind, Random(seed))
    drill, judge = Drill(store, kind, rules, seed=seed), judge_for(rules)
    for _ in range(4):
        question = drill.next_question()
        position = question.position
        assert not question.is_own_mistake
        assert kind.read_position(rules, judge.to_text(position)) == position
        best = (
            blackjack.basic_move(position) if kind is BLACKJACK else judge.advise(position)[0].move
        )
        drill.answer(question, best)
    assert drill.right == drill.asked == 4
