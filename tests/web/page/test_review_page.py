"""The review in Chromium."""

import re
from random import Random

from playwright.sync_api import expect

from noripan import blackjack
from noripan.match.match import Match
from noripan.match.setup import Setup
from tests.playing import played


def review_after(visit, store, deal, moves, **rules):
    match, _ = Match.start(store, Setup(blackjack.load_rules("casino", **rules)), deal=deal)
    for move in moves.split(","):
        match.play(move)
    return visit(f"/review/{match.saved.id}", phone=True)


def test_the_plot_of_a_lost_game_ends_below_zero(visit, store):
    won, lost, lost_at_once = "10 9 10 9", "10 10 8 10", "10 K 8 A"
    moves = "bet 10,stand,again,bet 10,stand,again,bet 10"
    page = review_after(visit, store, f"{won} {lost} {lost_at_once}", moves)
    expect(page.locator(".overview .figures")).to_contain_text("-1.00")
    end, zero = (
        page.locator(f".plot {path}").evaluate("p => p.getPointAtLength(p.getTotalLength()).y")
        for path in (".line", ".baseline")
    )
    assert end > zero


def test_a_move_that_beats_basic_strategy_is_named_with_its_lead(visit, store):
    moves = "bet 10,double,again,bet 10,decline,stand"
    page = review_after(visit, store, "5 9 6 8 9 9 A 9 8", moves, decks=1)
    expect(page.locator(".decisions > ul")).to_contain_text("is better by 0.045")


def test_a_long_review_lists_the_latest_decisions_and_reaches_any_other(visit, store):
    match = played(store, blackjack.load_rules("house"), Random(0), moves=1100, seed=0)
    page = visit(f"/review/{match.saved.id}", phone=True)
    expect(page.locator(".decisions details li")).to_have_count(200)
    page.locator(".outlook").tap(position={"x": 20, "y": 100})
    expect(page.locator(".lesson h2")).to_have_text(re.compile(r"^Round [1-9]$"))


def test_a_review_before_any_move_has_no_figures(visit, noripan):
    noripan("play yacht")
    page = visit("/review/1")
    expect(page.locator(".overview p")).to_have_text("There is no move to review.")
    expect(page.locator(".figures div")).to_have_count(0)
