from collections import Counter

from noripan.core.chance import Chance

DIE = dict.fromkeys("123456", 1)


def draws(chance, odds, count):
    outcomes = []
    for _ in range(count):
        outcome, chance = chance.draw(odds)
        outcomes.append(outcome)
    return "".join(outcomes)


def test_outcomes_follow_their_weights():
    counts = Counter(draws(Chance.start(1), {"a": 1, "b": 3, "c": 4}, 16_000))
    for outcome, expected in {"a": 2000, "b": 6000, "c": 8000}.items():
        assert abs(counts[outcome] - expected) < 250


def test_seeds_repeat_and_differ():
    sequences = [draws(Chance.start(seed), DIE, 30) for seed in (1, 1, -1, 2, None, None)]
    assert sequences[0] == sequences[1]
    assert len(set(sequences)) == 5


def test_a_script_comes_first_and_carries_into_the_next_game():
    _, chance = Chance.start(1, tuple("665")).draw(DIE)
    following = draws(chance.for_next_game(), DIE, 30)
    assert following.startswith("65")
    assert following != draws(chance, DIE, 30)
