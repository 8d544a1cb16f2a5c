from random import Random

import pytest

from noripan import yacht
from noripan.core.errors import MalformedInput
from noripan.match.kinds.judge import Grade
from noripan.match.kinds.yacht import YACHT
from noripan.match.kinds.yacht.goals import MostPoints, Situation, Target, Win
from noripan.match.match import Match
from noripan.match.setup import Habits, Setup, seats_for
from noripan.match.store.lessons import UNREADABLE
from noripan.match.study.review import review_game
from noripan.present.games import PRESENTERS
from tests.playing import played
from tests.random_rules import random_rules

RULES = yacht.load_rules()
POSITION = yacht.position(RULES, "66666", 0)


# Only Chance is open. Keeping 4 5 5 6 makes 25 with a 5, and 26 with a 6.
ALL_BUT_CHANCE = {box: 0 for box in RULES.boxes if box != "chance"}
LAST_TURN = yacht.position(RULES, "44556", 1, ALL_BUT_CHANCE)
BANK, KEEP = yacht.Score(yacht.Box.CHANCE), yacht.Keep((4, 5, 5, 6))
TWENTY_FIVE = Win.against([yacht.Card(RULES, ALL_BUT_CHANCE | {yacht.Box.CHANCE: 25})])


@pytest.mark.parametrize(("goal", "chance"), [(Target(25), 1 / 3), (TWENTY_FIVE, 1 / 4)])
def test_the_one_judge_grades_by_the_goal_and_still_counts_the_cost_in_points(goal, chance):
    judge, situation = YACHT.judge(), Situation(LAST_TURN, goal)
    assert judge.assess(Situation(LAST_TURN), BANK).grade is Grade.BEST
    verdict = judge.assess(situation, BANK)
    assert (verdict.best, verdict.grade, verdict.cost) == (KEEP, Grade.BLUNDER, 0)
    assert verdict.gap == pytest.approx(chance, abs=1e-6)
    assert f"{chance:.2%} off your chance" in PRESENTERS["yacht"].objection(verdict)
    hint = PRESENTERS["yacht"].hint(situation)
    best = hint.lines[0]
    assert (best.move, best.value, best.aside) == (str(KEEP), f"{chance:.2%}", "23.5")
    assert hint.lead[0].endswith(". Keeping 4 5 5 6 gets there one time in three.")
    assert YACHT.read_position(RULES, judge.to_text(situation)) == situation


def test_an_estimate_looks_like_one():
    hint = PRESENTERS["yacht"].hint(Situation(POSITION, Win.against([yacht.Card(RULES)])))
    assert hint.lines[0].value.startswith("~")
    assert "estimate" in hint.notes[0]


def test_a_position_played_for_points_keeps_the_text_that_released_stores_hold():
    text = '{"filled":{},"extra_bonus":0,"dice":[6,6,6,6,6],"rerolls":0}'
    assert YACHT.judge().to_text(Situation(POSITION)) == text
    assert YACHT.read_position(RULES, text) == Situation(POSITION)


def test_one_decision_is_one_lesson_whatever_its_goal():
    judge = YACHT.judge()
    assert judge.lesson(Situation(LAST_TURN, TWENTY_FIVE)) == judge.to_text(Situation(LAST_TURN))


@pytest.mark.parametrize("goal", [Target(-1), Win.against([yacht.Card(RULES)])])
def test_a_stored_goal_that_no_game_could_have_is_refused(goal):
    judge = YACHT.judge()
    with pytest.raises(UNREADABLE):
        YACHT.read_position(RULES, judge.to_text(Situation(LAST_TURN, goal)))


@pytest.mark.parametrize(
    ("target", "lead"),
    [(31, "31 is out of reach, so play"), (5, "You reach 5 whatever you do, so play")],
)
def test_points_decide_where_every_move_gives_the_same_chance(target, lead):
    situation = Situation(LAST_TURN, Target(target))
    verdict = YACHT.judge().assess(situation, yacht.Keep(()))
    assert (verdict.by_chance, verdict.best, verdict.grade) == (False, BANK, Grade.MISTAKE)
    assert verdict.gap == pytest.approx(24 - 17.5, abs=1e-4)
    assert PRESENTERS["yacht"].hint(situation).lead[0].startswith(lead)


def test_a_game_is_judged_by_what_it_is_played_for(store):
    def goal_of(**setup):
        match, _ = Match.start(store, Setup(RULES, **setup))
        resumed = Match.resume(store, match.saved.id)
        return resumed.setup.judge().position_of(resumed.state).goal

    assert goal_of() == MostPoints()
    assert goal_of(habits=Habits(target=250)) == Target(250)
    assert goal_of(seats=seats_for([], ["easy"])) == Win.against([yacht.Card(RULES)])
    with pytest.raises(MalformedInput, match="A target is for one player"):
        goal_of(habits=Habits(target=250), seats=seats_for([], ["easy"]))


@pytest.mark.parametrize("seed", range(4))
def test_a_reviews_chances_agree_with_its_grades_and_end_with_the_result(store, seed):
    random = Random(seed)
    rules = random_rules(YACHT, random) if seed else RULES
    seats = seats_for(["Ann", "Bo", "Cy"][: 2 + seed % 2])
    match = played(store, rules, random, seed=seed, seats=seats)
    totals = match.state.returns()
    for review in review_game(match.saved, match.whole_log()):
        seat, swings = review.seat, review.swings
        assert all(sum(each.after.by_seat) == pytest.approx(1, abs=1e-5) for each in swings)
        share = (totals[seat] == max(totals)) / totals.count(max(totals))
        assert swings[-1].after.by_seat[seat] == pytest.approx(share)
        own = [each for each in swings if each.seat == seat and not each.is_luck]
        for swing, decision in zip(own, review.decisions, strict=True):
            gap = decision.verdict.gap if decision.verdict.by_chance else 0
            assert swing.size_for(seat) == pytest.approx(gap, abs=1e-3)
        largest = max(range(len(swings)), key=lambda place: swings[place].size_for(seat))
        assert largest in review.turning_points()


def test_a_hint_by_chance_gives_each_moves_average_final_score():
    position = yacht.position(RULES, "44556", 1, ALL_BUT_CHANCE | {yacht.Box.SIXES: 18})
    best = PRESENTERS["yacht"].hint(Situation(position, Target(18 + 25))).lines[0]
    assert (best.move, best.aside) == (str(KEEP), f"{18 + 23.5}")
