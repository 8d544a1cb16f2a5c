"""A bad connection is seen, and recovered from."""

import pytest
from playwright.sync_api import expect

from tests.web.page.driving import (
    CLASSIC,
    at_rest,
    button,
    faces,
    stop_time,
)
from tests.web.page.relay import Relay
from tests.web.serving import PATIENCE, keep_jobs_here


@pytest.fixture
def relay(server):
    with Relay(server.port) as relay:
        yield relay


def check_it_says_so_within_five_seconds(page):
    for _second in range(5):
        page.clock.run_for(1000)
    expect(page.get_by_text("Reconnecting…")).to_be_visible()
    page.clock.resume()


def test_a_silent_socket_is_noticed_and_renewed(server, visit, relay):
    table = server.table_for(CLASSIC, "12266 13346")
    page = visit(f"/table/{table}", phone=True, clock=True, port=relay.port)
    at_rest(page)
    stop_time(page)
    relay.lose_everything()
    page.locator("button.roll").tap()
    check_it_says_so_within_five_seconds(page)
    relay.mend()
    expect(page.get_by_text("Reconnecting…")).to_be_hidden()
    page.locator("button.roll").tap()
    expect(page.locator(".status")).to_contain_text("1 roll left")
    assert faces(page) == "13346"


def test_a_quiet_table_keeps_telling_the_page_that_it_is_there(server):
    host = server.sit(server.table_for(CLASSIC))
    assert host.socket.recv(PATIENCE) == '{"type":"pulse"}'


def test_a_silent_request_is_noticed_and_sent_again(visit, relay):
    page = visit(phone=True, clock=True, port=relay.port)
    page.get_by_role("link", name="History").tap()  # so that its code is here
    page.get_by_role("link", name="Play").tap()
    at_rest(page, ".home")
    stop_time(page)
    relay.lose_everything()
    with page.expect_request("**/api/history*"):
        page.get_by_role("link", name="History").tap()
    check_it_says_so_within_five_seconds(page)
    relay.mend()
    expect(page.get_by_text("No games yet")).to_be_visible()
    expect(page.get_by_text("Reconnecting…")).to_be_hidden()


def test_a_lost_reply_to_taking_a_seat_leaves_the_same_seat(server, visit, relay):
    (host,) = server.share(start=False)
    page = visit(f"/table/{host.link}", host=False, phone=True, port=relay.port)
    page.get_by_label("Your name").fill("민수")
    relay.lose_replies()
    button(page, "Take a seat").tap()
    while len(host.table["seats"]) == 1:
        host.until("update")
    relay.cut()
    relay.mend()
    expect(page.locator(".seats li").last).to_contain_text("you")
    expect(page.locator(".seats .name")).to_have_text(["Host", "민수"])


def test_a_lost_reply_to_play_leaves_one_table(server, visit, relay):
    page = visit(phone=True, port=relay.port)
    page.wait_for_load_state("networkidle")
    relay.lose_replies()
    button(page, "Play").first.tap()
    while not list(server.site.rooms):
        page.wait_for_timeout(20)
    relay.cut()
    page.get_by_text("does not answer").tap()
    relay.mend()
    button(page, "Play").first.tap()
    at_rest(page)
    assert len(list(server.site.rooms)) == 1


def test_a_screen_whose_code_did_not_arrive_offers_another_try(visit, relay):
    page = visit(phone=True, port=relay.port)
    relay.cut()
    page.get_by_role("link", name="History").tap()
    expect(button(page, "Try again")).to_be_visible()
    relay.mend()
    button(page, "Try again").tap()
    expect(page.get_by_text("No games yet")).to_be_visible()


def test_a_drill_goes_on_after_a_restart(server, visit, monkeypatch):
    page = visit("/drill/yacht", phone=True)
    at_rest(page)
    server.restart()
    keep_jobs_here(monkeypatch)  # a real restart ends the worker, which holds the question
    with page.expect_response("**/api/question*"):
        page.locator("button.preview").first.tap()
    page.get_by_text("no longer open").tap()
    at_rest(page)
    page.locator("button.preview").first.tap()
    expect(page.locator(".verdict")).to_be_visible()


def test_a_failed_next_offers_another_try(visit, relay):
    page = visit("/drill/yacht", phone=True, port=relay.port)
    page.locator("button.preview").first.tap()
    at_rest(page, ".verdict")
    relay.lose_everything()
    button(page, "Next").tap()
    expect(page.locator(".waiting")).to_be_visible()
    relay.cut()
    expect(button(page, "Try again")).to_be_visible()
    relay.mend()
    button(page, "Try again").tap()
    expect(page.locator("button.preview").first).to_be_visible()
    expect(page.locator("#bar")).to_contain_text("of 1 right")


def test_a_throw_that_was_not_taken_leaves_the_tray(server, visit, relay):
    table = server.table_for(CLASSIC, real_dice=True)
    page = visit(f"/table/{table}", phone=True, port=relay.port)
    at_rest(page)
    relay.cut()
    for face in "23456":
        button(page, f"I threw a {face}").tap()
    expect(page.get_by_text("The connection dropped")).to_be_visible()
    assert faces(page) == "none" * 5
