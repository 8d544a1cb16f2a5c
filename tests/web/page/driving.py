"""Working the page as a player does."""

from contextlib import suppress

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import Error, expect

from noripan import blackjack, yacht

CASINO = blackjack.load_rules("casino")
CLASSIC = yacht.load_rules("classic")
LOWER_BOXES = ["Four of a Kind", "Full House", "Small Straight", "Large Straight", "Yacht"]
MILLISECONDS_BETWEEN_TAPS = 175


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def at_rest(page, showing=".stage"):
    page.wait_for_selector(f"body:not(:has([data-busy], [data-fresh])) {showing}")


def press(page, *keys):
    for key in keys:
        at_rest(page)
        page.keyboard.press(key)


def press_in_korean(page, code, letter):
    """The event that a Korean layout sends: the key's own place, but a Hangul letter."""
    at_rest(page)
    page.locator("body").dispatch_event("keydown", {"code": code, "key": letter})


def faces(page):
    at_rest(page)
    dice = page.locator(".dice .die").all()
    return "".join(die.get_attribute("data-face") for die in dice)


def score(page):
    """Write the dice in the first box that pays, or else a zero in the first that is open."""
    page.wait_for_selector(".content:not([data-busy]) button.preview")
    paying = page.locator("button.preview:not(.zero)")
    if paying.count():
        paying.first.click()
    else:
        page.locator("button.preview").first.click()
        page.locator("dialog .buttons button").last.click()
    at_rest(page)


def check_with_axe(page):
    options = {"resultTypes": ["violations"], "preload": False}
    findings = Axe().run(page, options=options).response["violations"]
    serious = [each for each in findings if each["impact"] in ("serious", "critical")]
    assert [(each["id"], each["nodes"][0]["html"]) for each in serious] == []


def centre(control):
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def overlap(one, other):
    a, b = one.bounding_box(), other.bounding_box()
    return all(
        a[start] < b[start] + b[size] - 1 and b[start] < a[start] + a[size] - 1
        for start, size in [("x", "width"), ("y", "height")]
    )


def stop_time(page):
    """For a page opened with `clock=True`. Its timers then keep our pace, not this machine's."""
    with suppress(Error):  # the moment has passed, but the clock has stopped all the same
        page.clock.pause_at(page.evaluate("Date.now()") / 1000)


def double_tap(page, point, *, once_there_is, second_point=None):
    """The second tap follows the first one's effect, a moment later by the page's clock."""
    stop_time(page)
    page.touchscreen.tap(*point)
    expect(page.locator(once_there_is).first).to_be_attached()
    page.clock.run_for(MILLISECONDS_BETWEEN_TAPS)
    page.touchscreen.tap(*(second_point() if second_point else point))
    page.clock.resume()
