"""The reasons for refusing a blackjack move."""

from noripan.core.game import Refusal
from noripan.locale import N_

BET_FIRST = Refusal(N_("Place a bet first."))
SURRENDER_FIRST = Refusal(N_("Say first whether you surrender."))
INSURANCE_FIRST = Refusal(N_("Take or decline insurance first."))
HAND_FIRST = Refusal(N_("Play your hand first."))
ROUND_OVER = Refusal(N_("The round is over."))
CANNOT_AFFORD = Refusal(N_("You do not have the chips for that."))
TOO_FEW_CHIPS = Refusal(N_("You cannot cover the smallest bet. Start afresh, or leave."))
STILL_HAS_CHIPS = Refusal(N_("You can start afresh only when you cannot cover the smallest bet."))
ALONE_AT_THE_TABLE = Refusal(N_("You can sit out only while others are at the table."))
JOIN_BETWEEN_ROUNDS = Refusal(N_("A player can join between rounds only."))
SEAT_TAKEN = Refusal(N_("That player is already at the table."))
SPLIT_ACE_TAKES_ONE = Refusal(N_("A split ace takes one card only."))
NO_DOUBLING = Refusal(N_("These rules have no doubling."))
DOUBLE_TOO_LATE = Refusal(N_("You can double on your first two cards only."))
NO_DOUBLE_AFTER_SPLIT = Refusal(N_("These rules allow no double after a split."))
NO_DOUBLING_SPLIT_ACES = Refusal(N_("These rules allow no double on a split ace."))
NO_SPLITTING = Refusal(N_("These rules have no splitting."))
NOT_A_PAIR = Refusal(N_("Only two cards of the same value can be split."))
NO_RESPLIT_ACES = Refusal(N_("These rules allow aces to be split once only."))
NO_SURRENDER = Refusal(N_("These rules have no surrender."))
NO_SURRENDER_TO_AN_ACE = Refusal(N_("These rules allow no surrender against an ace."))
SURRENDER_DECLINED = Refusal(N_("The time to surrender was before the dealer's peek."))
SURRENDER_TOO_LATE = Refusal(N_("You can surrender as your first move only."))


def bet_too_small(least: int) -> Refusal:
    if least == 1:
        return Refusal(N_("The smallest bet is 1 chip."))
    return Refusal(N_("The smallest bet is {least:,} chips."), {"least": least})


def bet_over_the_limit(most: int) -> Refusal:
    return Refusal(N_("The largest bet at this table is {most:,}."), {"most": most})


def bet_too_large(most: int) -> Refusal:
    return Refusal(N_("You can bet {most:,} at most: that is all you have."), {"most": most})


def table_is_full(most: int) -> Refusal:
    return Refusal(N_("The table is full: it has {most} places."), {"most": most})


def no_such_seat(new: int) -> Refusal:
    return Refusal(N_("There is no such seat. The next newcomer takes seat {new}."), {"new": new})


def too_many_seats(most: int) -> Refusal:
    return Refusal(
        N_("One game takes {most} different players at most. Start a new game."), {"most": most}
    )


def wrong_total_to_double(totals: str) -> Refusal:
    return Refusal(N_("These rules allow a double on hard {totals} only."), {"totals": totals})


def too_many_hands(most: int) -> Refusal:
    return Refusal(N_("These rules allow {most} hands at most."), {"most": most})


def not_in_the_shoe(card: str) -> Refusal:
    return Refusal(N_("The shoe holds no {card}."), {"card": card})
