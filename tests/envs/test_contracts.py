"""What Gymnasium asks of any environment, and what we do with a wrong call."""

import copy
import pickle
import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers.vector import RecordEpisodeStatistics

import noripan.envs  # noqa: F401
from noripan import yacht
from noripan.core.errors import IllegalMove, MalformedInput, RulesError
from noripan.match.kinds import kind_named

pytestmark = pytest.mark.filterwarnings("error")

IDS = {"blackjack": "noripan/Blackjack-v0", "yacht": "noripan/Yacht-v0"}
each_game = pytest.mark.parametrize(
    ("id", "rules"), [(IDS["blackjack"], "european"), (IDS["yacht"], "house")]
)


@pytest.mark.parametrize(
    ("game", "preset"),
    [(game, preset) for game in IDS for preset in kind_named(game).rulebook.presets],
)
def test_check_env_passes(game, preset):
    check_env(gymnasium.make(IDS[game], rules=preset, coach=True))


def mostly_legal(masks, random):
    return (masks * 0.97 + random.random(masks.shape)).argmax(axis=1)


def assert_same_info(ours, theirs):
    assert ours.keys() == theirs.keys()
    for key in (key for key in theirs if key[0] != "_"):
        which = theirs[f"_{key}"]
        assert (ours[f"_{key}"] == which).all()
        if key == "final_info":
            assert_same_info(ours[key], theirs[key])
        else:
            assert data_equivalence(ours[key][which], theirs[key][which], exact=True), key


@each_game
@pytest.mark.parametrize("mode", AutoresetMode)
def test_a_native_vector_does_what_gymnasiums_own_would(id, rules, mode):
    options = {"rules": rules, "coach": True, "render_mode": "ansi"}
    ours = gymnasium.make_vec(id, 5, autoreset_mode=mode, **options)
    theirs = gymnasium.make_vec(id, 5, "sync", {"autoreset_mode": mode}, **options)
    assert ours.metadata["autoreset_mode"] is mode
    assert ours.observation_space == theirs.observation_space
    assert ours.action_space == theirs.action_space

    def check(found, expected):
        assert found[0] in ours.observation_space
        assert data_equivalence(found[:-1], expected[:-1], exact=True)
        assert_same_info(found[-1], expected[-1])
        assert (ours.action_masks() == theirs.call("action_masks")).all()

    random, seeds, endings = np.random.default_rng(1), [5, 3, 8, 1, 2], 0
    check(ours.reset(seed=seeds), theirs.reset(seed=seeds))
    for _step in range(150):
        actions = mostly_legal(ours.action_masks(), random)
        check(found := ours.step(actions), theirs.step(actions))
        endings += found[2].sum()
        if mode is AutoresetMode.DISABLED and found[2].any():
            check(*(each.reset(options={"reset_mask": found[2]}) for each in (ours, theirs)))
    assert endings > 5
    assert ours.render() == theirs.render()


@each_game
def test_gymnasiums_statistics_add_up_an_episode(id, rules):
    envs = RecordEpisodeStatistics(gymnasium.make_vec(id, 3, rules=rules), buffer_length=1000)
    info, random, total = envs.reset(seed=1)[1], np.random.default_rng(1), np.zeros(3)
    for _step in range(100):
        _, rewards, is_over, _, info = envs.step(mostly_legal(info["action_mask"], random))
        total += rewards
        if is_over.any():
            assert (info["episode"]["r"] == total * is_over).all()
        total[is_over] = 0
    assert envs.episode_count > 3


@each_game
def test_seeds_repeat_and_neighbouring_ones_share_no_games(id, rules):
    envs = gymnasium.make_vec(id, 200, rules=rules)
    first, again, other = (np.array(envs.reset(seed=seed)[0]) for seed in (1, 1, 2))
    assert (first == again).all()
    rows = (lambda found: found.T) if "Blackjack" in id else (lambda found: found)
    assert (rows(first)[1:] == rows(other)[:-1]).all(axis=1).mean() < 0.1
    assert (np.array(envs.reset()[0]) != other).any()


@each_game
@pytest.mark.parametrize("twin_of", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_goes_on_by_itself(id, rules, twin_of):
    env = gymnasium.make(id, rules=rules, coach=True)
    env.reset(seed=4)
    twin = twin_of(env)
    assert data_equivalence((env.step(0), env.reset()), (twin.step(0), twin.reset()), exact=True)


@each_game
def test_what_a_vector_returns_is_never_overwritten(id, rules):
    envs = gymnasium.make_vec(id, 50, rules=rules, coach=True)
    results = [envs.reset(seed=1), envs.step(np.zeros(50, int))]
    kept = copy.deepcopy(results)
    envs.step(np.ones(50, int))
    assert data_equivalence(results, kept, exact=True)


@each_game
@pytest.mark.parametrize("action", [-1, -2, 99, 0.5, "hit", None, 2**70])
def test_a_number_that_is_no_action_is_an_error_and_changes_nothing(id, rules, action):
    env, envs = gymnasium.make(id, rules=rules), gymnasium.make_vec(id, 2, rules=rules)
    for each, wrong, right in (env, action, np.int8(0)), (envs, [0, action], [False, False]):
        each.reset(seed=1)
        twin = copy.deepcopy(each)
        with pytest.raises(IllegalMove, match="An action is a whole number from 0 to"):
            each.step(wrong)
        assert data_equivalence(each.step(right), twin.step(right))


@each_game
def test_a_step_needs_an_episode(id, rules):
    env = gymnasium.make(id, rules=rules)
    envs = gymnasium.make_vec(id, 1, rules=rules, autoreset_mode=AutoresetMode.DISABLED)
    for each, action in (env, 0), (envs, [0]):
        with pytest.raises(ResetNeeded):
            each.step(action)
        each.reset(seed=1)
        while not each.step(action)[2]:
            pass
        with pytest.raises(ResetNeeded):
            each.step(action)


def test_wrong_settings_name_their_cause():
    id = IDS["blackjack"]
    with pytest.raises(RulesError, match="Did you mean 'casino'"):
        gymnasium.make(id, rules="casion")
    with pytest.raises(RulesError, match="a rule set of this game"):
        gymnasium.make(id, rules=yacht.load_rules())
    with pytest.raises(MalformedInput, match="num_envs"):
        gymnasium.make_vec(id, 10**9)
    with pytest.raises(MalformedInput, match="no render mode"):
        gymnasium.make_vec(id, 2, render_mode="rgb_array")
    envs = gymnasium.make_vec(id, 2)
    envs.reset()
    with pytest.raises(MalformedInput, match=r"actions must have the shape \(2,\), not \(3,\)"):
        envs.step([0, 0, 0])


def test_rules_come_from_a_file(tmp_path):
    (path := tmp_path / "ours.toml").write_text("rolls = 4", encoding="utf-8")
    assert gymnasium.make(IDS["yacht"], rules=path).rules.rolls == 4


def test_a_missing_extra_is_named():
    program = "import sys; sys.modules['gymnasium'] = None; import noripan.envs"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, encoding="utf-8")
    assert done.stderr.strip().endswith('pip install ".[rl]"')
