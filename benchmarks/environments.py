"""Steps a second of the learning environments on one thread, beside Gymnasium's and EnvPool's.

EnvPool is large, so it is timed in a Python of its own: $NORIPAN_PEER_ENVPOOL. That Python runs
this file, which therefore imports nothing of ours until `main`.
"""

import os
import subprocess
import sys
import time
from functools import partial

import numpy as np

ENVS = 4096
SINGLE_STEPS = 30_000
BLACKJACK, YACHT = "noripan/Blackjack-v0", "noripan/Yacht-v0"


def single_seconds(env) -> float:
    """For each step, the resets included. It draws to 17."""
    observation, _info = env.reset(seed=1)
    start = time.process_time()
    for _step in range(SINGLE_STEPS):
        observation, _reward, is_over, _cut, _info = env.step(int(observation[0] < 17))
        if is_over:
            observation, _info = env.reset()
    return (time.process_time() - start) / SINGLE_STEPS


def vector_seconds(envs, choose, steps: int) -> float:
    """For each game's step. Choosing is not timed. A step that resets counts, on every side."""
    observations, seconds = envs.reset()[0], 0.0
    for _step in range(steps):
        actions = choose(observations)
        start = time.process_time()
        observations = envs.step(actions)[0]
        seconds += time.process_time() - start
    return seconds / steps / ENVS


def draw_to_17(observations):
    return (observations[0] < 17).astype(int)


def keep_fives_and_sixes(fields, observations):
    """Then score the most points. The default rules have no joker, so any open box is legal."""
    keeps = (observations[:, fields["dice"]] >= 5) @ 2 ** np.arange(5)
    boxes = (observations[:, fields["points"]] + observations[:, fields["open"]]).argmax(axis=1)
    return np.where((observations[:, fields["rerolls"]] > 0) & (keeps < 31), keeps, 32 + boxes)


def time_envpool() -> None:
    import envpool

    envs = envpool.make_gymnasium("Blackjack-v1", num_envs=ENVS, num_threads=1, seed=1)
    run = partial(vector_seconds, envs, lambda rows: draw_to_17(rows.T), 100)
    print(min(run() for _ in range(3)))


def envpool_seconds(python: str) -> float:
    done = subprocess.run([python, "-I", __file__, "envpool"], capture_output=True, check=True)
    return float(done.stdout.split()[-1])


def main() -> None:
    import gymnasium

    import noripan.envs  # noqa: F401
    from benchmarks.timing import best_of, verdict

    def single(id, **options):
        return partial(single_seconds, gymnasium.make(id, **options))

    def vector(id, steps=100, **options):
        envs = gymnasium.make_vec(id, ENVS, **options)
        choose = draw_to_17 if id == BLACKJACK else partial(keep_fives_and_sixes, envs.fields)
        return partial(vector_seconds, envs, choose, steps)

    timers = {
        "Gymnasium's Blackjack-v1": single("Blackjack-v1"),
        "one blackjack": single(BLACKJACK),
        "one blackjack, coached": single(BLACKJACK, coach=True),
        "4,096 blackjack": vector(BLACKJACK),
        "4,096 blackjack, coached": vector(BLACKJACK, 10, coach=True),
        "4,096 Yacht": vector(YACHT),
        "4,096 Yacht, coached": vector(YACHT, 10, coach=True),
    }
    rates = {
        name: 1 / each for name, each in zip(timers, best_of(3, *timers.values()), strict=True)
    }
    goals = [("one blackjack", "Gymnasium's Blackjack-v1", 2)]
    if python := os.environ.get("NORIPAN_PEER_ENVPOOL"):
        rates["EnvPool's Blackjack-v1"] = 1 / envpool_seconds(python)
        goals += [(f"4,096 {game}", "EnvPool's Blackjack-v1", 5) for game in ("blackjack", "Yacht")]
    else:
        print("To time EnvPool, set NORIPAN_PEER_ENVPOOL to a Python that has it.")
    for name, rate in rates.items():
        print(f"{name:<28}{rate:>14,.0f} steps a second")
    for ours, theirs, goal in goals:
        ratio = rates[ours] / rates[theirs]
        print(f"{ours} / {theirs}: {ratio:.1f} (at least {goal}: {verdict(ratio >= goal)})")


if __name__ == "__main__":
    time_envpool() if sys.argv[1:] == ["envpool"] else main()
