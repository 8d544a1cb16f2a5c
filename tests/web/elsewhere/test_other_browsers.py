"""Whole games in Firefox and in WebKit, which is Safari's engine."""

import os
import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.common.exceptions import (
    ElementClickInterceptedException,
    StaleElementReferenceException,
)
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.web.elsewhere.programs import installed
from tests.web.serving import CASINO_BLACKJACK, PATIENCE, dealing

AT_REST = "body:not(:has([data-fresh])):is(:has(dialog[open]), :not(:has([data-busy])))"
# Firefox's own calls home are no part of the page, which needs no name looked up.
QUIET_FIREFOX = {
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
}


@contextmanager
def firefox(_folder):
    options = webdriver.FirefoxOptions()
    options.binary_location = installed("firefox-esr")
    options.add_argument("--headless")
    for name, value in QUIET_FIREFOX.items():
        options.set_preference(name, value)
    with webdriver.Firefox(options, webdriver.FirefoxService(installed("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit(folder):
    path = installed("WebKitWebDriver")
    command = [installed("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            settings = {
                "DISPLAY": f":{screen.stdout.readline().strip()}",
                "HOME": str(folder),
                "WEBKIT_DISABLE_COMPOSITING_MODE": "1",  # there is no graphics card
            }
            service = webdriver.WebKitGTKService(path, env=os.environ | settings)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                yield driver
        finally:
            screen.terminate()


class Page:
    def __init__(self, driver):
        self.driver = driver
        redrawn = [StaleElementReferenceException, ElementClickInterceptedException]
        self.until = WebDriverWait(driver, PATIENCE, 0.1, redrawn).until

    def open(self, address, showing):
        self.driver.get(address)
        self.find(showing)
        self.driver.execute_script("""
            window.faults = [];
            addEventListener("error", (event) => faults.push(event.message));
            addEventListener("unhandledrejection", (event) => faults.push(`${event.reason}`));
            addEventListener("securitypolicyviolation", (event) => faults.push(event.blockedURI));
        """)

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def find(self, selector):
        return self.until(lambda _: self.all(f"{AT_REST} :is({selector})"), selector)[0]

    def click(self, selector):
        self.until(lambda _: self.find(selector).click() or True, selector)

    def shows(self, selector, text):
        self.until(lambda _: text in self.find(selector).get_property("textContent"), text)

    def join(self, server, link, name):
        self.open(f"{server.url}/#/table/{link}", "form input")
        self.find("form input").send_keys(name)
        self.click("form [type=submit]")
        self.shows(".seats", name)


@pytest.fixture(scope="module", params=[firefox, webkit], ids=lambda start: start.__name__)
def driver(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("browser")) as driver:
        driver.set_window_size(500, 850)
        yield driver


@pytest.fixture
def page(driver, server):
    yield Page(driver)
    faults = driver.execute_script("return window.faults")
    driver.get("about:blank")
    assert faults == []


def test_a_guest_plays_a_whole_game_of_yacht(server, page):
    (host,) = server.share(start=False, hints=True)
    page.join(server, host.link, "Minsu")
    assert "problem" not in host.sync().change("start")
    for turn in range(12):
        host.score()
        page.find("button.preview")
        assert "Your turn" in page.driver.title
        if turn == 0:
            page.click(".die-place")
            page.click("button.roll")
            page.shows(".status", "1 roll left")
            page.click(".hint-button")
            page.find(".hint li")
            page.click(".coach header button")
        if page.all("button.preview:not(.zero)"):
            page.click("button.preview:not(.zero)")
        else:
            page.click("button.preview")
            page.click("dialog .buttons button:last-child")
        page.find(".idle, [data-id=rematch]")
    page.shows(".result", host.sync().scene["result"]["text"])
    assert host.table["is_over"]
    page.click("a[href*=review]")
    page.find("[role=slider]")


def test_a_guest_plays_a_whole_game_of_blackjack(server, page):
    (host,) = server.share(start=False, rules=CASINO_BLACKJACK)
    page.join(server, host.link, "Minsu")
    with dealing("K 8 6  Q 8 10  3 K 9 7    K K A  Q 9 Q"):
        assert "problem" not in host.sync().change("start")
    page.click("[data-id=deal]")
    host.make("bet 10")
    host.make("stand")
    for move in ("split", "double", "stand"):
        page.click(f"[data-id={move}]")
    page.shows(".result.win", "+30")
    page.shows(".others", "+10")
    host.make("bet 10")
    for move in ("deal", "insure"):
        page.click(f"[data-id={move}]")
    host.make("decline")
    page.shows(".purse", "1,030")
    host.make("leave")
    page.click("[data-id=menu]")
    page.click(".menu .item:has([href='#i-close'])")
    page.click("a[href*=review]")
    page.find("[role=slider]")
    assert server.call("history")["rows"][0]["finished"]
