"""A first visit fetches only what it shows."""

import pytest

from noripan.web import limits
from tests.web.page.driving import at_rest
from tests.web.serving import CASINO_BLACKJACK, CLASSIC_YACHT

GUESTS = 6


def fetched(page):
    return page.evaluate("performance.getEntriesByType('resource').map((each) => each.name)")


def test_the_front_page_fetches_no_board(visit):
    names = fetched(visit())
    assert any(name.endswith("home.js") for name in names)
    assert [name for name in names if "/live/" in name or "board" in name] == []


@pytest.mark.parametrize("rules", [CLASSIC_YACHT, CASINO_BLACKJACK], ids=["yacht", "blackjack"])
def test_six_guests_at_one_address_leave_a_quarter_of_its_allowance(server, visit, rules):
    host, _guest = server.share("A", rules=rules)
    page = visit(f"/table/{host.link}", host=False, phone=True)
    at_rest(page)
    names = fetched(page)
    assert [name for name in names if "/screens/" in name] == []
    # Not among the resources: the page itself, its socket, and perhaps its icon and manifest.
    assert GUESTS * (len(names) + 4) <= limits.REQUESTS_AT_ONCE * 3 / 4
