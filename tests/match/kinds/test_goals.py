import pytest

from noripan import yacht
from noripan.match.kinds.judge import Grade
from noripan.match.kinds.yacht import YACHT
from noripan.match.kinds.yacht.goals import Situation, Target, Win
from noripan.present.games import PRESENTERS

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
    assert judge.from_text(RULES, judge.to_text(situation)) == situation


def test_an_estimate_looks_like_one():
    hint = PRESENTERS["yacht"].hint(Situation(POSITION, Win.against([yacht.Card(RULES)])))
    assert hint.lines[0].value.startswith("~")
    assert "estimate" in hint.notes[0]


def test_a_position_played_for_points_keeps_the_text_that_released_stores_hold():
    text = '{"filled":{},"extra_bonus":0,"dice":[6,6,6,6,6],"rerolls":0}'
    assert YACHT.judge().to_text(Situation(POSITION)) == text
    assert YACHT.judge().from_text(RULES, text) == Situation(POSITION)
