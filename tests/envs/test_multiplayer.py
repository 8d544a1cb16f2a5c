"""Yacht for several agents."""

from random import Random

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded

import noripan.envs  # noqa: F401
from noripan import yacht
from noripan.core.errors import MalformedInput, RulesError
from noripan.envs.yacht.spaces import FIRST_BOX, KEEP_ALL, move_of
from noripan.match.kinds import kind_named
from tests.envs.test_yacht import check_decision, loaded_dice, pick
from tests.random_rules import random_rules

pettingzoo = pytest.importorskip("pettingzoo", reason="PettingZoo is not made for this Python")
checks = pytest.importorskip("pettingzoo.test")

KIND = kind_named("yacht")


def make(**options):
    return pettingzoo.make("aec", "noripan/Yacht-v0", **options)


def play_out(env, choose):
    earned = dict.fromkeys(env.agents, 0.0)
    for agent in env.agent_iter():
        observation, reward, is_over, _, info = env.last()
        earned[agent] += reward
        env.step(None if is_over else choose(observation, info))
    return list(earned.values())


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("number", "preset"), list(enumerate(KIND.rulebook.presets)))
def test_api_test_passes(number, preset):
    checks.api_test(make(rules=preset, players=2 + number % 5, coach=number < 2), num_cycles=100)


def test_seed_test_passes():
    checks.seed_test(make)


@pytest.mark.parametrize("seed", range(10))
def test_the_same_dice_give_the_engines_game_in_the_solo_games_rows(seed):
    random, players = Random(seed), 2 + seed % 5
    rules, deal = random_rules(KIND, random), loaded_dice(random) * players
    env, table = make(rules=rules, players=players), yacht.play(rules, players=players, deal=deal)
    env.reset(options={"deal": deal})
    assert env.moves == gymnasium.make("noripan/Yacht-v0", rules=rules).moves

    def choose(observation, _info):
        game, rows = table.view, observation["observation"]
        assert env.agent_selection == f"player_{game.seat}"
        assert observation in env.observation_space(env.agent_selection)
        check_decision(env, rows[0], observation["action_mask"], game.position)
        assert rows[1:, env.fields["total"]].tolist() == [card.total for card in game.opponents]
        assert not rows[1:, env.fields["dice"]].any()
        action = pick(observation["action_mask"], random)
        table.play(move_of(action, game.dice, rules))
        return action

    assert play_out(env, choose) == table.returns()
    assert table.is_over


def first_box(observation, _info):
    return FIRST_BOX + np.argmax(observation["action_mask"][FIRST_BOX:])


@pytest.mark.parametrize(
    ("deal", "shares"), [("11111 11112 11111", [0.5, 0, 0.5]), ("22222 11111 22222", [0, 1, 0])]
)
def test_the_winners_share_the_win(deal, shares):
    env = make(players=3, reward="win")
    env.reset(options={"deal": deal + "12346" * 50})
    assert play_out(env, first_box) == shares


@pytest.mark.parametrize(("reward", "earned"), [("score", [5, 0, 0]), ("win", [0.5, 0, 0.5])])
def test_a_forfeit_ends_the_game(reward, earned):
    env = make(players=3, reward=reward)
    env.reset(options={"deal": "11111"})
    env.step(FIRST_BOX)
    env.step(KEEP_ALL)
    assert [info["forfeit"] for info in env.infos.values()] == [False, True, False]
    assert play_out(env, None) == earned


def test_the_coach_values_a_move_by_the_reward():
    env = make(reward="win", coach=True)
    env.reset(options={"deal": "22355"})
    game = yacht.play("house", players=2, deal="22355").view
    advice = yacht.advise(game, against=game.opponents)
    values = env.infos["player_0"]["action_values"]
    assert (values.max(), env.infos["player_0"]["exact"]) == (advice[0].value, advice[0].exact)
    env.step(FIRST_BOX)
    assert env.infos["player_0"]["regret"] == values.max() - values[FIRST_BOX] > 0


def test_wrong_settings_name_their_cause():
    for players in 1, 7, 2.5:
        with pytest.raises(RulesError, match="2 to 6 players"):
            make(players=players)
    with pytest.raises(MalformedInput, match="Did you mean 'win'"):
        make(reward="wins")


@pytest.mark.parametrize(("method", "args"), [("observe", ["player_0"]), ("action_masks", [])])
def test_there_is_nothing_to_see_before_a_reset(method, args):
    with pytest.raises(ResetNeeded):
        getattr(pettingzoo.make("aec", "noripan/Yacht-v0"), method)(*args)
