"""A table shared by link, and those who are not at it."""

from playwright.sync_api import expect

from tests.web.page.driving import (
    LOWER_BOXES,
    button,
    check_with_axe,
    faces,
    score,
)

MARKUP = "<b>민수</b>"


def test_two_browsers_keep_their_seats_through_a_reload_and_a_restart(server, visit):
    host = visit("/new/yacht/friends")
    host.get_by_label("Your name").fill("Host")
    host.locator("[value=classic]").check()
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
    expect(guest.locator("main")).to_contain_text("완벽하게 플레이하면 평균")
    guest.close()
    score(host)
    button(host, f"{MARKUP} is away: let a bot play").click()
    expect(host.locator(".row.names")).to_contain_text("Turn 2 of 7")


def test_a_second_tab_shares_the_seat_taken_in_the_first(server, visit):
    table = server.call("share", rules={"game": "yacht"}, name="Host")["table"]
    first = visit(f"/table/{table}", host=False)
    second = first.context.new_page()
    second.goto(first.url)
    expect(button(second, "Take a seat")).to_be_visible()
    first.get_by_label("Your name").fill("민수")
    button(first, "Take a seat").click()
    expect(second.get_by_text("Waiting for the host")).to_be_visible()


def test_a_visitor_without_a_key_gets_only_an_explanation(visit):
    page = visit("/history", host=False)
    expect(page.get_by_text("This table is by invitation")).to_be_visible()
    page.evaluate("location.hash = '/table/none'")
    expect(page.get_by_text("There is no table at this link.")).to_be_visible()


def test_a_guest_gets_their_seat_in_a_new_browser_and_is_told_when_removed(server, visit):
    sitting, _old = server.share("민수")
    host, guest = (
        visit(f"/table/{sitting.link}"),
        visit(f"/table/{sitting.link}", host=False, phone=True),
    )
    button(guest, "Take a seat").tap()
    guest.get_by_label("Your name").fill("민수")
    guest.locator("form [type=submit]").tap()
    button(guest, "Ask the host").tap()
    expect(guest.get_by_text("Waiting for the host to give you your seat")).to_be_visible()
    button(host, "Give them the seat").click()
    expect(guest.get_by_text("Waiting for Host")).to_be_visible()
    button(host, "Menu").click()
    button(host, "Players").click()
    check_with_axe(host)
    button(host, "Remove 민수").click()
    button(host, "Remove").click()
    expect(guest.get_by_text("The host has removed you from this table.")).to_be_visible()


def test_the_host_is_told_what_closing_a_lobby_or_deleting_a_shared_game_does(server, visit):
    lobbies = [server.share(start=False)[0] for _ in range(3)]
    server.share("Guest")
    page = visit()
    expect(page.locator(".continue").get_by_role("button", name="Yacht dice")).to_have_count(4)
    page.evaluate(f"location.hash = '/table/{lobbies[0].link}'")
    button(page, "Menu").click()
    button(page, "Close this table").click()
    expect(page.locator("#question")).to_have_text("Its link will stop working.")
    button(page, "Cancel").click()
    page.evaluate("location.hash = '/history'")
    button(page, "Delete").click()
    expect(page.locator("#question")).to_contain_text("This also closes its table")


def test_a_closed_table_leaves_no_dialog_open(server, visit):
    host, _guest = server.share("A")
    page = visit(f"/table/{host.link}", host=False)
    button(page, "Take a seat").click()
    server.call("close", table=host.link)
    expect(page.get_by_text("This table has been closed.")).to_be_visible()
    assert page.locator("dialog[open]").count() == 0
