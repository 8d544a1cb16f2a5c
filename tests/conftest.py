import io
import json
import os
import shlex
import sys
from dataclasses import dataclass
from random import Random
from types import SimpleNamespace

import pytest
from hypothesis import settings

from noripan.match.store.database import Store

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")
# As `main` does, for the commands that run in this process.
os.environ["NUMBA_DISABLE_ERROR_MESSAGE_HIGHLIGHTING"] = "1"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real saved games, or depends on the machine's language."""
    monkeypatch.setenv("NORIPAN_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("NORIPAN_LANG", "en")
    monkeypatch.setenv("COLUMNS", "80")
    for name in ("FORCE_COLOR", "NO_COLOR"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def same_luck(monkeypatch):
    """Games and drills without a seed differ from each other, but not from run to run."""
    luck = Random(0)
    monkeypatch.setattr("noripan.core.chance.os", SimpleNamespace(urandom=luck.randbytes))
    monkeypatch.setattr(
        "noripan.match.study.drill.Random",
        lambda seed: Random(luck.random() if seed is None else seed),
    )


@pytest.fixture
def store(home):
    opened = Store(home)
    yield opened
    opened.close()


@dataclass
class Run:
    status: int
    out: str
    err: str

    @property
    def objects(self):
        return [json.loads(line) for line in self.out.splitlines()]


class Typist(io.StringIO):
    """Types the lines in turn. A function among them is called when the program gets that far."""

    def __init__(self, typed):
        super().__init__()
        self._typed = iter(typed)

    def readline(self, size=-1):
        while not (line := super().readline(size)):
            if (entry := next(self._typed, None)) is None:
                break
            if callable(entry):
                entry()
            else:
                super().__init__(f"{entry}\n")
        return line


@pytest.fixture
def noripan(capsys, monkeypatch):
    """Runs a command line in this process, with `typed` lines on its standard input."""
    from noripan import cli

    def run(command, *typed):
        monkeypatch.setattr(sys, "stdin", Typist(typed))
        words = shlex.shlex(command, posix=True)
        words.whitespace_split, words.commenters = True, ""
        words.escape = ""  # a backslash belongs to a Windows path
        status = cli.run(list(words))
        return Run(status, *capsys.readouterr())

    return run
