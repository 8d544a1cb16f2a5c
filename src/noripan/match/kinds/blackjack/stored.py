"""A blackjack position as the drills store it."""

from fractions import Fraction

from msgspec import Struct, json

from noripan.blackjack import Action, Hand, Phase, Rules, Standing, View
from noripan.blackjack.counting import load_system
from noripan.blackjack.counting.systems import DECK_SIZE, decks_to_count
from noripan.blackjack.engine.round import QUESTIONS
from noripan.blackjack.engine.shoe import full_shoe, without
from noripan.blackjack.engine.view import newcomer
from noripan.core.errors import ImpossiblePosition
from noripan.locale import _
from noripan.match.kinds.blackjack.trainer import Conversion, CountedView, Trainer

_BETS_IN_A_DRILL = 100
"""Chips enough for any move."""


class _Stored(Struct, omit_defaults=True):
    phase: Phase
    hands: tuple[Hand, ...]
    active: int
    upcard: str
    actions: tuple[Action, ...]
    system: str | None = None
    count: int = 0

    @property
    def is_a_decision(self) -> bool:
        hand = self.hands[self.active]
        is_open = len(hand.cards) >= 2 and not hand.is_bust
        asked = QUESTIONS[self.phase][0] if self.phase in QUESTIONS else ()
        return is_open and set() < set(self.actions) <= set(asked)


def to_text(view: View, counted: CountedView | None) -> str:
    stored = _Stored(view.phase, view.hands, view.active, view.upcard, view.actions)
    if counted:
        stored.system, stored.count = counted.trainer.system.name, counted.count
    return json.encode(stored).decode()


def conversion_to_text(conversion: Conversion) -> str:
    return json.encode((conversion.system.name, conversion.running, conversion.unseen)).decode()


def from_text(rules: Rules, text: str) -> View | Conversion:
    stored = json.decode(text, type=_Stored | tuple[str, int, int])
    return _view(rules, stored) if isinstance(stored, _Stored) else _conversion(rules, *stored)


def off_a_full_shoe(view: View) -> View:
    return _view(view.rules, json.decode(to_text(view, None), type=_Stored))


def _conversion(rules: Rules, system_name: str, running: int, unseen: int) -> Conversion:
    system, size = load_system(system_name), decks_to_count(rules) * DECK_SIZE
    if not (system.is_balanced and 0 < unseen <= size and abs(running) <= size):
        raise ImpossiblePosition(_("There is nothing to decide just now."))
    return Conversion(rules, system, running, unseen)


def _view(rules: Rules, stored: _Stored) -> View:
    """The position off a full shoe, with the count if the move turns on it."""
    if not stored.is_a_decision:
        raise ImpossiblePosition(_("There is nothing to decide just now."))
    cards = [stored.upcard, *(card for hand in stored.hands for card in hand.cards)]
    bet = newcomer(rules).bet
    view = View(
        rules=rules,
        phase=stored.phase,
        hands=stored.hands,
        active=stored.active,
        dealer=Hand((stored.upcard,)),
        unseen=without(rules, full_shoe(rules), cards),
        actions=stored.actions,
        hole_is_down=rules.dealer_peeks,
        standing=Standing(Fraction(_BETS_IN_A_DRILL * bet), bet),
    )
    if stored.system is None:
        return view
    system = load_system(stored.system)
    system.start(rules)  # which refuses an infinite deck
    return Trainer(system).counted(view, stored.count)
