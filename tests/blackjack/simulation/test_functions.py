"""The short way that a function's rounds take through the engine, against a whole `Game`."""

from collections import Counter
from random import Random

import pytest

from noripan.blackjack import Action, Game
from noripan.blackjack.engine.cards import RANKS
from noripan.blackjack.simulation.functions import Pile, play_by_function
from noripan.core.chance import Chance
from noripan.core.table import Table
from noripan.match.kinds.blackjack import BLACKJACK
from tests.random_rules import random_rules


@pytest.mark.parametrize("seed", range(12))
def test_a_function_sees_what_a_table_shows_for_the_same_cards(seed, monkeypatch):
    random, drawn, choices = Random(seed), [], []
    small_shoe = {"decks": 1, "penetration": 0.9, "max_hands": 4} if seed % 2 else {}
    rules = random_rules(BLACKJACK, random, bets=False, **small_shoe)
    draw = Pile.draw
    monkeypatch.setattr(Pile, "draw", lambda *given: drawn.append(draw(*given)) or drawn[-1])

    def strategy(view):
        choices.append((view, random.choice(view.actions)))
        return choices[-1][1]

    play_by_function(rules, None, strategy, 150, seed)
    table = Table(Game.start(rules), Chance.start(0, tuple(drawn)))
    for view, move in choices:
        while table.view.net is not None:
            table.play(Action.AGAIN)
        assert table.view == view
        table.play(move)


@pytest.mark.parametrize("decks", [1, "infinite"])
def test_a_pile_deals_every_rank_alike(decks):
    rules = random_rules(BLACKJACK, Random(0), decks=decks)
    round, pile, firsts = Game.start(rules).round, Pile(rules, 1), Counter()
    for _shoe in range(2600):
        firsts[pile.draw(round)] += 1
        pile.discard()
    assert all(145 < firsts[rank] < 255 for rank in RANKS)  # 200, within four deviations
