"""Playing to win, in Chromium."""

import threading
from random import Random

import pytest
from playwright.sync_api import expect

from noripan import yacht
from noripan.match.kinds.yacht import YachtBots
from noripan.match.match import Match
from noripan.match.setup import Habits, Setup, seats_for
from tests.playing import played
from tests.web.page.driving import CLASSIC, at_rest, button, check_with_axe, score
from tests.web.serving import keep_jobs_here


def test_the_bar_is_offered_as_a_hint_and_then_follows_play(visit, server):
    table = server.table_for(CLASSIC, deal="66666", seats=seats_for(["Ann", "Bo"]))
    page = visit(f"/table/{table}", phone=True)
    button(page, "Show the chances").tap()
    page.locator("dialog").get_by_role("button", name="Show the chances").tap()
    own = page.locator(".win-bar li").first
    expect(own).to_contain_text("Ann~")
    before = own.inner_text()
    score(page)  # in Sixes, which throws the yacht away
    expect(own).not_to_have_text(before, use_inner_text=True)
    check_with_axe(page)
    button(page, "Menu").tap()
    page.get_by_role("switch", name="Chance bar").tap()
    expect(page.locator(".win-bar")).to_be_hidden()


def test_a_narrow_share_shows_no_stump_of_a_name_but_its_players_colour(visit, server):
    seats = seats_for(["Ann", "Maximiliana", "Bartholomew", "Cy"])
    page = visit(f"/table/{server.table_for(CLASSIC, '66666', seats=seats)}", phone=True)
    page.locator(".hint-button").tap()
    button(page, "Close").tap()
    shares = page.locator(".win-bar li")
    expect(shares.first.locator("span")).to_be_in_viewport(ratio=0.9)
    expect(shares.nth(1).locator("span")).not_to_be_in_viewport(ratio=0.01)
    expect(shares.nth(1).locator("b")).to_be_in_viewport(ratio=0.9)
    colours = "(all, part) => all.map((each) => getComputedStyle(each, part).backgroundColor)"
    assert page.locator(".player").evaluate_all(colours, "::before") == shares.evaluate_all(colours)


def test_a_hint_leads_with_words_and_brings_the_bar(visit, server):
    page = visit(f"/table/{server.table_for(CLASSIC, '66666', seats=seats_for(['Ann', 'Bo']))}")
    at_rest(page)
    page.locator(".hint-button").click()
    expect(page.locator(".hint .lead")).to_contain_text("Scoring Yacht wins about")
    expect(page.locator(".win-bar li")).to_have_count(2)


def test_beat_my_best_aims_one_point_higher(visit, store):
    best = played(store, yacht.load_rules(), Random(1)).state.cards[0].total
    page = visit(phone=True)
    button(page, f"Beat my best ({best})").tap()
    expect(page.locator(".player b")).to_have_text(f"0 / {best + 1}")


def test_a_target_is_dropped_once_there_is_an_opponent(visit):
    page = visit("/new/yacht", phone=True)
    page.get_by_label("Target score").fill("250")
    button(page, "Easy bot").tap()
    expect(page.get_by_label("Target score")).to_be_hidden()
    button(page, "Start the game").tap()
    expect(page.locator(".player b")).to_have_text(["0", "0"])


def test_a_game_with_a_bot_ends_on_the_players_card_and_its_review_plots_both(visit, server, store):
    rules = yacht.load_rules("classic", rolls=1)
    match = played(store, rules, Random(1), moves=22, seed=1, seats=seats_for([], ["perfect"]))
    page = visit(f"/table/{server.call('resume', game=match.saved.id)['table']}", phone=True)
    page.wait_for_selector(".content:not([data-busy]) button.preview")
    page.locator("button.preview").click()
    review = page.get_by_role("link", name="Review")
    expect(review).to_be_visible()
    at_rest(page)
    expect(page.locator(".player[aria-pressed=true]")).to_contain_text("You")
    review.tap()
    expect(page.locator(".plot .line")).to_have_count(2)
    expect(page.locator(".rarity")).to_contain_text("Perfect play scores")
    point = page.locator(".turning-points button").last
    turn = point.locator("small").inner_text().split(" · ")[0]
    point.tap()
    expect(page.locator(".lesson h2")).to_contain_text(f"{turn}, ")
    check_with_axe(page)
    page.get_by_label("Plot").select_option(label="Expected final score")
    expect(page.locator(".plot .line")).to_have_count(1)


def test_an_onlooker_has_the_bar_while_the_host_allows_hints(visit, server):
    host, _guest = server.share("Bo", hints=True)
    page = visit(f"/table/{host.link}", host=False, phone=True)
    expect(page.locator(".win-bar li")).to_contain_text(["Host", "Bo"])
    host.send(do="allowhints", on=False)
    expect(page.locator(".win-bar")).to_be_hidden()


def test_a_bot_that_keeps_the_table_waiting_says_why(visit, server, monkeypatch):
    may_move, move = threading.Event(), YachtBots.move
    keep_jobs_here(monkeypatch)
    monkeypatch.setattr(YachtBots, "move", lambda *given: may_move.wait() and move(*given))
    page = visit(f"/table/{server.table_for(CLASSIC, '66666', seats=seats_for([], ['easy']))}")
    try:
        score(page)
        expect(page.locator(".coach")).to_contain_text("The bot is warming up")
    finally:
        may_move.set()
    expect(page.locator(".coach")).to_be_empty()


@pytest.mark.parametrize(
    ("setup", "shown"),
    [({"seats": seats_for([], ["easy"])}, "Easy bot"), ({"habits": Habits(target=150)}, "/ 150")],
)
def test_a_drill_shows_what_its_move_is_judged_against(visit, store, setup, shown):
    match, _ = Match.start(store, Setup(CLASSIC, **setup), deal="66666")
    match.play(yacht.Score(yacht.Box.ONES))
    page = visit("/drill/yacht", phone=True)
    expect(page.locator(".player", has_text=shown)).to_be_visible()
