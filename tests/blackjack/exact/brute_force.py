"""A slow, obvious solver: the game engine itself, played through every card, in fractions."""

from collections import Counter
from fractions import Fraction
from functools import reduce

from noripan.blackjack import Action, Bet, Game, Hand, Phase
from noripan.blackjack.engine.cards import RANKS
from noripan.blackjack.engine.game import Opening
from noripan.blackjack.hand_rules import blackjack_comes_first, is_charlie, payoffs
from noripan.core.game import CHANCE

# Between moves of equal value, which changes a split's value.
PREFERENCE = (Action.STAND, Action.HIT, Action.DOUBLE, Action.SURRENDER, Action.SPLIT)


class ShoeRanOut(Exception):
    pass


def opened(rules, counts):
    """A round about to be dealt from these ten counts. Every ten-value is a 10."""
    game = Game.start(rules, Opening((*counts, *[0] * (len(RANKS) - len(counts)))))
    return game.apply(Bet(rules.min_bet)) if rules.bets else game


def draws(game):
    if not any(game.round.shoe):
        raise ShoeRanOut
    total = sum(game.round.shoe)
    return [(Fraction(n, total), game.apply_chance(card)) for card, n in game.odds().items()]


def essence(game):
    """The state without the order of its cards, so that what is alike is searched once."""
    hands = [
        Hand(tuple(sorted(hand.cards)), hand.from_split, hand.doubled, hand.stood, hand.surrendered)
        for hand in game.round.player.hands
    ]
    finished = sorted(
        (min(hand.total, 22), hand.doubled, is_charlie(hand, game.rules))
        for hand in hands[: game.round.player.active]
    )
    dealer = (
        game.round.dealer.total,
        game.round.dealer.is_soft,
        min(len(game.round.dealer.cards), 3),
    )
    split_card = game.round.player.hands[0].cards[:1]
    playing = hands[game.round.player.active :]
    return (
        game.phase,
        game.round.player.insured,
        game.round.shoe,
        game.round.hole,
        dealer,
        split_card,
        tuple(finished),
        tuple(playing),
    )


def _sign(payoff):
    return (payoff > 0) - (payoff < 0)


class BruteForce:
    """The best play of an unsplit hand, and CDZ- after a split. Insurance is declined."""

    def __init__(self, rules, counts):
        self.start = opened(rules, counts)
        self._worth = {}
        self._values = {}
        self._results = {}

    def expected_return(self):
        return self.worth(self.start)

    def worth(self, game):
        if game.phase is Phase.SETTLED:
            return game.round.player.net
        key = essence(game)
        if key not in self._worth:
            if game.turn is CHANCE:
                self._worth[key] = sum(chance * self.worth(after) for chance, after in draws(game))
            else:
                self._worth[key] = self.worth(game.apply(self.move(game.view())))
        return self._worth[key]

    def move(self, view):
        if view.phase is Phase.INSURANCE:
            return Action.DECLINE
        if view.phase is Phase.SURRENDER:
            cards, upcard = view.hand.cards, view.upcard
            return max(view.actions, key=lambda move: self.offer_value(cards, upcard, move))
        if view.hand.from_split and Action.SPLIT in view.actions:
            return Action.SPLIT
        moves = [move for move in PREFERENCE if move in view.actions]
        return max(moves, key=lambda move: self.value(view.hand.cards, view.upcard, move))

    def value(self, cards, upcard, move):
        """The value of a move for these cards as an unsplit hand, over every hole card."""
        key = tuple(sorted(cards)), upcard, move
        if key not in self._values:
            games = self.games_with(cards, upcard)
            self._values[key] = sum(
                chance * self.worth(game.apply(move)) for chance, game in games
            ) / sum(chance for chance, _ in games)
        return self._values[key]

    def results(self, game):
        """How many hands are won, tied and lost, on average, in the rounds that are played out.

        A round that a dealer's blackjack settles as dealt counts once, and apart.
        """
        if game.phase is Phase.SETTLED:
            round = game.round
            if blackjack_comes_first(game.rules) and round.dealer.is_blackjack:
                return Counter({(_sign(round.player.net), "as dealt"): 1})
            return Counter(map(_sign, payoffs(round.player.hands, round.dealer, game.rules)))
        key = essence(game)
        if key not in self._results:
            if game.turn is CHANCE:
                self._results[key] = self._average_results(draws(game))
            else:
                self._results[key] = self.results(game.apply(self.move(game.view())))
        return self._results[key]

    def chances(self, games, move):
        """Of winning, tying and losing: the shares of the hands, where the round is played out."""
        results = self._average_results([(chance, game.apply(move)) for chance, game in games])
        signs = (1, 0, -1)
        played = 1 - sum(results[sign, "as dealt"] for sign in signs)
        hands = sum(results[sign] for sign in signs)
        return [played * results[sign] / hands + results[sign, "as dealt"] for sign in signs]

    def _average_results(self, games):
        average, total = Counter(), sum(chance for chance, _ in games)
        for chance, game in games:
            for result, count in self.results(game).items():
                average[result] += Fraction(chance) / total * count
        return average

    def offer_value(self, cards, upcard, *moves):
        """The value of these answers to the offers that follow the deal, over every hole card."""
        key = tuple(sorted(cards)), upcard, moves
        if key not in self._values:
            self._values[key] = sum(
                chance * self.worth(reduce(Game.apply, moves, game))
                for chance, game in self.games_as_dealt(cards, upcard)
            )
        return self._values[key]

    def games_as_dealt(self, cards, upcard):
        game = self.start.apply_chance(cards[0]).apply_chance(upcard).apply_chance(cards[1])
        return draws(game) if game.rules.dealer_peeks else [(1, game)]

    def games_with(self, cards, upcard):
        """Each state, with its odds, in which the player has a move to make on these cards."""
        games = []
        for chance, state in self.games_as_dealt(cards, upcard):
            while state.phase in (Phase.SURRENDER, Phase.INSURANCE):
                state = state.apply(Action.DECLINE)
            for card in cards[2:]:
                if state.phase is not Phase.PLAYING or card not in state.odds():
                    break
                state = state.apply(Action.HIT)
                chance *= Fraction(state.odds()[card], sum(state.round.shoe))
                state = state.apply_chance(card)
            if state.phase is Phase.PLAYING and state.round.player.hands[0].cards == tuple(cards):
                games.append((chance, state))
        return games


def can_run_out(game):
    """Whether any cards and any legal moves lead to a draw from an empty shoe."""
    searched = set()

    def search(state):
        if state.phase is Phase.SETTLED or (key := essence(state)) in searched:
            return
        searched.add(key)
        if state.turn is CHANCE:
            for _, after in draws(state):
                search(after)
        else:
            for move in state.legal_moves():
                search(state.apply(move))

    try:
        search(game)
    except ShoeRanOut:
        return True
    return False
