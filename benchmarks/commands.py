"""Every command as a whole process, on small and large inputs, beside importing Numba."""

import tempfile
from functools import partial
from pathlib import Path

from benchmarks.timing import (
    IMPORT_NUMBA,
    best_of,
    command_cost,
    environment,
    process_cost,
    seconds_to_prompt,
    verdict,
)

RUNS = 5
MOST_TO_PROMPT, MOST_TO_ADVISE, MOST_MEGABYTES = 1.25, 4, 300

BOXES = "1s\n2s\n3s\n4s\n5s\n6s\n3k\n4k\nfh\nss\nls\nya\nch\n"
LARGEST_YACHT = "--rules yatzy --set rolls=6 --set joker=forced --set extra_yacht_bonus=100"
ADVICE = [
    "advise yacht --rules yahtzee --dice 22355",
    "advise blackjack --rules casino --hand '8 8' --dealer 10",
]
OTHERS = {
    "--help": "",
    "rules yacht --rules yahtzee": "",
    "play blackjack --seed 1": "y\n" * 2000,
    "play yacht --seed 1": BOXES,
    "play yacht --seed 1 --rules yahtzee --bot easy --bot normal --bot perfect": BOXES,
    "review": "",
    "drill yacht --seed 1": BOXES,
    "drill blackjack --seed 1 --rules casino": "s\n" * 13,
    f"advise yacht {LARGEST_YACHT} --dice 22355": "",
    "advise yacht --dice 22355 --target 250": "",
    "advise yacht --rules yatzy --dice 22355 --against '' --against ''": "",
    "solve yacht": "",
    "solve yacht --target 250": "",
    f"solve yacht {LARGEST_YACHT}": "",
    "solve blackjack": "",
    "solve blackjack --rules casino --set decks=8 --set resplit_aces=true": "",
    "chart blackjack --rules casino": "",
    "chart blackjack --rules casino --count hi-lo": "",
    "play blackjack --seed 1 --rules casino --count hi-lo --bot basic": "10\ns\nn\n",
    "drill counting --seed 1": "0\n" * 5,
    "simulate blackjack --rules casino --rounds 1000": "",
    "simulate blackjack --rules casino --rounds 1000 --count hi-lo --spread 12": "",
    "simulate blackjack --rules casino --count hi-lo --spread 12": "",
    "simulate blackjack --rules casino --rounds 100000000": "",
    "simulate yacht --rules yahtzee --games 1000": "",
    "simulate yacht --rules yahtzee --games 1000000": "",
    "simulate yacht --strategy champion --against perfect --games 100": "",
    "simulate yacht --strategy champion --against perfect --games 20000": "",
}


def main():
    with tempfile.TemporaryDirectory() as folder:
        env = environment(Path(folder))

        def numba():
            return process_cost(IMPORT_NUMBA, env).seconds

        for line in ("", "play blackjack", "play yacht", "play yacht --coach"):
            base, ours = best_of(2 * RUNS, numba, partial(seconds_to_prompt, line, env))
            met = verdict(ours <= MOST_TO_PROMPT * base)
            print(f"{ours:6.2f} s {ours / base:5.2f} x  to the prompt: noripan {line} ({met})")
        for line in ADVICE:
            cold = environment(Path(folder), NUMBA_CACHE_DIR=tempfile.mkdtemp(dir=folder))
            print(f"{command_cost(line, cold).seconds:6.2f} s          compiling first: {line}")
        for line, typed in (dict.fromkeys(ADVICE, "") | OTHERS).items():
            costs = [
                (numba(), command_cost(line, env, typed))
                for _ in range(RUNS if line in ADVICE else 2)
            ]
            base, ours = (min(each) for each in zip(*costs, strict=True))
            met = ours.seconds <= MOST_TO_ADVISE * base and ours.megabytes < MOST_MEGABYTES
            figures = f"{ours.seconds:6.2f} s {ours.seconds / base:5.2f} x {ours.megabytes:4.0f} MB"
            print(figures, line, f"({verdict(met)})" if line in ADVICE else "")
        print(f"x is the time of importing Numba: {base:.2f} s")


if __name__ == "__main__":
    main()
