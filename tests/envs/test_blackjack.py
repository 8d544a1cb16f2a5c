"""The blackjack environments against the engine, the coach and the solver."""

from collections import Counter
from random import Random

import gymnasium
import numpy as np
import pytest
from msgspec.structs import replace

import noripan.envs  # noqa: F401
from noripan import blackjack
from noripan.blackjack import Action, Phase
from noripan.blackjack.coach import round_values
from noripan.blackjack.engine.cards import RANKS, VALUES
from noripan.blackjack.engine.shoe import full_shoe
from noripan.blackjack.exact.counts import CARDS, by_value
from noripan.core.errors import IllegalMove
from noripan.match.kinds import kind_named
from tests.random_rules import each_setting, random_rules

ID, KIND = "noripan/Blackjack-v0", kind_named("blackjack")
PHASES = [Phase.PLAYING, Phase.INSURANCE, Phase.SURRENDER, Phase.SETTLED]
STAND, HIT, DOUBLE, SPLIT, SURRENDER, DECLINE, INSURE = range(7)


def stacked_deal(rules, random):
    """A shoe in which a few ranks come early, so that splits, aces and long hands are common."""
    favourites = [*random.sample(RANKS, 2), random.choice("A2K")]
    copies = 30 if rules.decks == "infinite" else full_shoe(rules)[0]
    cards = sorted(
        RANKS * copies, key=lambda card: random.random() * (1 + 9 * (card not in favourites))
    )
    return " ".join(cards[:100])


def check_decision(env, observation, mask, view):
    shown = dict(zip(env.fields, map(int, observation), strict=True))
    assert tuple(shown.values()) in env_space(env)
    hand = view.hand
    assert (shown["total"], shown["soft"]) == (hand.total, hand.is_soft)
    assert (shown["upcard"], PHASES[shown["phase"]]) == (VALUES[view.upcard], view.phase)
    assert shown.get("waiting", 0) == len(view.hands) - view.active - 1
    assert shown.get("insured", 0) == view.insured
    if view.rules.decks != "infinite":
        seen = np.subtract(by_value(full_shoe(view.rules)), by_value(view.unseen))
        assert [shown[f"seen_{card}"] for card in CARDS] == seen.tolist()
    legal = {move for move, is_legal in zip(env.moves, mask, strict=True) if is_legal}
    assert legal == set(env.moves if view.phase is Phase.SETTLED else view.actions)


def env_space(env):
    return getattr(env, "single_observation_space", env.observation_space)


def pick(mask, random):
    legal = np.flatnonzero(mask).tolist()
    return random.choices(legal, [{SPLIT: 8, HIT: 2}.get(action, 1) for action in legal])[0]


@pytest.mark.parametrize(("key", "value"), each_setting(KIND))
def test_the_same_cards_give_the_engines_round(key, value):
    random = Random(f"{key} {value}")
    rules = random_rules(KIND, random, **{key: value})
    env, envs = gymnasium.make(ID, rules=rules), gymnasium.make_vec(ID, 2, rules=rules)
    for _round in range(40):
        options = {"deal": stacked_deal(rules, random)}
        table = blackjack.play(replace(rules, bets=False), **options)
        observation, info = env.reset(options=options)
        observations, infos = envs.reset(options=options)
        is_over = False
        while not is_over:
            check_decision(env, observation, info["action_mask"], table.view)
            check_decision(envs, np.transpose(observations)[1], infos["action_mask"][1], table.view)
            action = pick(info["action_mask"], random)
            if table.view.net is None:
                table.play(env.moves[action])
            observation, reward, is_over, _, info = env.step(action)
            observations, rewards, are_over, _, infos = envs.step([action, action])
            assert is_over == are_over[1] == (table.view.net is not None)
            assert reward == rewards[1] == float(table.view.net or 0)
        check_decision(env, observation, info["action_mask"], table.view)


@pytest.mark.parametrize("seed", range(6))
def test_an_observation_settles_every_value(seed):
    """Values are remembered by observation, so one that hid anything would get stale ones."""
    random = Random(seed)
    rules = random_rules(KIND, random, max_hands=4, decks=[1, "infinite"][seed % 2])
    env = gymnasium.make(ID, rules=rules, coach=True)
    for _round in range(120):
        deal = stacked_deal(rules, random)
        table = blackjack.play(replace(rules, bets=False), deal=deal)
        info = env.reset(options={"deal": deal})[1]
        while table.view.net is None:
            values = round_values(table.view)
            expected = [values.get(move, -np.inf) for move in env.moves]
            assert info["action_values"].tolist() == pytest.approx(expected, abs=1e-12)
            action = pick(info["action_mask"], random)
            table.play(env.moves[action])
            info = env.step(action)[4]
            assert info["regret"] == pytest.approx(max(expected) - expected[action], abs=1e-12)


RULE_SETS = [
    blackjack.load_rules("house"),
    blackjack.load_rules("casino"),
    blackjack.load_rules("single-deck", surrender="early", charlie=5, max_hands=1),
    blackjack.load_rules("european", original_bets_only=True, surrender="late", decks="infinite"),
    blackjack.load_rules("casino", decks="infinite", min_bet=500, max_bet=500, chips=500),
]


@pytest.mark.parametrize("rules", RULE_SETS, ids=repr)
def test_following_the_values_earns_the_solved_return(rules):
    envs = gymnasium.make_vec(ID, 40_000, rules=rules, coach=True)
    info = envs.reset(seed=1)[1]
    promised = info["action_values"].max(axis=1)
    returns, is_going = np.zeros(envs.num_envs), np.ones(envs.num_envs, bool)
    while is_going.any():
        _, rewards, is_over, _, info = envs.step(info["action_values"].argmax(axis=1))
        assert not info["regret"].any()
        returns += rewards * is_going
        is_going &= ~is_over
    solved = blackjack.solve(rules).expected_return
    for sample in returns, promised:
        assert abs(sample.mean() - solved) < 4 * sample.std() / np.sqrt(len(sample))


@pytest.mark.parametrize(
    "settings",
    [
        {"surrender": "early", "resplit_aces": True, "max_hands": 4},
        {"dealer_peeks": False, "charlie": 5, "max_hands": 2},
        {"dealer_peeks": False, "original_bets_only": True, "surrender": "early"},
    ],
)
@pytest.mark.parametrize("deal", ["8 A 8", "2 6 2", "A 6 A"])
def test_a_value_is_the_mean_of_what_follows(settings, deal):
    """So it is that of the whole round, with any insurance and the other hands of a split.

    A split is valued as if resplit whenever it can be, so these are pairs that should be.
    """
    rules = blackjack.load_rules("casino", decks="infinite", **settings)
    envs = gymnasium.make_vec(ID, 20_000, rules=rules, coach=True, autoreset_mode="Disabled")
    info = envs.reset(seed=2, options={"deal": deal})[1]
    is_going, everyone = np.ones(envs.num_envs, bool), np.arange(envs.num_envs)
    bold = np.isin(range(7), [SPLIT, DECLINE]) * 5 + np.isin(range(7), INSURE) * 10
    for _decision in range(5):
        actions = (info["action_values"] + bold).argmax(axis=1)
        claimed = info["action_values"][everyone, actions]
        _, rewards, is_over, _, info = envs.step(actions)
        surprise = (rewards + info["action_values"].max(axis=1) - claimed)[is_going]
        if len(surprise) > 500:
            assert abs(surprise.mean()) <= 4 * surprise.std() / np.sqrt(len(surprise)) + 1e-9
        is_going &= ~is_over
        info = envs.reset(options={"reset_mask": is_over})[1]


def test_an_illegal_action_forfeits_every_stake():
    env = gymnasium.make(ID, rules="casino", coach=True, render_mode="ansi")
    env.reset(options={"deal": "8 A 8 5 3 9 4"})
    for action in INSURE, SPLIT, DOUBLE:
        best = env.step(action)[4]["action_values"].max()
    _, reward, is_over, _, info = env.step(SPLIT)
    assert (reward, is_over, info["forfeit"], info["regret"]) == (-3.5, True, True, best + 3.5)
    assert "forfeit" in env.render()


@pytest.mark.parametrize("action", [STAND, HIT, SPLIT])
def test_any_action_collects_a_round_that_the_deal_settles(action):
    env = gymnasium.make(ID, rules="casino", coach=True)
    assert set(env.reset(options={"deal": "A 9 K 9"})[1]["action_values"]) == {1.5}
    _, reward, is_over, _, info = env.step(action)
    assert (reward, is_over, info["forfeit"], info["regret"]) == (1.5, True, False, 0)


def test_the_default_rules_have_gymnasiums_actions_and_first_three_fields():
    env = gymnasium.make(ID)
    assert env.action_space == gymnasium.spaces.Discrete(2)
    assert env.moves == (Action.STAND, Action.HIT)
    assert env.reset(options={"deal": "A K 6 5"})[0][:3] == (17, 10, 1)


def test_the_hole_card_shows_nowhere_until_the_end():
    env = gymnasium.make(ID, rules="single-deck", coach=True, render_mode="ansi")
    shown = {repr((env.reset(options={"deal": f"9 A 7 {hole}"}), env.render())) for hole in "2K"}
    assert len(shown) == 1


def test_cards_leave_a_real_shoe_fairly():
    envs = gymnasium.make_vec(ID, 49_000, rules="single-deck")
    envs.reset(seed=1, options={"deal": "2 2 2 9"})
    totals = Counter(envs.step(np.full(envs.num_envs, HIT))[0][0].tolist())
    expected = {6: 1, 7: 4, 8: 4, 9: 4, 10: 4, 11: 4, 12: 4, 13: 3, 14: 16, 15: 4}
    for total, cards in expected.items():
        mean = envs.num_envs * cards / 48
        assert abs(totals[total] - mean) < 4 * mean**0.5


def test_a_deal_that_the_shoe_cannot_supply_is_refused():
    with pytest.raises(IllegalMove, match="'A'"):
        gymnasium.make(ID, rules="single-deck").reset(options={"deal": "A A A A A"})
