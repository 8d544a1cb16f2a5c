"""Killing a game in mid-play, for the test and for the longer run among the benchmarks."""

import json
import os
import subprocess
import sys
import threading
import time
from contextlib import suppress

from noripan.blackjack import Phase
from noripan.match.log import replay
from noripan.match.match import Match
from noripan.match.store.database import Store


def rounds_lost_to_a_kill(home, random):
    """How many rounds that were shown are missing from the store after SIGKILL."""
    command = [sys.executable, "-m", "noripan", "play", "blackjack", "--json"]
    with subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        bufsize=0,
        env=os.environ | {"NORIPAN_HOME": str(home)},
    ) as process:
        typist = threading.Thread(target=_keep_saying_yes, args=[process.stdin])
        typist.start()
        output = process.stdout.readline()
        time.sleep(random.uniform(0, 0.15))
        process.kill()
        output += process.stdout.read()
        typist.join()
    shown = [json.loads(line)["hands"][0]["cards"] for line in output.split(b"\n")[:-1]]
    assert shown, "the game never started"
    store = Store(home)
    match = Match.resume(store)
    views = (step.after.view() for step in replay(match.setup, match.whole_log()))
    saved = [list(view.hand.cards) for view in views if view.phase is Phase.SETTLED]
    store.close()
    return sum(saved[place : place + 1] != [cards] for place, cards in enumerate(shown))


def _keep_saying_yes(pipe):
    with suppress(OSError):
        pipe.write(b"y\n" * 20_000)
