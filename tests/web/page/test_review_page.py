"""The review in Chromium."""

from playwright.sync_api import expect

from noripan import blackjack
from noripan.match.match import Match
from noripan.match.setup import Setup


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
