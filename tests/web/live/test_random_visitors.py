"""Visitors who come, go and tap at random never jam a blackjack table."""

import asyncio
import json
from contextlib import suppress
from random import Random

import pytest

from noripan import blackjack
from noripan.core.errors import NoripanError
from noripan.match.setup import Seat, Setup
from noripan.web.keys import Visitor
from noripan.web.live import attendance, messages, room, turns
from noripan.web.live.rooms import Rooms
from tests.web.serving import dealing

MOVES = ["again", "restart", "sit-out", "insure", "decline", "hit", "stand", "split", "surrender"]
STEPS = 600


def random_command(random, table):
    revision, seat = turns.revision(table), random.randrange(len(table.setup.seats) + 1)
    ticket = random.choice([each.ticket for each in table.seating.arrivals] or [""])
    if random.random() < 0.7:
        move = random.choice([*MOVES, *["bet 20"] * 4]) if random.random() < 0.97 else "leave"
        return messages.Play(revision, move, sure=True)
    return random.choice(
        [
            *[messages.Join(random.choice("ABCDEFG"), sure=True)] * 3,
            *[messages.TakeBack()] * 2,
            messages.Rematch(revision),
            messages.Withdraw(revision),
            messages.AddBot(revision, "basic"),
            messages.Remove(revision, seat),
            messages.HandOver(seat),
            messages.Admit(ticket),
            messages.TurnAway(ticket),
        ]
    )


async def visit_at_random(random, here):
    table, windows, rounds = here.table, {}, 0
    visitors = [Visitor(is_host=place == 0, seat_key=f"key {place}") for place in range(7)]
    await here.obey(room.Window(visitors[0]), messages.Start(turns.revision(table)))
    for _step in range(STEPS):
        place = random.choice([0, *range(len(visitors))])
        if place not in windows:
            here.enter(windows.setdefault(place, room.Window(visitors[place])))
        elif random.random() < 0.05:
            here.leave(windows.pop(place))
        else:
            with suppress(NoripanError):
                await here.obey(windows[place], random_command(random, table))
        while windows and turns.bot_is_due(table):
            assert not here._bots.done()
            await asyncio.sleep(0.001)
        for window in windows.values():
            while not window.outbox.empty():
                assert json.loads(window.outbox.get_nowait())["type"] == "update"
        if windows and not table.match.is_over:
            awaited, attending = set(turns.awaited(table)), table.attendance
            assert awaited
            if (attending.connected - attending.away) & set(table.match.present):
                assert awaited <= attending.connected
            keys = [key for key in table.seating.seat_keys if key]
            assert len(keys) == len(set(keys))
            rounds = max(rounds, table.match.state.rounds)
    here.close()
    return rounds


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("preset", ["house", "casino"])
def test_someone_who_is_there_can_always_move(store, monkeypatch, preset, seed):
    monkeypatch.setattr(room, "BOT_PAUSE", 0)
    monkeypatch.setattr(attendance, "SECONDS_TO_RECONNECT", 0)
    changes = {"chips": 40, "surrender": "early"} if preset == "casino" else {}
    setup = Setup(blackjack.load_rules(preset, **changes), (Seat("Host"),))
    here = Rooms(store).open_shared(setup, hints=False)
    with dealing("", seed):
        assert asyncio.run(visit_at_random(Random(seed), here)) > 0
