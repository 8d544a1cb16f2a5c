"""Playing by keyboard."""

from playwright.sync_api import expect

from noripan import blackjack
from tests.web.page.driving import (
    CLASSIC,
    at_rest,
    button,
    faces,
    press,
    press_in_korean,
    stop_time,
)


def test_the_keyboard_works_with_a_korean_layout_on(server, visit):
    page = visit(f"/table/{server.table_for(CLASSIC, '61626 66')}")
    press(page, "1", "3", "5")
    press_in_korean(page, "KeyR", "ㄱ")
    assert faces(page) == "66666"
    press(page, "ArrowUp", "ArrowUp", "Enter")
    expect(page.locator('[data-box="yacht"] b')).to_have_text("50")

    page.goto(f"{server.url}/#/table/{server.table_for(blackjack.load_rules(), '5 K 6 7 9')}")
    expect(button(page, "Hit")).to_be_visible()
    press_in_korean(page, "KeyH", "ㅗ")
    press_in_korean(page, "KeyS", "ㄴ")
    expect(page.locator(".result.win")).to_contain_text("20")


def test_space_rolls_wherever_the_focus_was_left(server, visit):
    page = visit(f"/table/{server.table_for(CLASSIC, '16666 2 6')}")
    press(page, "ArrowDown", "2", "3", "4", "5", "Space")
    expect(page.locator(".status")).to_contain_text("1 roll left")
    button(page, "Menu").click()
    page.keyboard.press("Escape")
    at_rest(page)
    page.locator(".die-place").nth(1).click()
    page.locator(".die-place").nth(1).click()
    press(page, "Space")
    expect(page.locator(".status")).to_contain_text("no rolls left")
    assert faces(page) == "66666"


def test_enter_twice_on_the_roll_button_rolls_once(server, visit):
    page = visit(f"/table/{server.table_for(CLASSIC, '12266 13346')}", clock=True)
    at_rest(page)
    page.locator("button.roll").focus()
    stop_time(page)
    page.keyboard.press("Enter")
    expect(page.locator(".content:not([data-busy]) .status")).to_contain_text("1 roll left")
    page.keyboard.press("Enter")
    page.clock.resume()
    assert faces(page) == "13346"
