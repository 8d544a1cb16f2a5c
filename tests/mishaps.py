"""What can happen to a store: another program's lock, a second window, a full disk, damage."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager

import pytest

from tests.conftest import Run

_NO_ROOM = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({room}, {room})); "
_MAIN = "import runpy; runpy.run_module('noripan', run_name='__main__')"


class Lock:
    """The write lock, as another program would hold it."""

    def __init__(self, home):
        self._path = home / "games.sqlite3"

    def take(self):
        self._database = sqlite3.connect(self._path, isolation_level=None)
        self._database.execute("BEGIN IMMEDIATE")

    def free(self):
        self._database.close()


def run_sql(home, statement):
    with closing(sqlite3.connect(home / "games.sqlite3", isolation_level=None)) as database:
        return database.execute(statement).fetchall()


def in_another_window(command, *typed, before="", under=()):
    done = subprocess.run(
        [*under, sys.executable, "-B", "-c", before + _MAIN, *command.split()],
        input="".join(f"{line}\n" for line in typed),
        capture_output=True,
        encoding="utf-8",
    )
    return Run(done.returncode, done.stdout, done.stderr)


@contextmanager
def full_disk(home, room=0):
    """Gives a way to run commands that can write no more than `room` bytes to any file."""
    pytest.importorskip("resource")
    before = _NO_ROOM.format(room=room)
    yield lambda *line: in_another_window(*line, before=before)


@contextmanager
def read_only(home):
    """Gives a way to run commands that may write nothing in the folder, even as root."""
    if os.name == "nt" or (os.geteuid() == 0 and not shutil.which("setpriv")):
        pytest.skip("no way to make a folder read-only")
    under = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    for path in (*home.iterdir(), home):
        path.chmod(0o500)
    try:
        yield lambda *line: in_another_window(*line, under=under)
    finally:
        for path in (home, *home.iterdir()):
            path.chmod(0o700)
