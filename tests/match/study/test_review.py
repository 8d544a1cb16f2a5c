from random import Random
from statistics import mean, stdev

import pytest
from msgspec.structs import replace

from noripan import blackjack, yacht
from noripan.core.game import CHANCE
from noripan.core.steps import take_step
from noripan.match.kinds import judge_for
from noripan.match.kinds.judge import Detail, Grade
from noripan.match.kinds.yacht import YACHT
from noripan.match.kinds.yacht.goals import Situation
from noripan.match.log import replay
from noripan.match.match import Match
from noripan.match.setup import Setup, seats_for
from noripan.match.study.review import review_game, review_saved
from tests.playing import played


def review_of(match):
    return review_game(match.saved, match.whole_log())


@pytest.mark.parametrize("preset", YACHT.rulebook.presets)
def test_a_yacht_result_is_expected_plus_luck_less_cost(store, preset):
    for seed in range(4):
        match = played(
            store, yacht.load_rules(preset), Random(seed), seed=seed, seats=seats_for("ab")
        )
        for card, review in zip(match.state.cards, review_of(match), strict=True):
            assert review.result == card.total
            assert review.expected + review.luck - review.cost == pytest.approx(
                card.total, abs=1e-3
            )
            assert review.cost > 10


def test_perfect_play_costs_nothing_and_its_luck_averages_zero(store):
    lucks = []
    for seed in range(100):
        match, _ = Match.start(store, Setup(yacht.load_rules()), seed=seed)
        while not match.is_over:
            match.play(yacht.bot_move("perfect", match.state.position))
        (review,) = review_of(match)
        assert review.cost == 0
        lucks.append(review.luck)
    assert abs(mean(lucks)) < 3 * stdev(lucks) / len(lucks) ** 0.5


def test_bots_are_not_reviewed(store):
    played(store, yacht.load_rules(), Random(1), seats=seats_for(["민수"], ["easy"]))
    assert [review.seat for review in review_saved(store)[1]] == [0]


def test_equal_moves_are_all_best():
    full = dict.fromkeys(yacht.load_rules().boxes, 0) | {"chance": 5}
    del full["yacht"]
    position = yacht.position(yacht.load_rules(), "22556", 2, full)
    verdicts = [
        judge_for(position.rules).assess(Situation(position), yacht.Keep((n, n))) for n in (2, 5)
    ]
    assert [(each.grade, each.best) for each in verdicts] == [
        (Grade.BEST, each.played) for each in verdicts
    ]


def blackjack_review(store, deal, moves):
    match, _ = Match.start(store, Setup(blackjack.load_rules("casino")), deal=deal)
    for move in moves.split(","):
        match.play(move)
    return review_of(match)[0]


def test_a_choice_is_judged_on_what_was_known_not_on_how_it_turned_out(store):
    lucky = blackjack_review(store, "10 6 10 10 A 10", "bet 10,hit")
    unlucky = blackjack_review(store, "10 6 10 2 K", "bet 10,hit")
    assert (lucky.result, unlucky.result) == (1, -1)
    assert lucky.cost == unlucky.cost > 1.5
    assert (lucky.decisions[0].verdict.best, lucky.decisions[0].verdict.grade) == (
        "stand",
        Grade.BLUNDER,
    )


def test_blackjack_cost_is_the_gap_to_basic_strategy_in_opening_bets(store):
    review = blackjack_review(store, "6 10 10 7", "bet 500,stand")
    # Hit and stand for 6,10 against 10, and the return of a round, from Eric Farmer's analyzer.
    assert review.cost == pytest.approx(0.5409544390190254 - 0.5346755624525634)
    assert review.expected == pytest.approx(-0.004028702361154149)
    assert review.luck == pytest.approx(-1 - review.expected + review.cost)


def test_neither_basic_strategy_nor_beating_it_costs_anything():
    view = blackjack.position(blackjack.load_rules("casino"), "10 6", "10", seen="5 " * 12)
    assert (blackjack.advise(view)[0].move, blackjack.basic_move(view)) == ("stand", "hit")
    for move in (blackjack.Action.HIT, blackjack.Action.STAND):
        verdict = judge_for(view.rules).assess(view, move)
        assert (verdict.cost, verdict.grade) == (0, Grade.BEST)


def test_a_round_still_in_play_is_left_out(store):
    review = blackjack_review(store, "2 10 3 7 4", "bet 10,hit")
    assert (review.decisions, review.result, review.expected) == ([], 0, 0)


def test_a_stand_ins_moves_are_kept_apart_from_the_persons(store):
    for rules in (yacht.load_rules(), blackjack.load_rules("casino")):
        match = played(store, rules, Random(3), seed=3, moves=60)
        steps = list(replay(match.setup, match.whole_log()))
        half = len(steps) // 2
        handed_over = [*steps[:half], *(replace(step, by_bot=True) for step in steps[half:])]
        (whole,) = judge_for(rules).review(rules, steps, [0])
        (own,) = judge_for(rules).review(rules, handed_over, [0])
        assert 0 < len(own.decisions) < len(whole.decisions)
        assert own.decisions == whole.decisions[: len(own.decisions)]
        assert own.cost < own.cost + own.bot_cost == pytest.approx(whole.cost)
        assert (own.result, own.luck) == pytest.approx((whole.result, whole.luck))


def test_each_blackjack_seat_is_reviewed_on_its_own_hand():
    rules = blackjack.load_rules("casino")
    game, steps, cards = blackjack.Game.start(rules, players=2), [], iter(["10"] * 6 + ["5"])
    moves = iter(["bet 10", "bet 20", "stand", "hit"])
    while game.phase != "settled":
        steps.append(take_step(game, next(cards if game.turn is CHANCE else moves)))
        game = steps[-1].after
    stood, hit = judge_for(rules).review(rules, steps, [0, 1])
    assert (stood.result, stood.cost, hit.result) == (0, 0, -1)
    assert [each.verdict.grade for each in hit.decisions] == [Grade.BLUNDER]


def test_asking_for_costs_only_changes_no_cost(store):
    rules = blackjack.load_rules("single-deck")
    match = played(store, rules, Random(1), seed=1, moves=120)
    steps = list(replay(match.setup, match.whole_log()))
    (full,) = judge_for(rules).review(rules, steps, [0])
    (quick,) = judge_for(rules).review(rules, steps, [0], detail=Detail.COSTS)
    assert [each.verdict.cost for each in quick.decisions] == [
        each.verdict.cost for each in full.decisions
    ]
