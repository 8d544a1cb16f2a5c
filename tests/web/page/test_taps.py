"""A tap does what the player saw: by touch, on a phone."""

import pytest
from playwright.sync_api import expect

from tests.web.page.driving import (
    CLASSIC,
    at_rest,
    button,
    centre,
    double_tap,
    faces,
    stop_time,
)


@pytest.fixture
def page(server, visit):
    page = visit(f"/table/{server.table_for(CLASSIC, '12346 13346')}", phone=True, clock=True)
    at_rest(page)
    return page


def check_no_box_was_tapped(page, point):
    """There must be a box to tap at that point, or the test would show nothing."""
    at_rest(page)
    expect(page.locator("dialog, .score-card b")).to_have_count(0)
    under = "([x, y]) => document.elementFromPoint(x, y).className"
    assert "preview" in page.evaluate(under, point)


def test_a_double_tap_on_a_hint_line_writes_no_box(page):
    button(page, "Hint").tap()
    at_rest(page, ".hint")
    x, y = centre(page.locator(".hint button").first)
    double_tap(page, (x - 80, y), once_there_is=".coach:empty")
    check_no_box_was_tapped(page, (x - 80, y))


def test_a_double_tap_on_continue_writes_no_box(page):
    page.get_by_role("link", name="Home").tap()
    at_rest(page, ".continue button")
    point = centre(page.locator(".continue button"))
    double_tap(page, point, once_there_is=".content:not([data-busy]) button.preview")
    check_no_box_was_tapped(page, point)


def test_a_double_tap_on_the_menus_close_button_writes_no_box(page):
    button(page, "Menu").tap()
    at_rest(page, "dialog")
    point = centre(button(page, "Close"))
    double_tap(page, point, once_there_is="body:not(:has(dialog[open]))")
    check_no_box_was_tapped(page, point)


def test_a_question_cannot_be_answered_before_it_is_seen(page):
    point, anyway = centre(page.locator("[data-box=yacht]")), button(page, "Play it anyway")
    double_tap(page, point, once_there_is="dialog", second_point=lambda: centre(anyway))
    expect(anyway).to_be_visible()
    button(page, "Think again").tap()
    check_no_box_was_tapped(page, point)


def test_a_double_tap_rolls_once(page):
    rolled = ".content:not([data-busy]) .status:has-text('1 roll left')"
    double_tap(page, centre(page.locator("button.roll")), once_there_is=rolled)
    assert faces(page) == "13346"


def test_quick_taps_on_what_has_not_changed_all_count(page):
    points = [centre(die) for die in page.locator(".die-place").all()[:4]]
    points.append(centre(page.locator("button.roll")))
    stop_time(page)
    for point in points:
        page.touchscreen.tap(*point)
    page.clock.resume()
    expect(page.locator(".status")).to_contain_text("1 roll left")
    assert faces(page) == "12341"


def test_a_double_tap_removes_one_player(visit):
    page = visit("/new/yacht", phone=True, clock=True)
    for _ in range(2):
        button(page, "Easy bot").tap()
    at_rest(page, ".seats")
    button(page, "Remove Player 2").scroll_into_view_if_needed()
    one_left = ".seats li:nth-child(2):last-child"
    double_tap(page, centre(button(page, "Remove Player 2")), once_there_is=one_left)
    at_rest(page, ".seats")
    expect(page.locator(".seats li")).to_have_count(2)


def test_a_seat_is_taken_back_at_one_tap_while_bots_are_moving(server, visit):
    (host,) = server.share(start=False)
    page = visit(f"/table/{host.link}", host=False, phone=True, moving=True, clock=True)
    page.get_by_label("Your name").fill("Guest")
    button(page, "Take a seat").tap()
    expect(page.get_by_text("Waiting for the host")).to_be_visible()
    host.sync().change("start")
    host.change("handover", seat=1)
    at_rest(page, "[data-id=takeback]")
    point = centre(button(page, "Take my seat back"))
    stop_time(page)  # the page now stays in the middle of showing the first move
    host.score()
    while host.scene["turn"] == 1:
        host.until("update")
    page.wait_for_selector("[data-busy]")
    page.touchscreen.tap(*point)
    assert not host.until("update")["table"]["seats"][1]["is_bot"]


@pytest.mark.parametrize("way", ["tap", "click"])
def test_a_tap_is_ignored_if_the_page_changes_under_the_finger(page, way):
    """The locator then taps again, which every other test of the page relies on."""
    page.evaluate("""() => {
        window.fingers = 0;
        addEventListener("pointerdown", ({ target }) => {
            if (++fingers === 1) target.closest("[data-moment]").dataset.moment = "another";
        });
    }""")
    getattr(page.locator("button.roll"), way)()
    expect(page.locator(".status")).to_contain_text("1 roll left")
    assert (page.evaluate("fingers"), faces(page)) == (2, "13346")
