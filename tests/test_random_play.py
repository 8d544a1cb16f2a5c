"""What must hold of every game, under any rules and any play."""

from itertools import combinations_with_replacement
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from noripan import blackjack, yacht
from noripan.blackjack.engine.cards import RANKS
from noripan.blackjack.engine.shoe import put_back, without
from noripan.core.chance import Chance
from noripan.core.errors import IllegalMove
from noripan.core.game import CHANCE
from noripan.core.steps import take_step
from noripan.match.kinds import KINDS
from noripan.match.kinds.blackjack import BLACKJACK
from noripan.match.kinds.yacht import YACHT
from noripan.match.log import Chapter, replay, write_step
from noripan.match.setup import Seat, Setup
from noripan.present.blackjack import board as blackjack_board
from tests.playing import random_move, random_rules

ROUNDS = 12
MOST_STEPS = 2000
EVERY_MOVE = {
    "blackjack": [*blackjack.Action, *map(blackjack.Bet, (0, 1, 7, 999, 1000, 1001, 10**9))],
    "yacht": [
        *map(yacht.Score, yacht.Box),
        *(
            yacht.Keep(dice)
            for size in range(6)
            for dice in combinations_with_replacement(range(1, 7), size)
        ),
    ],
}
each_game = pytest.mark.parametrize("kind", KINDS.values(), ids=list(KINDS))
seeds = st.integers(0, 2**32)


def random_game(kind, seed):
    random, chance = Random(seed), Chance.start(seed)
    players = random.randint(1, 2) if kind is YACHT else 1
    setup = Setup(random_rules(kind, random), tuple(Seat(str(n)) for n in range(players)))
    state, steps = Chapter().first_state(setup), []
    while state.turn is not None and len(steps) < MOST_STEPS:
        if state.turn is CHANCE:
            token, chance = chance.draw(state.odds())
        elif kind is BLACKJACK and state.standing.rounds == ROUNDS:
            token = "leave"
        else:
            token = str(random_move(state, random))
        steps.append(take_step(state, token))
        state = steps[-1].after
    return setup, steps


@each_game
@given(seeds)
def test_every_game_ends(kind, seed):
    _, steps = random_game(kind, seed)
    assert steps[-1].after.turn is None
    assert steps[-1].after.legal_moves() == []


@each_game
@given(seeds)
def test_the_legal_moves_are_exactly_those_accepted(kind, seed):
    _, steps = random_game(kind, seed)
    decisions = [step for step in steps if step.move is not None]
    for state in [
        steps[-1].after,
        *(s.before for s in Random(seed).sample(decisions, 5) + steps[:2]),
    ]:
        legal = set(state.legal_moves())
        for move in EVERY_MOVE[kind.name]:
            try:
                state.apply(move)
            except IllegalMove:
                assert move not in legal
            else:
                assert move in legal


@each_game
@given(seeds)
def test_a_log_replays_to_the_same_states(kind, seed):
    setup, steps = random_game(kind, seed)
    chapters = [Chapter()]
    for step in steps:
        write_step(chapters, step, setup)
    assert list(replay(setup, chapters)) == steps
    assert chapters[-1].last_state(setup) == steps[-1].after


@given(seeds)
def test_no_view_or_scene_shows_the_hole_card(seed):
    _, steps = random_game(BLACKJACK, seed)
    for step in steps:
        game = step.after
        unseen = put_back(game.rules, game.shoe, game.hole)
        for rank, count in zip(RANKS, unseen, strict=True) if game.hole else ():
            if count:
                other = replace(game, hole=(rank,), shoe=without(game.rules, unseen, [rank]))
                assert other.view() == game.view()
                if not step.before.hole:
                    told = list(blackjack_board.frames([replace(step, token=rank, after=other)]))
                    assert told == list(blackjack_board.frames([step]))


@given(seeds)
def test_chips_are_never_staked_twice_or_made_from_nothing(seed):
    setup, steps = random_game(BLACKJACK, seed)
    chips = 1000
    for step in steps:
        view = step.after.view()
        if step.move is blackjack.Action.RESTART:
            chips = 1000
        if view.phase is blackjack.Phase.SETTLED and setup.rules.bets:
            chips += view.net * view.standing.bet
        assert view.standing.chips == chips >= view.staked >= 0
