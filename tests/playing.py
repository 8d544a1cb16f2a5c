"""Random rule sets and random play, for any test."""

from noripan.blackjack import Action, Bet, Phase
from noripan.core.errors import RulesError
from noripan.core.rules.options import Ratio
from noripan.match.kinds.yacht import YACHT
from noripan.match.match import Match
from noripan.match.setup import Setup


def random_rules(kind, random):
    """Any rule set at all, drawn option by option."""
    while True:
        settings = {key: _setting(option, random) for key, option in kind.rulebook.options.items()}
        try:
            return kind.rules_from(kind.rulebook.check(settings))
        except RulesError:  # a joker without the yacht box
            continue


def _setting(option, random):
    if isinstance(option, Ratio):
        return random.choice(["1:1", "3:2", "6:5", "7:3"])
    if option.bounds is None or (option.words and random.random() < 0.5):
        return random.choice(option.words)
    low, high = option.bounds
    return (
        round(random.uniform(low, high), 2)
        if isinstance(high, float)
        else random.randint(low, high)
    )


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
