import subprocess
import sys

import pytest

from noripan import blackjack
from noripan.blackjack.counting import SYSTEMS, load_system
from noripan.core.errors import MalformedInput
from tests.blackjack.counting.figures import CASINO


def test_only_ko_is_unbalanced():
    assert {name: s.deck_sum for name, s in SYSTEMS.items() if not s.is_balanced} == {"ko": 4}


def test_the_hole_card_counts_once_it_is_shown():
    table = blackjack.play(blackjack.load_rules("casino", bets=False), deal="10 6 9 5 6")
    before = SYSTEMS["hi-lo"].count(table.view)
    assert (before.running, before.unseen, before.seen["5"]) == (0, 309, 0)
    table.play("stand")
    after = SYSTEMS["hi-lo"].count(table.view)
    assert (after.running, after.unseen, after.seen["5"], after.seen["6"]) == (2, 307, 1, 2)


@pytest.mark.parametrize(
    ("running", "unseen", "count"), [(5, 104, 2), (6, 104, 3), (-1, 300, -1), (-4, 104, -2)]
)
def test_the_true_count_is_rounded_down(running, unseen, count):
    assert SYSTEMS["hi-lo"].convert(running, unseen) == count


def test_an_unbalanced_count_is_the_running_count_from_its_start():
    table = blackjack.play(blackjack.load_rules("casino", bets=False), deal="7 6 9 5")
    assert SYSTEMS["ko"].count(table.view).value == -20 + 2


@pytest.mark.parametrize(
    "source",
    [
        "Hi-Lo",
        "hilo",
        "-1,1,1,1,1,1,0,0,0,-1",
        "\N{MINUS SIGN}1 +1 +1 +1 +1 +1 0 0 0 \N{MINUS SIGN}1",
        [-1, 1, 1, 1, 1, 1, 0, 0, 0, -1],
    ],
)
def test_a_system_is_a_name_or_tags(source):
    assert load_system(source).name == "hi-lo"


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("hi-low", "Did you mean 'hi-lo'"),
        ("1,1,-1", "This one has 3"),
        ("-1,0.5,1,1,1.5,1,0.5,0,-0.5,-1", "'0.5' is not a whole number"),
        ([0] * 10, "all the same"),
        ([13] + [0] * 9, "from -12 to 12"),
    ],
)
def test_a_wrong_system_is_refused(source, cause):
    with pytest.raises(MalformedInput, match=cause):
        load_system(source)


def test_an_infinite_deck_cannot_be_counted():
    with pytest.raises(MalformedInput, match="infinite deck cannot be counted"):
        SYSTEMS["hi-lo"].start(blackjack.load_rules("house"))
    assert SYSTEMS["hi-lo"].start(CASINO) == 0


def test_counting_at_the_table_needs_no_numpy():
    code = "import sys, noripan.blackjack.counting; sys.exit('numpy' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
