"""The requests that only one game has. Shared code finds them here, and never names a game."""

from noripan.web.api import blackjack
from noripan.web.api.calls import Call

HOST_CALLS: list[Call] = [*blackjack.CALLS]
GUEST_CALLS: list[Call] = [*blackjack.GUEST_CALLS]
