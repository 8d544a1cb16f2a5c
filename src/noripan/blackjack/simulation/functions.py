"""Rounds played on the engine, by a strategy that is a Python function."""

from collections import defaultdict
from collections.abc import Callable
from random import Random

from msgspec.structs import replace

from noripan.blackjack.counting.systems import System
from noripan.blackjack.engine.moves import Action, read_token
from noripan.blackjack.engine.round import Round, dealt_in
from noripan.blackjack.engine.shoe import full_shoe, needs_shuffle
from noripan.blackjack.engine.view import View, newcomer
from noripan.blackjack.rules import Rules
from noripan.blackjack.simulation.results import Tallies, Tally
from noripan.core.errors import IllegalMove, MalformedInput
from noripan.core.typed import quoted
from noripan.locale import _

StrategyFunction = Callable[[View], Action | str]


class Pile:
    """The cards of a round's shoe, one by one. Drawing from it is quicker than `Chance`."""

    def __init__(self, rules: Rules, seed: int) -> None:
        self._random = Random(seed).random
        self._runs_down = rules.decks != "infinite"
        self._cards: list[str] = []

    def discard(self) -> None:
        self._cards = []

    def draw(self, round: Round) -> str:
        if not self._cards:
            for rank, count in round.odds().items():
                self._cards += [rank] * count
        place = int(self._random() * len(self._cards))
        return self._cards.pop(place) if self._runs_down else self._cards[place]


def play_by_function(
    rules: Rules, system: System | None, strategy: StrategyFunction, rounds: int, seed: int
) -> Tallies:
    """One seat that never bets or leaves needs no `Game` around its rounds."""
    rules = replace(rules, bets=False)
    pile, shoe, shuffled = Pile(rules, seed), full_shoe(rules), False
    standing, alone = newcomer(rules), (dealt_in(0, 1, None),)
    tallies: defaultdict[int, Tally] = defaultdict(Tally)
    for played in range(rounds):
        round = Round(rules, shoe, alone)
        count = (
            system.count_at_bet(round.view(alone[0], standing, shuffled, played)) if system else 0
        )
        round = round.deal(*[pile.draw(round) for _card in range(round.first_cards_due)])
        while (net := round.players[0].net) is None:
            if round.actions:
                view = round.view(round.players[0], standing, shuffled, played)
                round = round.apply(_checked(strategy(view), round))
            else:
                round = round.deal(pile.draw(round))
        tallies[count][net.numerator / net.denominator] += 1
        standing, shoe = standing.after(net, rules), round.shoe
        if shuffled := needs_shuffle(rules, shoe):
            shoe = full_shoe(rules)
            pile.discard()
    return dict(tallies)


def _checked(chosen: object, round: Round) -> Action:
    try:
        move = read_token(str(chosen))
        if refusal := round.refusal(move):
            raise refusal.error()
    except (IllegalMove, MalformedInput) as error:
        choice = _(
            "The strategy chose {move} with {cards} against {upcard}.",
            move=quoted(chosen),
            cards=" ".join(round.player.hand.cards),
            upcard=round.upcard,
        )
        raise type(error)(f"{choice} {error}") from None
    assert isinstance(move, Action)
    return move
