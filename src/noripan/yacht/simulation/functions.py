"""Games in which a Python function plays, on the ordinary engine."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice

import numpy as np

from noripan.core.chance import Chance
from noripan.core.errors import IllegalMove, MalformedInput
from noripan.core.typed import quoted
from noripan.locale import _
from noripan.yacht.bots import bot_move
from noripan.yacht.boxes import DICE, FACES
from noripan.yacht.engine.card import Card
from noripan.yacht.engine.game import Position
from noripan.yacht.engine.moves import Keep, Move, as_move
from noripan.yacht.rules import Rules
from noripan.yacht.simulation.results import Tally

StrategyFunction = Callable[[Position], Move | str]
Strategy = str | StrategyFunction
"""A bot's level, or a function."""

CHUNK = 50
DUEL_CHUNK = 60


def play_on_the_engine(
    rules: Rules, strategies: Sequence[Strategy], games: int, seed: int
) -> Tally:
    """The tally is the first strategy's. It takes each seat in turn."""
    cards, chance, players = [], Chance.start(seed), len(strategies)
    winners: Counter[int] = Counter()
    for number in range(games):
        seat = number % players
        seated = [strategies[(other - seat) % players] for other in range(players)]
        finished = play_out(rules, seated, chance.throws(FACES))
        cards.append(finished[seat])
        totals = [card.total for card in finished]
        if totals[seat] == max(totals):
            winners[totals.count(totals[seat])] += 1
        chance = chance.for_next_game()
    points = np.array([[card.filled[box] for box in rules.boxes] for card in cards])
    return Tally(
        Counter(card.total for card in cards),
        np.array([points.sum(axis=0), (points == 0).sum(axis=0)]),
        sum(card.bonus > 0 for card in cards),
        winners,
    )


def play_out(rules: Rules, seated: Sequence[Strategy], faces: Iterator[int]) -> list[Card]:
    """The cards of a `Game` on these dice. It is far quicker for taking a whole roll at a step."""
    cards = [Card(rules)] * len(seated)
    for _turn in rules.boxes:
        for seat, strategy in enumerate(seated):
            if not callable(strategy):
                opponents = cards[seat + 1 :] + cards[:seat]
                strategy = partial(_bot_move, strategy, opponents)
            cards[seat] = _after_turn(cards[seat], strategy, faces)
    return cards


def _bot_move(level: str, opponents: Sequence[Card], position: Position) -> Move:
    return bot_move(level, position, opponents)


def _after_turn(card: Card, strategy: StrategyFunction, faces: Iterator[int]) -> Card:
    position = Position(card, tuple(islice(faces, DICE)), card.rules.rolls - 1)
    while isinstance(move := _checked(strategy(position), position), Keep):
        thrown = islice(faces, DICE - len(move.dice))
        position = Position(card, (*move.dice, *thrown), position.rerolls - 1)
    return card.write(move.box, position.dice)


def _checked(chosen: Move | str, position: Position) -> Move:
    try:
        move = as_move(chosen)
        if refusal := position.refusal(move):
            raise refusal.error()
    except (IllegalMove, MalformedInput) as error:
        choice = _(
            "The strategy chose {move} with the dice {dice}.",
            move=quoted(chosen),
            dice=" ".join(map(str, position.dice)),
        )
        raise type(error)(f"{choice} {error}") from None
    return move
