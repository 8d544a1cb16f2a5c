"""The form that is made from the declarations of the rules."""

import pytest
from playwright.sync_api import expect

from tests.web.page.driving import at_rest, check_with_axe


def test_a_casinos_table_is_described_priced_and_played(visit):
    page = visit("/new/blackjack", phone=True)
    page.locator("[value=european]").check()
    page.get_by_text("Change the rules").click()
    expect(page.locator("div.house-edge")).to_contain_text("off the top")
    page.get_by_label("A dealer blackjack takes the opening bet only").check()
    expect(page.locator("div.house-edge tr").last).to_contain_text("opening bet only: on-0.1")
    page.get_by_label("The dealer peeks for blackjack").check()
    expect(page.get_by_label("A dealer blackjack takes the opening bet only")).to_be_hidden()
    check_with_axe(page)

    page.get_by_label("Smallest bet").fill("5000")
    page.get_by_label("Smallest bet").blur()
    expect(page.locator(".in-view")).to_contain_text("more than the starting chips")
    expect(page.locator(".in-view")).to_be_in_viewport()
    page.get_by_label("Smallest bet").fill("25")
    page.get_by_label("Smallest bet").blur()
    page.locator(".submit button, button.submit").click()
    at_rest(page)
    name = "European (Smallest bet: 25, The dealer peeks for blackjack: on, "
    expect(page.locator("header")).to_contain_text(name)
    page.evaluate("location.hash = '/'")
    expect(page.locator(".game.blackjack")).to_contain_text(name)


def test_fixed_points_start_at_a_usual_score_and_errors_use_the_forms_words(visit, server):
    page = visit("/new/yacht")
    page.get_by_text("Change the rules").click()
    page.locator("select[aria-label='Full House']").select_option("Fixed points")
    expect(page.locator("input[aria-label='Full House']")).to_have_value("25")
    page.evaluate("location.hash = '/chart'")
    page.get_by_text("Change the rules").click()
    page.get_by_label("Blackjack pays", exact=True).fill("lots")
    page.get_by_label("Blackjack pays", exact=True).blur()
    expect(page.locator(".in-view")).to_contain_text("“Blackjack pays” cannot be 'lots'")


@pytest.mark.parametrize("locale", ["en-US", "ko-KR"])
@pytest.mark.parametrize("game", ["yacht", "blackjack"])
def test_no_options_name_is_broken_inside_a_word_on_a_phone(visit, game, locale):
    page = visit(f"/new/{game}", phone=True, locale=locale)
    page.locator("details:has(.options) summary").tap()
    too_narrow = """names => names.filter((name) => {
        const width = name.clientWidth;
        name.style.cssText = "flex: none; width: min-content; overflow-wrap: normal";
        return name.clientWidth > width;
    }).map((name) => name.textContent)"""
    expect(page.locator(".option > span:visible").first).to_be_visible()
    assert page.locator(".option > span:visible").evaluate_all(too_narrow) == []
