"""Rounds that stop at each decision. The order of play is that of `engine/round.py`."""

from typing import Any

import numpy as np

from noripan.blackjack.chart import UPCARDS, column_of
from noripan.blackjack.engine.cards import RANKS, VALUES
from noripan.blackjack.hand_rules import INSURANCE_COSTS, Need
from noripan.core.numeric.kernels import kernel, part
from noripan.envs.batch import (
    FINISHED,
    FORFEITED,
    GOING,
    LUCK,
    START,
    WAIT,
    Array,
    Outputs,
    random_below,
)
from noripan.envs.blackjack.tables import (
    DECLINE,
    DOUBLE,
    HIT,
    INSURE,
    MOST_HANDS,
    SPLIT,
    STAND,
    SURRENDER,
    Tables,
)

PLAYING, INSURANCE, EARLY_SURRENDER, SETTLED = range(4)

_MOST_CARDS = 128
"""More than five hands can take, even if all are aces."""

ROUND = np.dtype(
    [
        *LUCK,
        ("net", "f8"),
        ("hands", "i2", MOST_HANDS),  # states
        *((name, "u1") for name in ("phase", "active", "last", "insured", "moved", "legal")),
        *((name, "u1") for name in ("upcard", "hole", "dealer")),
        ("gone", "u1", len(RANKS)),
        ("seen", "u1", len(UPCARDS)),  # by value
        ("draws", "u1", _MOST_CARDS),  # places in `RANKS`
        ("moves", "u1", _MOST_CARDS),
    ],
    align=True,
)

# The columns of an observation.
TOTAL, UPCARD, SOFT, CARDS, PAIR, PHASE, INSURED, SPLIT_CARD, WAITING, RESULTS = range(10)
STAKES = RESULTS + MOST_HANDS - 1
SEEN = STAKES + MOST_HANDS - 1
WIDTH = SEEN + len(UPCARDS)

_RANKS = len(RANKS)
_CARD_OF_RANK = np.array([UPCARDS.index(column_of(rank)) for rank in RANKS], np.uint8)
_VALUE = np.array([VALUES[card] for card in UPCARDS], np.uint8)
_INSURANCE_COSTS = float(INSURANCE_COSTS)
_INSURANCE_NEEDS = int(Need.BLACKJACK_OR_NOT)
_ANY_ACTION = 0xFF


@kernel
def step_rounds(
    rounds: Array, actions: Array, scripted: int, tables: Tables, outputs: Outputs
) -> None:
    for place in range(len(rounds)):
        round, action = rounds[place], actions[place]
        if action == WAIT:
            continue
        status = GOING
        if action == START:
            _deal(round, scripted, tables)
        elif not round.legal >> action & 1:
            _forfeit(round, tables)
            status = FORFEITED
        else:
            if round.phase != SETTLED:  # or else the deal settled it, and any action collects
                _move(round, action, tables)
            status = FINISHED if round.phase == SETTLED else GOING
        outputs.status[place] = status
        outputs.rewards[place] = 0.0 if status == GOING else round.net
        _observe(round, tables, outputs, place)


@part
def _deal(round: Any, scripted: int, tables: Tables) -> None:
    round.scripted = scripted
    round.drawn = round.moved = round.active = round.last = round.insured = round.hands[0] = 0
    for rank in range(_RANKS):
        round.gone[rank] = 0
    for value in range(len(round.seen)):
        round.seen[value] = 0
    _hit(round, tables)
    round.upcard = round.dealer = _turn_up(round, _draw(round, tables))
    _hit(round, tables)
    if tables.peeks:
        round.hole = _draw(round, tables)
        round.dealer = tables.dealers[round.upcard].after_card[round.hole]
    if tables.hands[round.hands[0]].offered_surrender[round.upcard]:
        round.phase, round.legal = EARLY_SURRENDER, 1 << SURRENDER | 1 << DECLINE
    else:
        _offer_insurance(round, tables)


@part
def _move(round: Any, action: int, tables: Tables) -> None:
    round.moves[round.moved] = action
    round.moved += 1
    if round.phase == INSURANCE:
        round.insured = action == INSURE
    elif action == DECLINE:
        _offer_insurance(round, tables)
        return
    else:
        hand = tables.hands[round.hands[round.active]].after_move[action]
        round.hands[round.active] = hand
        if action == SPLIT:  # the hands that wait are all alike, so the new one can go last
            round.last += 1
            round.hands[round.last] = hand
        elif action in (HIT, DOUBLE):
            _hit(round, tables)
    _play_on(round, tables)


@part
def _offer_insurance(round: Any, tables: Tables) -> None:
    if tables.dealers[round.upcard].offers_insurance:
        round.phase, round.legal = INSURANCE, 1 << INSURE | 1 << DECLINE
    else:
        _play_on(round, tables)


@kernel
def _play_on(round: Any, tables: Tables) -> None:
    """On to the next decision, or else to the dealer."""
    has_blackjack = tables.dealers[round.dealer].is_blackjack
    while True:
        if tables.hands[round.hands[round.active]].cards < 2:
            _hit(round, tables)
        hand = tables.hands[round.hands[round.active]]
        legal = hand.choices[round.last, round.upcard]
        if legal and not has_blackjack:
            round.phase, round.legal = PLAYING, legal
            return
        if not hand.result:  # it is open, but has no choice
            round.hands[round.active] = hand.after_move[STAND]
        if round.active == round.last:
            _settle(round, tables)
            return
        round.active += 1


@part
def _settle(round: Any, tables: Tables) -> None:
    if tables.peeks:
        _turn_up(round, round.hole)
    need = round.insured * _INSURANCE_NEEDS
    for place in range(round.last + 1):
        need = max(need, tables.hands[round.hands[place]].need)
    while tables.dealers[round.dealer].draws[need]:
        card = _turn_up(round, _draw(round, tables))
        round.dealer = tables.dealers[round.dealer].after_card[card]
    net = round.insured * tables.dealers[round.dealer].insurance_payoff
    for place in range(round.last + 1):
        net += tables.payoffs[min(place, 1), tables.hands[round.hands[place]].ending, round.dealer]
    round.phase, round.legal, round.net = SETTLED, _ANY_ACTION, net / tables.parts


@part
def _forfeit(round: Any, tables: Tables) -> None:
    """Every stake on the table is lost."""
    round.phase, round.legal, round.net = SETTLED, _ANY_ACTION, -_INSURANCE_COSTS * round.insured
    for place in range(round.last + 1):
        round.net -= tables.hands[round.hands[place]].stakes


@part
def _hit(round: Any, tables: Tables) -> None:
    card = _turn_up(round, _draw(round, tables))
    round.hands[round.active] = tables.hands[round.hands[round.active]].after_card[card]


@part
def _turn_up(round: Any, card: int) -> int:
    round.seen[_VALUE[card] - 1] += 1
    return card


@part
def _draw(round: Any, tables: Tables) -> int:
    """Pick a rank and one of its copies, and pick again if that very card is gone."""
    rank = round.draws[round.drawn]
    if round.drawn >= round.scripted:
        rank = random_below(round, _RANKS)
        while tables.copies and random_below(round, tables.copies) < round.gone[rank]:
            rank = random_below(round, _RANKS)
    round.draws[round.drawn] = rank
    round.drawn += 1
    round.gone[rank] += 1
    return int(_CARD_OF_RANK[rank])


@part
def _observe(round: Any, tables: Tables, outputs: Outputs, place: int) -> None:
    for action in range(outputs.masks.shape[1]):
        outputs.masks[place, action] = round.legal >> action & 1
    row, hand = outputs.observations[place], tables.hands[round.hands[round.active]]
    row[TOTAL], row[UPCARD], row[SOFT] = hand.total, _VALUE[round.upcard], hand.soft
    row[CARDS], row[PAIR] = hand.cards, hand.choices[round.last, round.upcard] >> SPLIT & 1
    row[PHASE], row[INSURED] = round.phase, round.insured
    row[SPLIT_CARD], row[WAITING] = hand.split, round.last - round.active
    for earlier in range(MOST_HANDS - 1):
        finished, is_played = tables.hands[round.hands[earlier]], earlier < round.active
        row[RESULTS + earlier] = finished.result * is_played
        row[STAKES + earlier] = finished.stakes * is_played
    for value in range(len(round.seen)):
        row[SEEN + value] = round.seen[value]
