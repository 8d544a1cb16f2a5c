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
from noripan.core.errors import IllegalMove, MalformedInput
from noripan.core.game import CHANCE
from noripan.core.steps import take_step
from noripan.match.kinds import KINDS
from noripan.match.kinds.blackjack import BLACKJACK
from noripan.match.log import Chapter, read_log, replay, tokens_of, write_step
from noripan.match.setup import Seat, Setup
from noripan.present.blackjack.table.news import frames
from tests.playing import random_move
from tests.random_rules import random_rules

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
    players = random.choice([1, 1, 2, 5] if kind is BLACKJACK else [1, 2])
    setup = Setup(random_rules(kind, random), tuple(Seat(str(n)) for n in range(players)))
    state, steps = Chapter().first_state(setup), []
    while state.turn is not None and len(steps) < MOST_STEPS:
        if state.turn is CHANCE:
            token, chance = chance.draw(state.odds())
        elif kind is BLACKJACK and state.rounds >= ROUNDS and state.waiting:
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
        legal = state.legal_moves()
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
    replayed, done = list(replay(setup, chapters)), 0
    for step in replayed:  # a whole roll or deal is one step
        parts = steps[done : (done := done + step.token.count(",") + 1)]
        assert (step.before, step.move, step.after) == (
            parts[0].before,
            parts[0].move,
            parts[-1].after,
        )
        assert step.token == ",".join(part.token for part in parts)
    assert done == len(steps)
    assert read_log(setup, tokens_of(chapters)) == (chapters, steps[-1].after)
    # Each chapter replays by itself too.
    for chapter in chapters[1:]:
        assert chapter.first_state(setup) == steps[chapter.first_step - 1].after
    assert chapters[-1].last_state(setup) == steps[-1].after


@each_game
@given(seeds)
def test_chance_takes_no_more_outcomes_than_are_due(kind, seed):
    _, steps = random_game(kind, seed)
    for state in [steps[-1].after, *(step.before for step in steps[:30])]:
        assert bool(state.outcomes_due) == (state.turn is CHANCE)
        with pytest.raises(IllegalMove):
            state.apply_chance(*["2"] * (state.outcomes_due + 1))


@each_game
@given(seeds)
def test_every_seat_has_a_view_and_a_return(kind, seed):
    setup, steps = random_game(kind, seed)
    seats = range(len(setup.seats))
    assert list(steps[0].before.returns()) == [0] * len(seats)
    for state in (step.after for step in Random(seed).sample(steps, 20)):
        assert len(state.returns()) == len(seats)
        assert state.view() in {state.view(seat) for seat in seats}
        if isinstance(state.turn, int):
            assert state.view() == state.view(state.turn)
        with pytest.raises(MalformedInput, match="The seats are"):
            state.view(len(seats))


@each_game
@given(seeds)
def test_equal_states_and_moves_hash_alike(kind, seed):
    (_, steps), (_, again) = random_game(kind, seed), random_game(kind, seed)
    assert set(steps) == set(again)


@given(seeds)
def test_no_view_or_scene_shows_the_hole_card(seed):
    setup, steps = random_game(BLACKJACK, seed)
    for step in steps:
        game = step.after
        unseen = put_back(game.rules, game.round.shoe, game.round.hole)
        for rank, count in zip(RANKS, unseen, strict=True) if game.round.hole else ():
            if count:
                shoe = without(game.rules, unseen, [rank])
                other = replace(game, round=replace(game.round, hole=(rank,), shoe=shoe))
                for seat in game.present:
                    assert other.view(seat) == game.view(seat)
                if not step.before.round.hole:
                    told = list(frames([replace(step, token=rank, after=other)], setup.seats))
                    assert told == list(frames([step], setup.seats))


@given(seeds)
def test_chips_are_never_staked_twice_or_made_from_nothing(seed):
    setup, steps = random_game(BLACKJACK, seed)
    rules = setup.rules
    chips = [rules.chips] * len(setup.seats)
    for step in steps:
        if step.move is blackjack.Action.RESTART:
            chips[step.before.turn] = rules.chips
        for seat in range(len(chips)):
            view = step.after.view(seat)
            if step.after.rounds > step.before.rounds and rules.bets:
                chips[seat] += (view.net or 0) * view.standing.bet
            assert view.standing.chips == chips[seat]
            assert not rules.bets or 0 <= view.staked <= chips[seat]
