"""What a reload or a change of language must not lose."""

import pytest
from playwright.sync_api import expect

from noripan.match.setup import Seat
from tests.web.page.driving import (
    CASINO,
    CLASSIC,
    button,
    faces,
    press,
)


def reload(page):
    page.reload()


def switch_language(page):
    button(page, "한국어").click()
    expect(button(page, "English")).to_be_visible()


either_way = pytest.mark.parametrize("redraw", [reload, switch_language])


@either_way
def test_each_die_keeps_its_place(server, visit, redraw):
    page = visit(f"/table/{server.table_for(CLASSIC, '12646 323')}")
    press(page, "3", "5", "r")
    expect(page.locator(".status")).to_contain_text("1 roll left")
    press(page, "4")
    assert faces(page) == "32636"
    redraw(page)
    assert faces(page) == "32636"
    held = [die.get_attribute("aria-pressed") for die in page.locator(".die-place").all()]
    assert held == ["false", "false", "true", "true", "true"]


@either_way
def test_the_charts_rules_are_kept(visit, redraw):
    page = visit("/chart")
    page.locator("[value=casino-h17]").check()
    redraw(page)
    expect(page.locator("[value=casino-h17]")).to_be_checked()


@either_way
def test_the_setup_form_is_kept(visit, redraw):
    page = visit()
    page.get_by_role("link", name="With friends").first.click()
    page.locator("[value=yatzy]").check()
    page.get_by_label("Your name").fill("An")
    redraw(page)
    expect(page.locator("[value=yatzy]")).to_be_checked()
    expect(page.locator(".field input")).to_have_value("An")


@either_way
def test_a_guests_half_typed_name_is_kept(server, visit, redraw):
    table = server.call("share", rules={"game": "yacht"}, name="Host")["table"]
    page = visit(f"/table/{table}", host=False)
    page.get_by_label("Your name").fill("민")
    redraw(page)
    expect(page.locator(".field input")).to_have_value("민")


@either_way
def test_the_player_under_review_is_kept(server, visit, redraw):
    host = server.sit(server.table_for(CLASSIC, seats=(Seat("Ann"), Seat("Bo"))))
    host.score()
    host.score()
    page = visit("/review/1")
    page.get_by_label("Whose review").select_option(index=1)
    redraw(page)
    expect(page.locator(".overview option:checked")).to_contain_text("Bo")


@either_way
def test_a_bet_being_put_together_is_kept(server, visit, redraw):
    page = visit(f"/table/{server.table_for(CASINO)}")
    button(page, "Add 25 to the bet").click()
    redraw(page)
    expect(page.get_by_role("spinbutton")).to_have_value("35")


def test_a_drills_question_is_kept(visit):
    page = visit("/drill/yacht")
    dice, card = faces(page), page.locator(".score-card").inner_text()
    page.reload()
    assert (faces(page), page.locator(".score-card").inner_text()) == (dice, card)
