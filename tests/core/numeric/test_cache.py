"""Whatever has happened to the source or the cache, a kernel gives what its source says."""

import importlib
import os
import subprocess
import sys

import numba
import pytest

from noripan.core.numeric import cache

SOURCES = {
    "kernel": """
from noripan.core.numeric.kernels import kernel
from toy import constants
from toy.constants import TABLE, Face
from toy.parts import doubled, one

@kernel
def total(pair):
    return doubled(pair.first) + one() + TABLE[0] + constants.BONUS + Face.ACE.value
""",
    "parts": """
from numba import extending, types

@extending.register_jitable
def doubled(number):
    return 2 * number

@extending.intrinsic
def one(typing):
    return types.int64(), lambda context, *_: context.get_constant(types.int64, 1)
""",
    "constants": """
from enum import IntEnum
from typing import NamedTuple
import numpy as np

TABLE = np.array([100])
BONUS = 1000

class Face(IntEnum):
    ACE = 10000

class Pair(NamedTuple):
    first: int
    second: int

PAIR = Pair(first=10, second=20)
""",
}
TOTAL = 11121


class Toy:
    """A package with one kernel, imported afresh for each run as a new process would."""

    def __init__(self, folder):
        self.folder = folder
        folder.mkdir()
        for name, source in SOURCES.items():
            (folder / f"{name}.py").write_text(source)

    def edit(self, name, old, new):
        path = self.folder / f"{name}.py"
        assert old in path.read_text()
        path.write_text(path.read_text().replace(old, new))

    def forget(self):
        cache._source.cache_clear()
        for name in ["toy", *(f"toy.{name}" for name in SOURCES)]:
            sys.modules.pop(name, None)

    def load(self):
        self.forget()
        return importlib.import_module("toy.kernel")

    def run(self, module=None):
        module = module or self.load()
        return module.total(module.constants.PAIR), bool(module.total.stats.cache_misses)

    @property
    def file(self):
        (only,) = (self.folder / "__pycache__").iterdir()
        return only


@pytest.fixture
def toy(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setattr(numba.config, "CACHE_DIR", "")
    monkeypatch.delenv("NUMBA_CACHE_DIR", raising=False)
    toy = Toy(tmp_path / "toy")
    assert toy.run() == (TOTAL, True)
    yield toy
    toy.forget()


def test_an_edit_that_does_not_reach_the_kernel_compiles_nothing(toy):
    toy.edit("constants", "BONUS = 1000", "OTHER = 5\nBONUS = 10 * 100")
    assert toy.run() == (TOTAL, False)


@pytest.mark.parametrize(
    ("module", "old", "new", "gain"),
    [
        ("parts", "2 * number", "3 * number", 10),
        ("parts", "int64, 1)", "int64, 2)", 1),
        ("constants", "[100]", "[200]", 100),
        ("constants", "BONUS = 1000", "BONUS = 2000", 1000),
        ("constants", "ACE = 10000", "ACE = 20000", 10000),
        ("constants", "first: int\n    second: int", "second: int\n    first: int", 0),
        ("constants", "Pair", "Couple", 0),
    ],
)
def test_an_edit_in_another_module_takes_effect(toy, module, old, new, gain):
    toy.edit(module, old, new)
    assert toy.run() == (TOTAL + gain, True)


def test_an_update_under_a_running_program_leaves_no_old_code_behind(toy):
    toy.file.unlink()
    running = toy.load()
    toy.edit("parts", "2 * number", "3 * number")
    assert toy.run(running) == (TOTAL, True)
    assert toy.run() == (TOTAL + 10, True)


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: data[:500] + bytes([data[500] ^ 1]) + data[501:],
    ],
)
def test_a_damaged_file_is_replaced(toy, damage):
    toy.file.write_bytes(damage(toy.file.read_bytes()))
    assert [toy.run(), toy.run()] == [(TOTAL, True), (TOTAL, False)]


def test_a_file_that_can_be_neither_read_nor_written_stops_nothing(toy):
    path = toy.file
    path.unlink()
    path.mkdir()
    assert toy.run() == (TOTAL, True)
    assert toy.file == path  # and no draft is left


def test_the_real_kernels_are_compiled_once():
    code = """
from numba.core import event
from noripan import blackjack, yacht
with event.install_recorder("numba:compile") as compiled:
    yacht.solve(yacht.load_rules("classic"))
    blackjack.simulate(blackjack.load_rules("casino"), rounds=100)
print(len(compiled.buffer))
"""
    for seed in "12":  # a digest must not depend on the order of a set
        settings = os.environ | {"PYTHONHASHSEED": seed}
        printed = subprocess.check_output([sys.executable, "-c", code], env=settings, text=True)
    assert printed == "0\n"


def test_a_stored_kernel_runs_without_loading_the_compiler(toy):
    code = (
        "import sys; from toy.kernel import constants, total;"
        "print(total(constants.PAIR), 'numba.np.linalg' in sys.modules)"
    )
    run = subprocess.run(
        [sys.executable, "-B", "-c", code], cwd=toy.folder.parent, capture_output=True, text=True
    )
    assert run.stdout.split() == [str(TOTAL), "False"]
