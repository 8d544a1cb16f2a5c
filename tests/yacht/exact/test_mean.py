import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from threading import Event

import numpy as np
import pytest

import noripan
from noripan import yacht
from noripan.core.errors import MalformedInput
from noripan.core.numeric.vectors import aligned_zeros
from noripan.match.kinds.yacht import YACHT
from noripan.yacht.exact import kernels, mean
from tests.random_rules import random_rules
from tests.yacht.exact.cases import (
    EXTREME,
    FIGURES,
    random_card,
    random_dice,
    rules_of,
)
from tests.yacht.exact.slow_solver import SlowSolver


@pytest.mark.parametrize("figures", FIGURES, ids=lambda figures: figures["preset"])
def test_every_figure_of_an_independent_solver(figures):
    rules = rules_of(figures)
    assert mean.solved(rules).expected_score == pytest.approx(figures["expected_score"], abs=1e-5)
    for case in figures["positions"]:
        advice = yacht.advise(yacht.position(rules, case["dice"], case["rerolls"], case["card"]))
        values = {str(item.move): item.value for item in advice}
        assert values == pytest.approx(case["moves"], abs=1e-5)


@pytest.mark.parametrize("seed", range(14))
def test_late_positions_agree_with_the_slow_solver(seed):
    random = Random(seed)
    rules = random_rules(YACHT, random)
    slow, card = SlowSolver(rules), random_card(rules, random, open_boxes=2)
    assert yacht.points_to_come(card) == pytest.approx(slow.points_to_come(card), abs=2e-4)
    for _ in range(20):
        position = yacht.Position(card, random_dice(random), random.randrange(rules.rolls))
        expected = {move: slow.value(position, move) for move in position.legal_moves()}
        found = {item.move: item.value for item in yacht.advise(position)}
        assert found == pytest.approx(expected, abs=2e-4)


def test_rounding_stays_small_under_extreme_rules(monkeypatch):
    single = mean.solved(EXTREME)
    size = len(kernels.new_rows(1))
    monkeypatch.setattr(mean, "new_rows", lambda _lattices: aligned_zeros(size, np.float64))
    double = yacht.solve(EXTREME)
    assert single.expected_score > 8000
    assert 0 < abs(single.expected_score - double.expected_score) < 1e-4
    assert np.abs(single.values[:, :-1] - double.values[:, :-1]).max() < 1e-3


def test_threads_change_no_value():
    rules = yacht.load_rules("clubhouse")
    assert np.array_equal(
        yacht.solve(rules, threads=1).values, yacht.solve(rules, threads=7).values
    )
    with pytest.raises(MalformedInput, match="threads"):
        yacht.solve(rules, threads=0)


def test_a_rule_set_is_solved_once_and_holds_up_no_other(monkeypatch):
    ready, slow = yacht.load_rules(), yacht.load_rules(boxes={"yacht": 987})
    yacht.prepare(ready)
    started, may_finish, asked = Event(), Event(), []

    def held_up(rules, threads):
        asked.append(rules)
        started.set()
        assert may_finish.wait(30)
        return real_solve(rules, threads)

    real_solve = mean.solve
    monkeypatch.setattr(mean, "solve", held_up)
    with ThreadPoolExecutor(2) as pool:
        first, second = pool.submit(mean.solved, slow), pool.submit(mean.solved, slow)
        assert started.wait(30)
        assert yacht.points_to_come(yacht.Card(ready)) == pytest.approx(206.6704, abs=1e-4)
        may_finish.set()
        assert first.result() is second.result()
    assert asked == [slow]


def test_a_plain_cpu_with_nowhere_to_keep_compiled_code(tmp_path):
    package = shutil.copytree(
        Path(noripan.__file__).parent,
        tmp_path / "noripan",
        ignore=shutil.ignore_patterns("__pycache__"),
    )
    # A file where each cache folder would go stops even root, whom permissions do not.
    blocked = package / "yacht" / "exact" / "__pycache__"
    blocked.touch()
    settings = {"NUMBA_CPU_NAME": "generic", "PYTHONPATH": str(tmp_path)}
    settings |= dict.fromkeys(["HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"], str(blocked))
    code = (
        "from noripan import yacht; print(yacht.__file__);"
        "print(yacht.solve(yacht.load_rules('yahtzee')).expected_score)"
    )
    output = subprocess.check_output(
        [sys.executable, "-c", code], env=os.environ | settings, text=True
    )
    source, score = output.splitlines()
    assert Path(source).is_relative_to(package)
    assert float(score) == pytest.approx(254.58772873, abs=1e-5)
