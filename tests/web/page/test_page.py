"""The page in Chromium."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from noripan import blackjack, yacht
from noripan.match.match import Match
from noripan.match.setup import Habits, Seat

MARKUP = "<b>민수</b>"
CLASSIC = yacht.load_rules("classic")
LOWER_BOXES = ["Four of a Kind", "Full House", "Small Straight", "Large Straight", "Yacht"]


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def at_rest(page):
    page.wait_for_selector("body:not(:has([data-busy], [data-fresh])) .stage")


def press(page, *keys):
    for key in keys:
        at_rest(page)
        page.keyboard.press(key)


def press_in_korean(page, code, letter):
    """The event that a Korean layout sends: the key's own place, but a Hangul letter."""
    at_rest(page)
    page.locator("body").dispatch_event("keydown", {"code": code, "key": letter})


def faces(page):
    at_rest(page)
    dice = page.locator(".dice .die").all()
    return "".join(die.get_attribute("data-face") for die in dice)


def score(page):
    """Write the dice in the first box that pays, or else a zero in the first that is open."""
    page.wait_for_selector(".content:not([data-busy]) button.preview")
    paying = page.locator("button.preview:not(.zero)")
    if paying.count():
        paying.first.click()
    else:
        page.locator("button.preview").first.click()
        page.locator("dialog .buttons button").last.click()
    at_rest(page)


def check_with_axe(page):
    options = {"resultTypes": ["violations"], "preload": False}
    findings = Axe().run(page, options=options).response["violations"]
    serious = [each for each in findings if each["impact"] in ("serious", "critical")]
    assert [(each["id"], each["nodes"][0]["html"]) for each in serious] == []


def test_a_whole_game_of_yacht_against_a_bot_and_its_review(visit, store):
    page = visit()
    assert "host" not in page.url
    check_with_axe(page)
    page.get_by_role("link", name="Set up").first.click()
    page.get_by_text("classic", exact=True).click()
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


def test_a_whole_game_of_blackjack_with_chips(server, visit):
    deal = "8 6 8 10 3 K 9 7  K A 9 Q"
    page = visit(f"/table/{server.table_for(blackjack.load_rules('casino'), deal)}", moving=True)
    button(page, "Clear the bet").click()
    button(page, "Add 25 to the bet").click()
    button(page, "Deal").click()
    expect(page.get_by_role("img", name="a card face down")).to_have_count(1)
    button(page, "Hint").click()
    expect(page.locator(".hint li").first).to_contain_text("Split")
    check_with_axe(page)
    for move in ("Split", "Double", "Stand"):
        button(page, move).click()
    expect(page.locator(".result.win")).to_contain_text("+75")
    expect(page.locator("#news")).to_contain_text("The dealer draws 7: 23.")
    check_with_axe(page)
    press(page, "Enter")
    expect(button(page, "Take insurance")).to_be_visible()
    press(page, "y")
    expect(page.locator(".result")).to_contain_text("Insurance pays")
    expect(page.locator(".purse")).to_contain_text("1,075")
    at_rest(page)
    button(page, "Menu").click()
    button(page, "Leave the table").click()
    expect(page.get_by_role("link", name="Review")).to_be_visible()
    assert server.call("history")["rows"][0]["finished"]


def test_two_browsers_keep_their_seats_through_a_reload_and_a_restart(server, visit):
    host = visit("/new/yacht/friends")
    host.get_by_label("Your name").fill("Host")
    host.get_by_text("classic", exact=True).click()
    host.get_by_text("Change the rules").click()
    for box in LOWER_BOXES:
        host.get_by_role("combobox", name=box, exact=True).select_option("Not on the card")
    button(host, "Open a table").click()
    expect(host.locator(".invite")).to_contain_text("noripan serve --lan")
    expect(host.locator(".invite")).to_contain_text("same network")
    link = host.get_by_label("Link to this table").input_value()
    guest = visit(link.partition("#")[2], host=False, phone=True, locale="ko-KR")
    guest.get_by_label("내 이름").fill(MARKUP)
    check_with_axe(guest)
    button(guest, "자리에 앉기").tap()
    expect(host.locator(".seats .name")).to_have_text(["Host", MARKUP])
    check_with_axe(host)
    button(host, "Start the game").click()

    assert faces(host) == faces(guest)
    expect(host.locator(".row.names .cell")).to_have_text(["Host", MARKUP])
    expect(guest.locator("button.preview, .hint-button")).to_have_count(0)
    host.locator(".die-place").first.click()
    expect(guest.locator(".die-place").first).to_have_attribute("aria-pressed", "true")
    score(host)
    dice = faces(host)
    guest.reload()
    assert faces(guest) == dice
    score(guest)
    expect(host.locator(".log")).to_contain_text(f"{MARKUP} scored")

    server.stop()
    expect(host.get_by_text("Reconnecting…")).to_be_visible()
    server.start()
    for page in (host, guest):
        expect(page.locator(".banner:visible")).to_have_count(0)
    for _turn in range(6):
        score(host)
        score(guest)
    totals = guest.locator(".player b").all_inner_texts()
    expect(host.locator(".row.total .cell")).to_have_text(totals)
    assert host.locator("b", has_text="민수").count() == 0
    button(guest, "한 판 더").tap()
    expect(host.locator(".row.names")).to_contain_text("Turn 1 of 7")

    button(guest, "메뉴").tap()
    button(guest, "지난 게임 복기").tap()
    expect(guest.locator("main")).to_contain_text("완벽한 플레이의 평균")
    guest.close()
    score(host)
    button(host, f"{MARKUP} is away: let a bot play").click()
    expect(host.locator(".row.names")).to_contain_text("Turn 2 of 7")


def test_the_keyboard_works_with_a_korean_layout_on(server, visit):
    page = visit(f"/table/{server.table_for(CLASSIC, '61626 66')}")
    press(page, "1", "3", "5")
    press_in_korean(page, "KeyR", "ㄱ")
    assert faces(page) == "66666"
    press(page, "ArrowUp", "ArrowUp", "Enter")
    expect(page.locator('[data-box="yacht"] b')).to_have_text("50")

    page.goto(f"{server.url}/#/table/{server.table_for(blackjack.load_rules(), '5 K 6 7 9')}")
    expect(button(page, "Hit")).to_be_visible()
    press_in_korean(page, "KeyH", "ㅗ")
    press_in_korean(page, "KeyS", "ㄴ")
    expect(page.locator(".result.win")).to_contain_text("20")


def test_space_rolls_wherever_the_focus_was_left(server, visit):
    page = visit(f"/table/{server.table_for(CLASSIC, '16666 2 6')}")
    press(page, "ArrowDown", "2", "3", "4", "5", "Space")
    expect(page.locator(".status")).to_contain_text("1 roll left")
    button(page, "Menu").click()
    page.keyboard.press("Escape")
    at_rest(page)
    page.locator(".die-place").nth(1).click()
    page.locator(".die-place").nth(1).click()
    press(page, "Space")
    expect(page.locator(".status")).to_contain_text("no rolls left")
    assert faces(page) == "66666"


def test_a_change_of_language_keeps_the_setup_form(visit):
    page = visit("/new/yacht")
    page.get_by_role("radio", name="yatzy").check()
    button(page, "한국어").click()
    expect(page.locator("h1")).to_have_text("새 게임")
    expect(page.get_by_role("radio", name="yatzy")).to_be_checked()


def test_a_second_tab_shares_the_seat_taken_in_the_first(server, visit):
    table = server.call("share", rules={"game": "yacht"}, name="Host")["table"]
    first = visit(f"/table/{table}", host=False)
    second = first.context.new_page()
    second.goto(first.url)
    expect(button(second, "Take a seat")).to_be_visible()
    first.get_by_label("Your name").fill("민수")
    button(first, "Take a seat").click()
    expect(second.get_by_text("Waiting for the host")).to_be_visible()


def test_a_double_tap_rolls_once(server, visit):
    page = visit(f"/table/{server.table_for(CLASSIC, '12266 13346')}")
    at_rest(page)
    page.clock.install(time=0)
    page.clock.pause_at(10)  # so that the taps are a moment apart, however slow this machine is
    page.locator("button.roll").dispatch_event("click")
    expect(page.locator(".status")).to_contain_text("1 roll left")
    page.locator("button.roll").dispatch_event("click")
    page.clock.resume()
    assert faces(page) == "13346"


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


def test_history_stats_drills_and_the_chart(visit, noripan):
    noripan("play blackjack --deal 'K 6 Q 9 K'", "h", "n")
    page = visit("/stats")
    expect(page.locator(".listing").last).to_contain_text("Hard 17 or more")
    check_with_axe(page)
    page.get_by_role("link", name="Practice").click()
    expect(page.locator(".question")).to_contain_text("You missed this one before")
    button(page, "Stand").click()
    expect(page.locator(".verdict")).to_have_text("Right!")
    check_with_axe(page)

    page.evaluate("location.hash = '/chart'")
    page.get_by_text("casino-h17", exact=True).click()
    expect(page.locator(".legend")).to_contain_text("Surrender")

    page.evaluate("location.hash = '/history'")
    expect(page.locator(".history li")).to_contain_text("-1 in 1 round")
    check_with_axe(page)
    button(page, "Delete").click()
    button(page.get_by_role("dialog"), "Delete").click()
    expect(page.get_by_text("No games yet")).to_be_visible()


def test_a_visitor_without_a_key_gets_only_an_explanation(visit):
    page = visit("/history", host=False)
    expect(page.get_by_text("This table is by invitation")).to_be_visible()
    page.evaluate("location.hash = '/table/none'")
    expect(page.get_by_text("There is no table at this link.")).to_be_visible()
