import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from noripan.blackjack import advise, load_rules, position, solve
from noripan.core.errors import ImpossiblePosition, MalformedInput
from tests.blackjack.exact.figures import HANDS, ROUNDS

CASINO = load_rules("casino")


@pytest.mark.parametrize(("preset", "overrides", "shoe", "expected"), ROUNDS)
def test_the_return_agrees_with_other_solvers(preset, overrides, shoe, expected):
    solution = solve(load_rules(preset, **overrides), shoe)
    assert solution.expected_return == pytest.approx(expected, abs=1e-9)


def values_of(case):
    overrides, shoe, hand, dealer, _ = case
    view = position(load_rules("casino", **overrides), hand, dealer, shoe=shoe)
    return {each.move: each.value for each in advise(view)}


@pytest.mark.parametrize("case", HANDS)
def test_every_move_agrees_with_other_solvers(case):
    assert values_of(case) == pytest.approx(case[-1], abs=1e-9)


def test_threads_change_no_figure():
    assert solve(CASINO, threads=1) == solve(CASINO, threads=7)
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(values_of, HANDS * 5)) == [values_of(case) for case in HANDS] * 5


def test_a_given_shoe_runs_down_even_under_rules_with_an_infinite_deck():
    one_deck = solve(load_rules("house", decks=1))
    assert solve(load_rules("house"), "4,4,4,4,4,4,4,4,4,16") == one_deck
    assert solve(load_rules("house")) != one_deck


def test_the_largest_shoe_is_nearly_infinite():
    infinite = solve(load_rules("casino", decks="infinite")).expected_return
    assert solve(CASINO, [2500] * 9 + [10_000]).expected_return == pytest.approx(infinite, abs=1e-4)


def test_a_shoe_of_tens_always_ties():
    assert solve(CASINO, [0] * 9 + [30]).expected_return == pytest.approx(0, abs=1e-15)


@pytest.mark.parametrize("shoe", [[0] * 10, [1] * 9 + [4], [30] + [0] * 9])
def test_a_shoe_that_one_round_could_exhaust_is_refused(shoe):
    with pytest.raises(ImpossiblePosition, match="too small"):
        solve(CASINO, shoe)


def test_a_bad_number_of_threads_is_refused():
    with pytest.raises(MalformedInput, match="threads"):
        solve(CASINO, threads=0)


def run_python(code, **environment):
    command = [sys.executable, "-c", f"from noripan import blackjack\n{code}"]
    return subprocess.check_output(command, env=os.environ | environment, text=True)


def test_a_cpu_without_wide_vectors_gives_the_same_return(tmp_path):
    code = "print(blackjack.solve(blackjack.load_rules('casino')).expected_return)"
    printed = run_python(code, NUMBA_CPU_NAME="generic", NUMBA_CACHE_DIR=str(tmp_path))
    assert float(printed) == pytest.approx(solve(CASINO).expected_return, abs=1e-14)


def test_a_position_is_checked_without_numpy():
    code = "import sys; blackjack.position(blackjack.load_rules(), '9 7', 5); print(*sys.modules)"
    assert "numpy" not in run_python(code).split()
