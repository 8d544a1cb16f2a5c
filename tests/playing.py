"""Random play, for any test."""

from noripan.blackjack import Action, Bet, Phase
from noripan.match.kinds.yacht import YACHT
from noripan.match.match import Match
from noripan.match.setup import Setup


def random_move(state, random):
    """A legal move that never leaves a blackjack table."""
    view = state.view()
    if getattr(view, "phase", None) is Phase.BETTING:
        bets = view.standing.bets(view.rules)[:50]
        return Bet(random.choice(bets)) if bets else Action.RESTART
    return random.choice([move for move in state.legal_moves() if move is not Action.LEAVE])


def played(store, rules, random, *, moves=None, seed=None, **setup):
    """A match after that many random moves, or a whole game of Yacht."""
    match, _ = Match.start(store, Setup(rules, **setup), seed=seed)
    assert moves is not None or match.setup.kind is YACHT
    while not match.is_over and moves != 0:
        match.play(match.bot_move() if match.awaits_bot else random_move(match.state, random))
        moves = moves and moves - 1
    return match
