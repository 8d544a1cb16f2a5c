"""Tapping again when a tap was ignored, as a player does.

Playwright checks a control as the finger comes down. If the page changes before the finger is up
again, the control moves or turns fresh, and takes no tap: see taps.js. No wait beforehand rules
that out, so a locator's taps and clicks are repeated until a control takes one. The tests of the
guard itself tap at points, with `page.touchscreen`, and those are never repeated.
"""

from functools import wraps

from playwright.sync_api import Error, Locator

ATTEMPTS = 3  # a control that keeps missing taps is a fault
# A click follows its mouseup at once, by touch too.
NOTE_EACH_TAP = """{
  const controls = "button, a, input, select, label, summary, [role=slider]";
  const isTaken = ({ target }) => target.closest(controls)?.matches(":not([data-fresh])");
  const on = (type, listen) =>
    addEventListener(type, (event) => listen(event, document.documentElement.dataset), true);
  on("pointerdown", (event, page) => { page.tap = isTaken(event) ? "begun" : "elsewhere"; });
  on("mouseup", (event, page) => { if (page.tap === "begun") page.tap = "missed"; });
  on("click", (event, page) => { if (isTaken(event)) page.tap = "taken"; });
}"""


def was_missed(page):
    return page.locator("html:not([data-tap=begun])").get_attribute("data-tap") == "missed"


def until_taken(action):
    @wraps(action)
    def act(control, **options):
        for _ in range(ATTEMPTS):
            try:
                action(control, **options)
            except Error:  # as when a box that was to be checked is not
                if not was_missed(control.page):
                    raise
            if not was_missed(control.page):
                return
        raise AssertionError(f"{control} missed {ATTEMPTS} taps")

    return act


def repeat_missed_taps(monkeypatch):
    """For pages that run `NOTE_EACH_TAP`."""
    for name in ("tap", "click", "check", "uncheck"):
        monkeypatch.setattr(Locator, name, until_taken(getattr(Locator, name)))
