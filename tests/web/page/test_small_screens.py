"""All that matters can be seen and reached on a phone."""

from itertools import pairwise

import pytest
from playwright.sync_api import expect

from noripan import yacht
from noripan.match.setup import Seat
from tests.web.page.driving import (
    CASINO,
    CLASSIC,
    at_rest,
    button,
    check_with_axe,
    overlap,
)

SMALL = {"width": 320, "height": 568}
UPRIGHT = {"width": 390, "height": 664}
SIDEWAYS = {"width": 664, "height": 340}


@pytest.mark.parametrize("language", ["English", "한국어"])
def test_a_turn_needs_no_scrolling_on_a_phone(server, visit, language):
    rules = yacht.load_rules("yatzy", extra_yacht_bonus=100)
    seats = tuple(Seat(letter * 32) for letter in "가나다WXY")
    page = visit(f"/table/{server.table_for(rules, seats=seats)}", phone=True)
    if language != "English":
        button(page, language).tap()
        expect(page.locator("h1")).to_have_text("요트 다이스")
    at_rest(page)
    expect(page.locator("button.preview")).to_have_count(15)
    for control in page.locator(".row:has(.preview), .die-place, button.roll, .player").all():
        expect(control).to_be_in_viewport(ratio=0.99)
        assert control.bounding_box()["height"] >= 32
    size = page.evaluate("[document.body.scrollWidth, document.body.scrollHeight]")
    assert size == [390, 664]
    check_with_axe(page)


def visit_on(visit, path, size):
    page = visit(path, phone=True)
    page.set_viewport_size(size)
    return page


def test_a_long_name_leaves_the_rolls_in_sight(server, visit):
    table = server.table_for(CLASSIC, seats=(Seat("W" * 32), Seat("Bo")))
    page = visit_on(visit, f"/table/{table}", SMALL)
    expect(page.locator(".status").get_by_text("2 rolls left")).to_be_in_viewport(ratio=0.99)
    is_cut = "text => text.scrollWidth > text.clientWidth"
    assert not page.locator(".status").get_by_text("2 rolls left").evaluate(is_cut)


def test_the_faces_of_real_dice_are_wide_enough_for_a_finger(server, visit):
    page = visit_on(visit, f"/table/{server.table_for(CLASSIC, real_dice=True)}", SMALL)
    at_rest(page)
    for name in ["Erase", "Undo", *(f"I threw a {face}" for face in range(1, 7))]:
        expect(button(page, name)).to_be_in_viewport(ratio=0.99)
        assert button(page, name).bounding_box()["width"] >= 40


@pytest.mark.parametrize("size", [SMALL, UPRIGHT, SIDEWAYS])
def test_every_card_of_four_split_hands_shows_its_corner(server, visit, size):
    table = server.table_for(CASINO, "2 6 2 K  2 2  3 2 3 4  3 3 4 5  4 4 5  5 K")
    host = server.sit(table)
    for move in ["bet 10", *["split"] * 3, *["hit"] * 3, "stand", *["hit"] * 3, "stand", "hit"]:
        assert "problem" not in host.play(move)
    page = visit_on(visit, f"/table/{table}", size)
    at_rest(page)
    expect(page.locator(".hands .hand")).to_have_count(4)
    boxes = [card.bounding_box() for card in page.locator(".hands .card").all()]
    assert len(boxes) == 14
    for card, next_card in pairwise(boxes):
        assert next_card["x"] - card["x"] >= card["width"] / 4 >= 7


@pytest.mark.parametrize("size", [SMALL, {"width": 320, "height": 480}])
def test_the_result_covers_no_card(server, visit, size):
    table = server.table_for(CASINO, "K A 9 7")
    host = server.sit(table)
    for move in ["bet 100", "insure", "stand"]:
        assert "problem" not in host.play(move)
    page = visit_on(visit, f"/table/{table}", size)
    at_rest(page, ".result")
    for part in page.locator(".hand .card, .hand .count").all():
        assert not overlap(page.locator(".result"), part)


def test_a_yacht_drills_verdict_covers_nothing_and_can_be_closed(visit):
    page = visit("/drill/yacht", phone=True)
    page.locator("button.preview").first.tap()
    at_rest(page, ".verdict")
    for part in (".paper", ".tray"):
        assert not overlap(page.locator(".coach"), page.locator(part))
    assert page.locator(".coach").evaluate("coach => coach.scrollWidth <= coach.clientWidth")
    button(page, "Close").tap()
    expect(page.locator(".verdict")).to_have_count(0)
    button(page, "Why?").tap()
    expect(page.locator(".verdict")).to_be_visible()


def test_a_blackjack_drills_verdict_shows_its_notes(visit, noripan):
    noripan("play blackjack --deal 'K 6 Q 9 K'", "h", "n")
    page = visit("/drill/blackjack", phone=True)
    button(page, "Hit").tap()
    expect(page.get_by_text("The dealer busts")).to_be_in_viewport(ratio=0.99)
    expect(page.locator(".verdict")).to_be_in_viewport(ratio=0.99)
    for card in page.locator(".hand .card").all():
        assert not overlap(page.locator(".coach"), card)
    assert len({value.bounding_box()["y"] for value in page.locator(".hint .value").all()}) == 1


def test_a_tap_on_a_move_in_a_blackjack_hint_shows_its_chances(server, visit):
    table = server.table_for(CASINO, "10 7 6 10")
    assert "problem" not in server.sit(table).play("bet 10")
    page = visit_on(visit, f"/table/{table}", UPRIGHT)
    button(page, "Hint").tap()
    expect(page.locator(".coach .why:visible")).to_have_text("wins 27%, ties 6%, loses 68%")
    page.locator(".coach li button", has_text="Stand").tap()
    expect(page.locator(".coach .why:visible")).to_have_text("wins 26%, loses 74%")


@pytest.mark.parametrize(
    ("rules", "deal", "move", "parts"),
    [
        (CLASSIC, "22355", None, ".row:has(.preview), .die-place, button.roll"),
        (CASINO, "10 7 6 10", "bet 10", ".hand .card, .hand .count, .moves button"),
    ],
    ids=["yacht", "blackjack"],
)
def test_a_hint_covers_nothing(server, visit, rules, deal, move, parts):
    table = server.table_for(rules, deal)
    if move:
        server.sit(table).make(move)
    page = visit(f"/table/{table}", phone=True)
    button(page, "Hint").tap()
    for size in (UPRIGHT, SMALL, SIDEWAYS):
        page.set_viewport_size(size)
        at_rest(page, ".hint")
        for part in page.locator(parts).all():
            expect(part).to_be_in_viewport(ratio=0.95)
            assert not overlap(page.locator(".coach"), part)
