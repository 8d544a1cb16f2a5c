"""The page on a home screen, and in a pocket while others play."""

import struct

from playwright.sync_api import expect

from tests.web.page.driving import at_rest, button, check_with_axe, score
from tests.web.serving import dealing

LISTEN = """() => {
    window.signals = [];
    navigator.vibrate = () => signals.push("vibration");
    const { start } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (when) {
        signals.push("note");
        start.call(this, when);
    };
}"""


def test_the_browser_accepts_the_manifest_and_its_icons_are_as_stated(server, visit):
    page = visit(phone=True)
    found = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert (found["errors"], found["manifest"]["startUrl"]) == ([], f"{server.url}/")
    icons = server.http.get(found["url"]).json()["icons"]
    for icon in icons:
        width, height = struct.unpack(">II", server.http.get(icon["src"]).content[16:24])
        assert f"{width}x{height}" == icon["sizes"]
    apples = page.locator("[rel=apple-touch-icon]").get_attribute("href")
    assert apples in [icon["src"] for icon in icons]


def test_from_the_home_screen_a_guest_pastes_a_link_and_later_finds_the_table_again(server, visit):
    (host,) = server.share(start=False)
    page = visit(host=False, phone=True)
    check_with_axe(page)
    for pasted, shown in [
        ("hello", "not a link"),
        (f"Come! {server.url}/#/table/{host.link} ", "Host invites you"),
    ]:
        page.get_by_label("Or paste the link here").fill(pasted)
        button(page, "Open the link").tap()
        expect(page.get_by_text(shown)).to_be_visible()
    page.goto(server.url)
    page.get_by_role("link", name="Back to your last table").tap()
    expect(page.get_by_text("Host invites you")).to_be_visible()


def test_a_turn_is_signalled_once_and_the_switch_is_remembered(server, visit):
    (host,) = server.share(start=False)
    guest = visit(f"/table/{host.link}", host=False, phone=True)
    guest.evaluate(LISTEN)
    guest.get_by_label("Your name").fill("민수")
    button(guest, "Take a seat").tap()
    expect(guest.get_by_text("Waiting for the host")).to_be_visible()
    with dealing("11246 11246"):  # with a made hand, the roll would be questioned
        host.sync().change("start")
    at_rest(guest)
    assert ("Your turn" in guest.title(), guest.evaluate("signals")) == (False, [])

    host.score()
    guest.locator("button.roll:enabled").tap()
    expect(guest.locator(".status")).to_contain_text("1 roll left")
    assert "Your turn" in guest.title()
    assert guest.evaluate("signals") == ["vibration", "note", "note"]

    button(guest, "Menu").tap()
    guest.get_by_role("switch", name="Tell me when it is my turn").uncheck()
    assert "Your turn" not in guest.title()
    guest.reload()
    guest.evaluate(LISTEN)
    score(guest)
    expect(guest.locator(".idle")).to_be_visible()
    host.score()
    guest.wait_for_selector("button.preview")
    assert ("Your turn" in guest.title(), guest.evaluate("signals")) == (False, [])
