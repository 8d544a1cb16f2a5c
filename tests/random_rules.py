"""Random rule sets for any game, drawn from its rulebook, so that no option can be left out."""

from random import Random

import pytest

from noripan.core.errors import RulesError
from noripan.core.rules.options import Ratios, Shares, as_typed

_RATIOS = ("1:1", "3:2", "6:5", "7:3", "999:997")
_FEW_ENOUGH_TO_LIST = 8
_TRIES = 500


def random_rules(kind, random, **fixed):
    """Any rule set at all with these settings."""
    options = kind.rulebook.options
    for _ in range(_TRIES):
        drawn = {key: _random_setting(option, random) for key, option in options.items()}
        if rules := _rules_or_none(kind, drawn | fixed):
            return rules
    raise AssertionError(f"no rule set has {fixed}")


def each_setting(kind, but=()):
    """Test parameters `key, value` for every option that is not named in `but`."""
    return [
        pytest.param(key, value, id=f"{key}={as_typed(value)}")
        for key, option in kind.rulebook.options.items()
        if key not in but
        for value in _landmarks(option)
    ]


def case_that_turns_on(kind, key, value, make_case, answer, **fixed):
    """Random rules with this setting, and a case whose answer changes with the option's value.

    An oracle that is run on them tests that very setting. If `answer` ignores the option there is
    no such case, and the test fails here.
    """
    option = kind.rulebook.options[key]
    values = _landmarks(option)
    neighbour = values[list(map(as_typed, values)).index(as_typed(value)) - 1]
    for seed in range(_TRIES):
        random = Random(f"{key} {value} {seed}")
        rules = random_rules(kind, random, **fixed | {key: value})
        other = _rules_or_none(kind, rules.settings() | {key: neighbour})
        if other and option.matters_if(rules):
            case = make_case(random, rules, other)
            if answer(rules, case) != answer(other, case):
                return rules, case
    raise AssertionError(f"{key} is ignored: {value} and {neighbour} give the same answers")


def _rules_or_none(kind, settings):
    try:
        return kind.rules_from(kind.rulebook.check(settings))
    except RulesError:  # settings that contradict each other
        return None


def _landmarks(option):
    """Each choice, and each number or else the two ends."""
    choices, figures = [choice.value for choice in option.choices], option.figures
    if figures is None:
        return choices
    if isinstance(figures, Ratios):
        return [*choices, *_RATIOS[:2]]
    if isinstance(figures, Shares) or figures.high - figures.low >= _FEW_ENOUGH_TO_LIST:
        return [*choices, figures.low, figures.high]
    return [*choices, *range(figures.low, figures.high + 1)]


def _random_setting(option, random):
    choices, figures = [choice.value for choice in option.choices], option.figures
    if figures is None or random.random() < len(choices) / (len(choices) + 2):
        return random.choice(choices)
    if isinstance(figures, Ratios):
        return random.choice(_RATIOS)
    low, high = figures.low, figures.high
    if isinstance(figures, Shares):
        return random.choice([low, high, *[round(random.uniform(low, high), 2)] * 3])
    if high - low < _FEW_ENOUGH_TO_LIST:
        return random.randint(low, high)
    # The ends and the small numbers are where the faults are.
    small = random.randint(low, min(high, 70))
    return random.choice([low, high, small, small, small, random.randint(low, high)])
