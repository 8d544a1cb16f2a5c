from typing import ClassVar

from msgspec import Struct

from noripan import yacht
from noripan.core.game import Advice
from noripan.match.kinds.judge import Grade
from noripan.match.kinds.yacht import YACHT
from noripan.match.kinds.yacht.goals import Situation
from noripan.present.games import PRESENTERS

RULES = yacht.load_rules()
POSITION = yacht.position(RULES, "66666", 0)


class FewestPoints(Struct, frozen=True):
    grades_from: ClassVar = (1e-4, 1, 2, 3)

    def advise(self, position):
        return [Advice(each.move, -each.value) for each in reversed(yacht.advise(position))]


def test_the_one_judge_grades_by_the_goal_and_still_counts_the_cost_in_points():
    most, *_others, fewest = yacht.advise(POSITION)
    situation = Situation(POSITION, FewestPoints())
    verdict = YACHT.judge().assess(situation, most.move)
    assert (verdict.best, verdict.grade, verdict.cost) == (fewest.move, Grade.BLUNDER, 0)
    assert verdict.gap == most.value - fewest.value
    assert PRESENTERS["yacht"].hint(situation).lines[0].move == str(fewest.move)


def test_a_position_played_for_points_keeps_the_text_that_released_stores_hold():
    text = '{"filled":{},"extra_bonus":0,"dice":[6,6,6,6,6],"rerolls":0}'
    assert YACHT.judge().to_text(Situation(POSITION)) == text
    assert YACHT.judge().from_text(RULES, text) == Situation(POSITION)
