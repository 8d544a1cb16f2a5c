"""Blackjack in the page."""

from playwright.sync_api import expect

from noripan import blackjack
from tests.web.page.driving import (
    CASINO,
    at_rest,
    button,
    check_with_axe,
    press,
)


def test_a_whole_game_of_blackjack_with_chips(server, visit):
    deal = "8 6 8 10 3 K 9 7  K A 9 Q"
    page = visit(f"/table/{server.table_for(blackjack.load_rules('casino'), deal)}", moving=True)
    button(page, "Clear the bet").click()
    button(page, "Add 25 to the bet").click()
    button(page, "Deal").click()
    expect(page.get_by_role("img", name="a card face down")).to_have_count(1)
    button(page, "Hint").click()
    expect(page.locator(".hint li").first).to_contain_text("Split")
    check_with_axe(page)
    for move in ("Split", "Double", "Stand"):
        button(page, move).click()
    expect(page.locator(".result.win")).to_contain_text("+75")
    expect(page.locator("#news")).to_contain_text("The dealer draws 7: 23.")
    check_with_axe(page)
    press(page, "Enter")
    expect(button(page, "Take insurance")).to_be_visible()
    press(page, "y")
    expect(page.locator(".result")).to_contain_text("Insurance pays")
    expect(page.locator(".purse")).to_contain_text("1,075")
    at_rest(page)
    button(page, "Menu").click()
    button(page, "Leave the table").click()
    expect(page.get_by_role("link", name="Review")).to_be_visible()
    assert server.call("history")["rows"][0]["finished"]


def test_a_fresh_purse_is_not_staked_whole(server, visit):
    page = visit(f"/table/{server.table_for(CASINO, 'K 9 7 K  K 9 7 K')}", phone=True)
    page.get_by_label("Your bet").fill("1000")
    button(page, "Deal").tap()
    button(page, "Stand").tap()
    expect(page.locator(".question")).to_contain_text("Start afresh with 1,000?")
    button(page, "Deal").tap()
    expect(button(page, "Stand")).to_be_enabled()
    expect(page.locator(".purse")).to_contain_text("990")
