"""Games in which a Python function plays, on the ordinary engine."""

from collections import Counter
from collections.abc import Callable, Sequence

import numpy as np

from noripan.core.chance import Chance
from noripan.core.errors import IllegalMove, MalformedInput
from noripan.core.table import Table
from noripan.core.typed import quoted
from noripan.locale import _
from noripan.yacht.bots import bot_move
from noripan.yacht.engine.game import Game, Position
from noripan.yacht.engine.moves import Move
from noripan.yacht.rules import Rules
from noripan.yacht.simulation.results import Tally

Strategy = str | Callable[[Position], Move | str]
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
        game = _play_out(Table(Game.start(rules, players), chance), seated)
        cards.append(game.cards[seat])
        totals = game.returns()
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


def _play_out(table: Table[Move, Game], seated: Sequence[Strategy]) -> Game:
    while not table.is_over:
        game = table.view
        position, strategy = game.position, seated[game.seat]
        if callable(strategy):
            move = strategy(position)
        else:
            move = bot_move(strategy, position, game.opponents)
        try:
            table.play(move)
        except (IllegalMove, MalformedInput) as error:
            choice = _(
                "The strategy chose {move} with the dice {dice}.",
                move=quoted(move),
                dice=" ".join(map(str, position.dice)),
            )
            raise type(error)(f"{choice} {error}") from None
    return table.view
