import subprocess
import sys
from random import Random

from noripan.match.store.games import archive
from tests.cli.test_play import BOXES
from tests.killing import rounds_lost_to_a_kill


def test_every_round_shown_outlives_a_kill(home):
    random = Random(1)
    assert [rounds_lost_to_a_kill(home, random) for _ in range(8)] == [0] * 8


def test_games_started_at_once_in_a_new_store_are_all_saved(store):
    command = [sys.executable, "-m", "noripan", "play", "yacht"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    games = [subprocess.Popen(command, **pipes) for _ in range(4)]
    for game in games:
        game.stdin.write("\n".join(BOXES).encode() + b"\nn\n")
        game.stdin.flush()
    assert not any(b"not being saved" in game.communicate()[0] for game in games)
    with store.reading() as database:
        assert [game.finished for game in archive.newest_first(database)] == [True] * 4
