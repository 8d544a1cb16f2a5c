"""Pipes and consoles, where Windows differs."""

import os
import subprocess
import sys

import pytest

PLAY = [sys.executable, "-m", "noripan", "play"]
windows_only = pytest.mark.skipif(sys.platform != "win32", reason="a part of Windows")


def test_a_pipe_carries_korean_and_dice_both_ways():
    command = [*PLAY, "yacht", "--lang", "ko", "--deal", "22355"]
    printed = subprocess.check_output(command, input="찬스\nq\n".encode()).decode()
    assert "2/13턴" in printed
    assert "╭───────╮" in printed


def test_an_encoding_that_is_asked_for_is_used():
    command = [*PLAY, "yacht", "--lang", "ko"]
    settings = os.environ | {"PYTHONIOENCODING": "cp949"}
    printed = subprocess.check_output(command, input="찬스\nq\n".encode("cp949"), env=settings)
    assert "2/13턴" in printed.decode("cp949")


@windows_only
def test_a_classic_console_is_told_to_obey_the_code_that_clears_it(tmp_path):
    code = """
import sys
from pathlib import Path
from rich._windows import get_windows_console_features as features
from noripan.terminal.console.screen import Screen
found = features().vt, Screen().console.legacy_windows, features().vt
Path(sys.argv[1]).write_text(str(found))
"""
    report = tmp_path / "report"
    command = [sys.executable, "-c", code, report]
    subprocess.run(command, creationflags=subprocess.CREATE_NO_WINDOW, check=True)
    assert report.read_text() == "(False, False, True)"
