"""History, stats, drills and the chart."""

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
