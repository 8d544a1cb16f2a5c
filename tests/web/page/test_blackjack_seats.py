"""Several seats at blackjack in the page: by link, on one device, and on a small screen."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.web.page.driving import at_rest, button, check_with_axe, overlap, press
from tests.web.serving import CASINO_BLACKJACK, dealing

TENS = ("10", "J", "Q", "K")
PAYS = {"A": 1.5, "9": 1, "8": 0, "7": -1}
"""With a ten, against the dealer's 18."""


def take_a_seat(page, name):
    page.get_by_label("Your name").fill(name)
    page.locator("form [type=submit]").click()


def test_three_browsers_play_ten_rounds_through_a_reload_a_latecomer_and_a_restart(server, visit):
    seconds = [
        [list(PAYS)[(at + 3 * seat) % 4] for seat in range(2 + (at > 2))] for at in range(10)
    ]
    deal = " ".join(
        " ".join([*[TENS[at % 4]] * (len(cards) + 1), *cards, "8"])
        for at, cards in enumerate(seconds)
    )
    host = visit()
    host.get_by_role("region", name="Blackjack").get_by_role("link", name="With friends").click()
    host.get_by_label("Your name").fill("Host")
    host.locator("label:has([value=casino])").click()
    button(host, "Open a table").click()
    path = host.get_by_label("Link to this table").input_value().partition("#")[2]
    pages = [host, visit(path, host=False, phone=True)]
    take_a_seat(pages[1], "Minsu")
    with dealing(deal):
        button(host, "Start the game").click()
        at_rest(host)

    chips = [1000] * 3
    for number, cards in enumerate(seconds):
        for seat, page in reversed(list(enumerate(pages))):
            if number in (0, 3):
                page.get_by_role("spinbutton").fill(str(10 * (seat + 1)))
            button(page, "Place bet").click()
            if (number, seat) == (1, 1):
                expect(page.locator(".question")).to_have_text("You bet 20.")
                page.reload()
                expect(button(page, "Change")).to_be_visible()
            if (number, seat) == (6, 2):
                expect(host.locator(".others")).to_contain_text("Bets 30")
                server.stop()
                expect(host.get_by_text("Reconnecting…")).to_be_visible()
                server.start()
                for each in pages:
                    expect(each.locator(".banner:visible")).to_have_count(0)
        if number == 2:
            late = visit(path, host=False, phone=True)
            button(late, "Take a seat").tap()
            take_a_seat(late, "Bo")
            expect(late.get_by_text("You will sit down for the next round.")).to_be_visible()
            pages.append(late)
        for seat, card in enumerate(cards):
            if card != "A":
                button(pages[seat], "Stand").click()
            chips[seat] += PAYS[card] * 10 * (seat + 1)
        for seat, page in enumerate(pages):
            shown = [f"{each:,.0f}" for each in chips[: len(pages)]]
            expect(page.locator(".purse")).to_have_text(f"100Chips{shown.pop(seat)}")
            expect(page.locator(".seat .who span")).to_have_text(shown)
    assert len(set(chips)) == 3

    button(pages[2], "Menu").tap()
    button(pages[2], "Review").tap()
    expect(pages[2].locator("main")).to_contain_text("Over 7 rounds")


def test_a_bet_being_typed_outlasts_the_others_bets_and_a_turn_is_signalled(server, visit):
    host, other = server.share("A", rules=CASINO_BLACKJACK, start=False)
    page = visit(f"/table/{host.link}", host=False, phone=True)
    page.evaluate("() => { window.buzzes = 0; navigator.vibrate = () => ++buzzes; }")
    take_a_seat(page, "B")
    expect(page.get_by_text("Waiting for the host")).to_be_visible()
    with dealing("K K K 8  Q 9 7 10"):
        host.sync().change("start")
    field = page.get_by_role("spinbutton")
    field.fill("3")
    host.make("bet 25")
    expect(page.locator(".others")).to_contain_text("Bets 25")
    page.keyboard.type("5\n")
    expect(page.locator(".idle")).to_have_text("Waiting for A…")
    assert ("Your turn" in page.title(), page.evaluate("buzzes")) == (False, 1)

    other.socket.close()
    button(page, "Play on without A").tap()
    expect(page.locator(".hands .bet")).to_contain_text("35")
    host.make("stand")
    expect(button(page, "Stand")).to_be_enabled()
    assert ("Your turn" in page.title(), page.evaluate("buzzes")) == (True, 2)
    check_with_axe(page)


def test_people_and_a_bot_on_one_device_play_on_with_one_key_each(server, visit):
    page = visit("/new/blackjack")
    page.locator("label:has([value=casino])").click()
    page.get_by_label("Player 1").fill("Ann")
    button(page, "Basic bot").click()
    button(page, "Person").click()
    page.get_by_role("textbox", name="Player 3").fill("Bo")
    with dealing("K K K 8  Q 9 7 10  " * 2):
        button(page, "Start the game").click()
        at_rest(page)
    for _round in range(2):
        for name, key in [("Ann", "Enter"), ("Bo", "Enter"), ("Ann", "s"), ("Bo", "s")]:
            expect(page.locator(".question")).to_contain_text(f"{name}: ")
            press(page, key)
    expect(page.locator(".purse")).to_contain_text("1,020")
    expect(page.locator(".seat .who span")).to_have_text(["1,002", "980"])


@pytest.mark.parametrize(
    ("width", "height", "language"),
    [(320, 568, "ko-KR"), (390, 664, "en-US"), (664, 340, "ko-KR"), (1280, 760, "en-US")],
)
def test_five_seats_that_all_split_fit_the_screen(server, visit, width, height, language):
    rules = CASINO_BLACKJACK | {"changes": {"decks": 8, "max_bet": 500}}
    deal = "8 8 8 8 8 6  8 8 8 8 8 K " + " 8 8  2 9  3 7  2 10  10 " * 5 + "5"
    clients = server.share("W" * 32, "가" * 32, "Bo", "Cy", rules=rules, deal=deal, hints=True)
    page = visit("/", host=False, phone=width < 700, locale=language)
    page.set_viewport_size({"width": width, "height": height})
    link, key = clients[4].link, clients[4].key
    page.evaluate(f"localStorage['seat {link}'] = JSON.stringify('{key}')")
    page.evaluate(f"location.hash = '/table/{link}'")

    def check():
        at_rest(page)
        size = page.evaluate("[document.body.scrollWidth, document.body.scrollHeight]")
        assert size == [width, height]
        parts = page.locator(".seat, .hand, .result, .purse, .controls").all()
        assert [pair for pair in combinations(parts, 2) if overlap(*pair)] == []
        is_cut = "seats => seats.some((seat) => seat.scrollWidth > seat.clientWidth)"
        assert not page.locator(".seat").evaluate_all(is_cut)
        assert page.locator(".hands .card").first.bounding_box()["width"] >= 32
        assert page.locator(".tile").first.bounding_box()["height"] >= 13

    for client in clients:
        client.make("bet 100")
    for client in clients:
        if client is clients[4]:
            expect(page.locator("[data-id=split]")).to_be_enabled()
            check()
            page.locator(".hint-button").click()
            at_rest(page, ".hint")
            for card in page.locator(".hand .card").all():
                assert not overlap(page.locator(".coach"), card)
            if height > 600:
                expect(page.locator(".seat:visible")).to_have_count(4)
                check()
        for move in ["split"] * 3 + ["hit", "stand"] * 3 + ["stand"]:
            client.make(move)
    expect(page.locator(".small-hand")).to_have_count(16)
    expect(page.locator(".result")).to_be_visible()
    check()


def test_no_bot_is_called_slow_while_the_table_waits_for_a_person(server, visit):
    (host,) = server.share(rules=CASINO_BLACKJACK, bots=["basic"], start=False)
    guest = server.sit(host.link, "")
    guest.send(do="join", name="A")
    with dealing("K K 8 Q 9 10"):
        host.sync().change("start")
    host.make("leave"), guest.make("bet 10"), guest.make("stand")
    assert guest.wait_until(lambda _: guest.scene["phase"] == "settled").scene["seat"] == 1
    page = visit(f"/table/{host.link}", host=False, clock=True)
    at_rest(page)
    page.clock.run_for(3000)
    assert page.locator(".coach").text_content() == ""
