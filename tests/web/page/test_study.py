"""History, stats, drills and the chart."""

import pytest
from playwright.sync_api import expect

from tests.web.page.driving import (
    button,
    check_with_axe,
)


def test_history_stats_drills_and_the_chart(visit, noripan):
    noripan("play blackjack --deal 'K 6 Q 9 K'", "h", "n")
    page = visit("/stats")
    expect(page.locator(".listing").last).to_contain_text("Hard 17 or more")
    check_with_axe(page)
    page.get_by_role("link", name="Practice").click()
    expect(page.locator(".question")).to_contain_text("You missed this one before")
    button(page, "Stand").click()
    expect(page.locator(".verdict")).to_have_text("Right!")
    check_with_axe(page)

    page.evaluate("location.hash = '/chart'")
    page.locator("[value=casino-h17]").check()
    expect(page.locator(".legend")).to_contain_text("Surrender")

    page.evaluate("location.hash = '/history'")
    expect(page.locator(".history li")).to_contain_text("-1 bet in 1 round")
    check_with_axe(page)
    button(page, "Delete").click()
    button(page.get_by_role("dialog"), "Delete").click()
    expect(page.get_by_text("No games yet")).to_be_visible()


@pytest.mark.parametrize(("call", "taps"), [("delete", ["Delete"] * 2), ("resume", ["Continue"])])
def test_a_late_answer_leaves_the_next_screen_alone(visit, noripan, call, taps):
    noripan("play yacht", "chance", "q")
    page, held = visit("/history"), []
    page.route(f"**/api/{call}*", lambda route: held.append(route))
    for name in taps:
        button(page, name).last.click()
    page.get_by_role("link", name="Home").click()
    expect(page.locator(".home")).to_be_visible()
    with page.expect_request_finished(lambda request: f"/api/{call}" in request.url):
        held[0].continue_()
    page.evaluate("import('/js/server.js').then(({ call }) => call('ping'))")
    assert (page.title(), page.evaluate("location.hash")) == ("noripan", "#/")
