"""The solo Yacht environments against the engine, the coach and the solver."""

from random import Random

import gymnasium
import numpy as np
import pytest

import noripan.envs  # noqa: F401
from noripan import yacht
from noripan.envs.yacht.spaces import FIRST_BOX, KEEP_ALL, move_of
from noripan.match.kinds import kind_named
from tests.random_rules import random_rules

ID, KIND = "noripan/Yacht-v0", kind_named("yacht")
PRESETS = list(KIND.rulebook.presets)


def loaded_dice(random):
    """Long runs of one face, so that bonuses and jokers are common."""
    return "".join(random.choice("123456") * random.choice([1, 1, 3, 12]) for _ in range(500))[:450]


def check_decision(env, observation, mask, position):
    card, boxes = position.card, position.rules.boxes
    shown = {name: observation[place].tolist() for name, place in env.fields.items()}
    legal = position.legal_moves()
    assert shown == {
        "dice": sorted(position.dice),
        "rerolls": position.rerolls,
        "subtotal": card.subtotal,
        "yacht_holds_points": card.yacht_holds_points,
        "total": card.total,
        "open": [box in card.open_boxes for box in boxes],
        "points": [(yacht.Score(box) in legal) * card.points(box, position.dice) for box in boxes],
    }
    moves = [move_of(action, position.dice, position.rules) for action in range(len(mask))]
    assert mask.tolist() == [move in legal for move in moves]


def pick(mask, random):
    legal = np.flatnonzero(mask).tolist()
    return random.choices(legal, [1 + 4 * (action >= FIRST_BOX) for action in legal])[0]


@pytest.mark.parametrize("case", [*PRESETS, *range(40)])
def test_the_same_dice_give_the_engines_game(case):
    random = Random(case)
    rules = case if case in PRESETS else random_rules(KIND, random)
    env = gymnasium.make(ID, rules=rules, render_mode="ansi")
    envs = gymnasium.make_vec(ID, 2, rules=rules)
    for _game in range(6):
        options = {"deal": loaded_dice(random)}
        table, earned = yacht.play(rules, **options), 0
        observation, info = env.reset(options=options)
        envs.reset(options=options)
        while not table.is_over:
            check_decision(env, observation, info["action_mask"], table.view.position)
            action = pick(info["action_mask"], random)
            table.play(move_of(action, table.view.dice, env.rules))
            observation, reward, is_over, _, info = env.step(action)
            observations, rewards, are_over, _, infos = envs.step([action, action])
            earned += reward
            assert (earned, is_over) == (table.returns()[0], table.is_over)
            assert (rewards[1], are_over[1]) == (reward, is_over)
            assert observation in env.observation_space
            assert (observations == observation).all()
            assert (infos["action_mask"] == info["action_mask"]).all()
        assert env.render() == str(table)


@pytest.mark.parametrize("case", ["yahtzee", "house-four-rolls", 1, 2])
def test_the_values_are_the_coachs(case):
    random = Random(case)
    rules = case if case in PRESETS else random_rules(KIND, random)
    env, deal = gymnasium.make(ID, rules=rules, coach=True), loaded_dice(random)
    table, info = yacht.play(rules, deal=deal), env.reset(options={"deal": deal})[1]
    while not table.is_over:
        advice = {each.move: each.value for each in yacht.advise(table)}
        moves = [move_of(action, table.view.dice, env.rules) for action in range(len(env.moves))]
        expected = [advice.get(move, -np.inf) for move in moves]
        assert info["action_values"].tolist() == pytest.approx(expected, rel=1e-5, abs=1e-3)
        action = pick(info["action_mask"], random)
        table.play(moves[action])
        values, info = info["action_values"], env.step(action)[4]
        assert info["regret"] == values.max() - values[action]


@pytest.mark.parametrize("preset", ["house", "yahtzee"])
def test_following_the_values_earns_the_solved_score(preset):
    envs = gymnasium.make_vec(ID, 3000, rules=preset, coach=True)
    info = envs.reset(seed=1)[1]
    scores, is_going = np.zeros(envs.num_envs), np.ones(envs.num_envs, bool)
    while is_going.any():
        _, rewards, is_over, _, info = envs.step(info["action_values"].argmax(axis=1))
        scores += rewards * is_going
        is_going &= ~is_over
    solved = yacht.solve(preset).expected_score
    assert abs(scores.mean() - solved) < 4 * scores.std() / np.sqrt(len(scores))


def test_an_illegal_action_forfeits_the_points_to_come():
    env = gymnasium.make(ID, coach=True)
    best = env.reset(seed=1)[1]["action_values"].max()
    _, reward, is_over, _, info = env.step(KEEP_ALL)
    assert (reward, is_over, info["forfeit"], info["regret"]) == (0, True, True, best)


def test_a_moves_name_shows_which_of_the_sorted_dice_it_keeps():
    env = gymnasium.make(ID)
    env.reset(options={"deal": [6, 1, 5, 2, 4, 3, 3, 3]})
    observation = env.step(env.moves.index("keep 00011"))[0]
    assert observation[env.fields["dice"]].tolist() == [3, 3, 3, 5, 6]
