"""Yacht in the page."""

import re

import pytest
from playwright.sync_api import expect

from noripan import yacht
from noripan.match.match import Match
from noripan.match.setup import Habits, Seat
from tests.web.page.driving import (
    CLASSIC,
    LOWER_BOXES,
    at_rest,
    button,
    check_with_axe,
    faces,
    press,
    score,
)


def test_a_whole_game_of_yacht_against_a_bot_and_its_review(visit, store):
    page = visit()
    assert "host" not in page.url
    check_with_axe(page)
    page.get_by_role("link", name="Set up").first.click()
    page.locator("[value=classic]").check()
    page.get_by_text("Change the rules").click()
    page.get_by_label("Rolls in a turn").select_option("2")
    for box in LOWER_BOXES:
        page.get_by_role("combobox", name=box, exact=True).select_option("Not on the card")
    button(page, "Easy bot").click()
    check_with_axe(page)
    button(page, "Start the game").click()

    first = faces(page)
    expect(page.locator("#news")).to_contain_text(f"You rolled {' '.join(first)}.")
    for place in (1, 3):
        page.locator(".die-place").nth(place).click()
    button(page, "Roll 3 dice").click()
    expect(button(page, "Choose a box")).to_be_disabled()
    assert faces(page)[1::2] == first[1::2]
    for _turn in range(7):
        score(page)
    expect(button(page, "Play again")).to_be_visible()
    totals = [str(card.total) for card in Match.resume(store, 1).state.cards]
    expect(page.locator(".row.total .cell")).to_have_text(totals)
    expect(page.locator("#news")).to_contain_text(page.locator(".result").inner_text())

    page.get_by_role("link", name="Review").click()
    expect(page.locator(".figures .main dd")).to_have_text(totals[0])
    page.get_by_role("slider").click(position={"x": 48, "y": 100})
    expect(page.locator(".lesson h2")).to_have_text("Turn 1, roll 1")
    assert faces(page) == first
    page.keyboard.press("ArrowRight")
    expect(page.locator(".lesson h2")).to_have_text("Turn 1, roll 2")
    check_with_axe(page)


@pytest.mark.parametrize("moving", [True, False])
def test_dice_tumble_unless_motion_is_reduced(server, visit, moving):
    page = visit(f"/table/{server.table_for(CLASSIC, '12266 13346')}", moving=moving)
    page.evaluate("""() => {
        const { animate } = Element.prototype;
        window.motions = 0;
        Element.prototype.animate = function (...how) {
            window.motions++;
            return animate.apply(this, how);
        };
    }""")
    press(page, "r")
    assert faces(page) == "13346"
    assert page.evaluate("window.motions") == (5 if moving else 0)


def test_real_dice_undo_and_the_coachs_question(server, visit):
    table = server.table_for(CLASSIC, real_dice=True, habits=Habits(coach=True))
    page = visit(f"/table/{table}")
    for face in "23456":
        button(page, f"I threw a {face}").click()
    button(page, "Score 2 in Twos").click()
    expect(page.get_by_role("dialog")).to_contain_text("Coach: “Score Twos” gives up")
    check_with_axe(page)
    button(page, "Think again").click()
    button(page, "Score 30 in Large Straight").click()
    expect(page.locator(".row.total .cell")).to_have_text("30")
    button(page, "Undo").click()
    expect(page.locator(".row.total .cell")).to_have_text("0")
    assert faces(page) == "23456"


def throw(page, dice):
    for face in dice:
        button(page, f"I threw a {face}").tap()


@pytest.fixture
def after_anns_score(server, visit):
    table = server.table_for(CLASSIC, real_dice=True, seats=(Seat("Ann"), Seat("Bo")))
    page = visit(f"/table/{table}", phone=True)
    throw(page, "23456")
    button(page, "Score 30 in Large Straight").tap()
    expect(page.locator(".status")).to_contain_text("Bo's turn")
    return page


def test_undo_takes_back_a_half_entered_throw_and_no_more(after_anns_score):
    page = after_anns_score
    throw(page, "11")
    button(page, "Undo").tap()
    assert faces(page) == "none" * 5
    expect(page.locator(".player b")).to_have_text(["30", "0"])


def test_what_was_undone_leaves_the_tray_and_the_log(after_anns_score):
    page = after_anns_score
    expect(page.locator(".lately")).to_contain_text("Ann scored 30")
    button(page, "Undo").tap()
    expect(page.locator(".player b")).to_have_text(["0", "0"])
    expect(page.locator(".lately")).to_be_empty()
    expect(page.locator(".log li").first).to_have_text("Ann rolled 2 3 4 5 6.")


def test_a_tapped_hint_lights_the_box_on_the_players_own_card(server, visit):
    table = server.table_for(CLASSIC, "66666", seats=(Seat("Ann"), Seat("Bo")))
    page = visit(f"/table/{table}", phone=True)
    page.locator(".player").last.tap()
    button(page, "Hint").tap()
    page.locator(".hint button", has_text="Score Yacht").tap()
    expect(page.locator(".row.advised").get_by_label("Score 50 in Yacht")).to_be_visible()


def test_a_korean_score_card_has_no_english(server, visit):
    page = visit(f"/table/{server.table_for(yacht.load_rules('yahtzee'))}")
    button(page, "한국어").click()
    expect(page.locator(".score-card")).to_contain_text("에이스")
    assert not re.search("[A-Za-z]", page.locator(".score-card").text_content())


def test_a_die_is_drawn_whole(server, visit):
    page = visit(f"/table/{server.table_for(CLASSIC)}")
    at_rest(page)
    assert page.locator(".dice .die > *").count() == page.locator(".dice .die > :visible").count()
