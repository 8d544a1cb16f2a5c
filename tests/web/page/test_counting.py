"""Counting in the page: the trainer at a table, the drill, and the counting page."""

import re

from playwright.sync_api import expect

from noripan.match.kinds.blackjack import drill
from noripan.web.api.blackjack import counting, runs
from tests.web.page.driving import at_rest, button, check_with_axe, overlap, press
from tests.web.serving import dealing, keep_jobs_here


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_the_trainer_from_set_up_to_review(visit):
    page = visit("/new/blackjack", phone=True)
    page.locator("[value=casino]").check()
    page.get_by_role("switch", name="Counting trainer").check()
    page.get_by_label("Units at 0").fill("1,2,4")
    with dealing("10 " * 12):
        button(page, "Start the game").tap()
        expect(page.locator(".discards")).to_have_text("About 0 of 6 decks gone")
    button(page, "Hint").tap()
    expect(page.locator(".hint")).to_contain_text("1 (≤ 0), 2 (+1), 4 (≥ +2)")
    button(page, "Clear the bet").tap()
    page.locator(".hint li button").tap()
    expect(page.get_by_role("spinbutton", name="Your bet")).to_have_value("10")
    page.set_viewport_size({"width": 320, "height": 568})
    assert not overlap(button(page, "Hint"), page.locator(".bet-picker"))
    button(page, "Add 25 to the bet").tap()
    for _round in range(3):
        button(page, "Deal").tap()
        button(page, "Stand").tap()
    expect(page.locator(".trainer")).to_contain_text("What is the running count?")
    button(page, "Answer").tap()
    for key in ("1", "2", "Plus or minus", "Answer"):
        button(page.get_by_role("dialog"), key).tap()
    expect(page.locator(".verdict")).to_have_text("Right!")
    check_with_axe(page)
    page.reload()
    press(page, "c")
    expect(page.get_by_role("dialog")).to_contain_text("10×12")
    page.evaluate("location.hash = '/review/1'")
    expect(page.locator(".lesson")).to_contain_text("the ramp's bet at this count")
    expect(page.locator(".lesson .grade")).to_have_text("mistake")


def test_the_counting_drill_and_its_stats(visit, monkeypatch):
    keep_jobs_here(monkeypatch)
    monkeypatch.setattr(drill, "FIRST_PACE", 0.2)
    page = visit("/drill", phone=True)
    page.get_by_role("link", name="Counting").tap()
    button(page, "Start").tap()
    at_rest(page, ".count-pad")
    told = page.locator("#news p").all_text_contents()
    assert re.fullmatch(r"[2-9JQKA]|10", told[-2])  # a screen reader hears each card
    for key in ("9", "9", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".verdict")).to_contain_text("not +99")
    check_with_axe(page)
    button(page, "Next").tap()
    expect(page.locator(".discards")).to_contain_text("decks gone")
    page.get_by_label("What to practise").select_option("Index plays")
    page.locator(".answering .buttons button").first.tap()
    expect(page.locator(".answering")).to_contain_text("or more")
    assert fits(page)
    page.evaluate("location.hash = '/stats'")
    expect(page.locator(".stats h3")).to_have_text(
        ["Running count · Answers: 1", re.compile("Index")]
    )
    check_with_axe(page)


def test_the_blackjack_drill_keeps_to_pairs(visit):
    page = visit("/drill/blackjack")
    page.get_by_label("What to practise").select_option("Pairs")
    for _question in range(3):
        button(page, "Split").click()
        button(page, "Next").click()


def test_the_counting_page_leads_to_a_table_with_its_ramp(visit, monkeypatch):
    keep_jobs_here(monkeypatch)
    monkeypatch.setattr(runs, "ROUNDS", 3_000_000)
    monkeypatch.setattr(counting, "_runs", runs.Runs())
    page = visit(phone=True)
    page.get_by_role("link", name="Card counting").tap()
    expect(page.locator(".indices tbody tr").first).to_contain_text("Insurance")
    expect(page.locator(".ramp dd").last).to_have_text("12")
    check_with_axe(page)
    assert fits(page)
    expect(page.locator(".preset").first).to_contain_text("Casino")  # no infinite deck is offered
    expect(page.get_by_text("Gain is in units")).to_be_hidden()  # as is its column
    page.get_by_label("Top bet").fill("x")
    expect(page.locator(".risk")).to_contain_text("'x' is not a whole number")
    page.get_by_label("Top bet").fill("20")
    expect(page.locator(".ramp dd").last).to_have_text("20")
    button(page, "Train at a table").tap()
    button(page, "Hint").tap()
    expect(page.locator(".hint")).to_contain_text("20 (≥")
