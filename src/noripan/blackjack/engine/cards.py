"""Cards, hands and their totals."""

from msgspec import Struct

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
ACE = "A"
TWENTY_ONE = 21

VALUES = {rank: min(place + 1, 10) for place, rank in enumerate(RANKS)}
"""What each rank counts, with the ace at its lower value."""

_SOFT_ACE_ADDS = 10

Cards = tuple[str, ...]


class Hand(Struct, frozen=True):
    cards: Cards = ()
    from_split: bool = False
    doubled: bool = False
    stood: bool = False
    surrendered: bool = False

    @property
    def hard_total(self) -> int:
        total = 0
        for card in self.cards:  # twice as quick as sum() on so few
            total += VALUES[card]
        return total

    @property
    def total(self) -> int:
        hard = self.hard_total
        soft = hard + _SOFT_ACE_ADDS
        return soft if soft <= TWENTY_ONE and ACE in self.cards else hard

    @property
    def is_soft(self) -> bool:
        return ACE in self.cards and self.total != self.hard_total

    @property
    def is_bust(self) -> bool:
        return self.hard_total > TWENTY_ONE

    @property
    def is_blackjack(self) -> bool:
        is_as_dealt = len(self.cards) == 2 and not self.from_split
        return is_as_dealt and ACE in self.cards and self.total == TWENTY_ONE

    @property
    def is_pair(self) -> bool:
        return len(self.cards) == 2 and VALUES[self.cards[0]] == VALUES[self.cards[1]]

    @property
    def is_split_ace(self) -> bool:
        return self.from_split and self.cards[0] == ACE

    @property
    def stakes(self) -> int:
        """How many opening bets ride on the hand."""
        return 2 if self.doubled else 1
