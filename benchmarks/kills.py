"""Kill a game at random moments, and count what was shown but not saved."""

import sys
import tempfile
from pathlib import Path
from random import Random

from tests.killing import rounds_lost_to_a_kill

KILLS = 200


def main():
    random = Random()
    with tempfile.TemporaryDirectory() as folder:
        lost = sum(rounds_lost_to_a_kill(Path(folder), random) for _ in range(KILLS))
    print(f"{KILLS} kills of games in one store: {lost} shown rounds lost")
    if lost:
        sys.exit(1)


if __name__ == "__main__":
    main()
