"""Play through a pseudo-terminal of 80 by 24, reading the screen as a player would."""

import shlex
import signal
import sys
from contextlib import suppress

import pytest

pexpect = pytest.importorskip("pexpect")
pytest.importorskip("termios", reason="pseudo-terminals need a POSIX system")
import pyte  # noqa: E402

from tests.cli.test_play import BOXES  # noqa: E402


class Terminal:
    def __init__(self, command):
        self.screen = pyte.Screen(80, 24)
        self.written = ""
        self._stream = pyte.Stream(self.screen)
        arguments = ["-m", "noripan", *shlex.split(command)]
        self.process = pexpect.spawn(
            sys.executable, arguments, encoding="utf-8", dimensions=(24, 80)
        )

    @property
    def text(self):
        return "\n".join(self.screen.display)

    @property
    def question(self):
        return self.screen.display[self.screen.cursor.y].rstrip()

    def wait_for(self, words):
        """Until the words are on the screen and an empty prompt waits."""
        while not (words in self.text and self._is_at_prompt()):
            chunk = self.process.read_nonblocking(65536, timeout=60)
            self.written += chunk
            self._stream.feed(chunk)
        return self.text

    def enter(self, line, then):
        self.screen.reset()
        self.process.send(f"{line}\r")
        return self.wait_for(then)

    def status(self):
        self.process.expect(pexpect.EOF)
        self.process.close()
        assert "Traceback" not in self.process.before
        return self.process.exitstatus

    def _is_at_prompt(self):
        return self.question.endswith(">")


@pytest.fixture
def terminal(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    opened = []
    yield lambda command: opened.append(Terminal(command)) or opened[-1]
    for each in opened:
        with suppress(OSError):
            each.process.close(force=True)


def test_a_round_of_blackjack_with_the_dealers_draws_one_by_one(terminal):
    game = terminal('play blackjack --deal "10 2 9 3 4 K"')
    assert "▚▚▚" in game.wait_for("Another card?")
    assert "Both have 19. It is a tie." in game.enter("s", "Play again?")
    assert [game.written.count(f"Dealer\x1b[1m: {total}") > 0 for total in (5, 9, 19)] == [True] * 3
    game.process.send("n\r")
    assert game.status() == 0


def test_a_whole_game_of_yacht_in_korean(terminal):
    game = terminal(f"play yacht --lang ko --set rolls=1 --deal {'22355' * 13}")
    game.wait_for("1/13턴")
    for turn, box in enumerate(BOXES[:-1], start=2):
        game.enter(box, f"{turn}/13턴")
    assert "최종 점수는 34점" in game.enter("찬스", "한 판 더")


@pytest.mark.parametrize(("language", "title"), [("en", "Yatzy"), ("ko", "북유럽식 얏지")])
def test_the_fullest_yacht_screen_fits_with_a_hint(terminal, language, title):
    rules = "--rules yatzy --set extra_yacht_bonus=100"
    game = terminal(
        f"play yacht {rules} --lang {language} --players 민수,지우,c,d,e,f --deal 22355"
    )
    game.wait_for(title)
    lines = game.enter("?", "%").splitlines()
    assert title in lines[0]
    assert sum("+17" in line for line in lines) == 1


def test_the_fullest_blackjack_screen_fits_with_a_hint(terminal):
    game = terminal('play blackjack --rules casino-h17 --bet 10 --deal "8 10 8 7 8 8 8"')
    game.wait_for("Your move?")
    assert "Casino H17" in game.enter("?", "Surrender").splitlines()[0]
    for hands in (2, 3, 4):
        game.enter("p", f"Hand {hands}")
    assert "Casino H17" in game.enter("?", "Per bet").splitlines()[0]


@pytest.mark.parametrize("language", ["en", "ko"])
def test_a_long_name_leaves_each_offer_on_one_line(terminal, language):
    rules = "--rules casino --set surrender=early --bet 1000 --set chips=9000"
    game = terminal(
        f"play blackjack {rules} --lang {language} --players {'가' * 32} --bot basic"
        ' --deal "8 10 A 8 10 5"'
    )
    game.wait_for("?")
    assert game.question.startswith("가가") and "…" in game.question
    game.enter("n", "2:1")
    assert game.question.startswith("가가") and "2:1" in game.question


def test_advice_keeps_the_best_move_on_the_screen(terminal):
    advice = terminal("advise yacht --lang ko --rules clubhouse --dice 22355")
    advice.process.expect(pexpect.EOF, timeout=120)
    lines = advice.process.before.splitlines()
    while "5 5" not in lines[0]:  # the bar of a coach that had to warm up
        del lines[0]
    assert 15 < len(lines) <= 22 and "--json" in lines[-1]


def test_long_stats_come_in_pages_with_their_rules_in_full(terminal, noripan):
    changes = "--set decks=2 --set surrender=late --set dealer_hits_soft_17=true"
    table = (
        f'--rules casino {changes} --players Ann,Bo,Cy,Di,Ed --bet 1 --deal "{"9 " * 6}{"8 " * 6}"'
    )
    noripan(f"play blackjack {table}", *"sssss")
    page = terminal("stats").wait_for("Page 1 of")
    assert page.startswith("━━ ") and "…" not in page
    assert "17: on)" in page


def test_slips_are_confirmed(terminal):
    game = terminal("play yacht --deal 23456")
    game.wait_for("Keep or score?")
    game.enter("", "These dice make Large Straight")
    game.enter("n", "Keep or score?")
    game.enter("ya", "Write a zero in Yacht")
    assert "Turn 2 of 13" in game.enter("y", "Keep or score?")


def test_the_coach_adds_its_voice_to_a_slip(terminal):
    game = terminal("play yacht --coach --deal 23456")
    game.wait_for("Keep or score?")
    assert "Coach: " in game.enter("", "These dice make Large Straight")
    assert "1 roll left" in game.enter("y", "Keep or score?")


def test_an_error_does_not_outlast_the_next_line(terminal):
    game = terminal("play yacht --deal 23456")
    game.wait_for("Keep or score?")
    game.enter("zzz", "not a box")
    assert "not a box" not in game.enter("ya", "Write a zero in Yacht")


@pytest.mark.parametrize("language", ["en", "ko"])
def test_the_menu_and_the_longest_rules_fit_the_screen(terminal, language):
    game = terminal(f"--lang {language}")
    game.wait_for("noripan")
    assert game.enter("zzz", "! ").startswith("╭")
    for line in ("4", "2"):
        assert game.enter(line, "━━").startswith("━━")
    table = game.enter("yatzy", "1p")
    title = table.splitlines()[0].split()[1]
    assert game.enter("규칙", "1.").startswith(title)
    assert game.enter("q", "━━") == table


def test_help_that_would_push_the_table_off_the_screen_gets_a_page(terminal, monkeypatch):
    monkeypatch.setenv("LINES", "20")
    game = terminal("play yacht --rules yatzy --real-dice")
    game.wait_for("What did you throw?")
    assert game.enter("help", "Page 1 of 1").startswith("Type the faces")
    assert "Turn 1" in game.enter("", "What did you throw?")


def test_a_review_is_stepped_through_and_leads_back_to_the_table(terminal):
    game = terminal('play blackjack --deal "2 10 3 10 2 10 4 10 2 10 5 10"')
    for _round in range(2):
        game.wait_for("Another card?")
        game.enter("n", "Play again?")
        game.enter("고", "Another card?")
    game.enter("n", "Play again?")
    pages = [game.enter("review", "Page 1 of")]
    while "Enter closes" not in pages[-1]:
        pages.append(game.enter("", f"Page {len(pages) + 1} of"))
    assert "Review" in pages[0].splitlines()[0]
    assert [page.count("Stand *") for page in pages if "Stand *" in page] == [1, 1, 1]
    assert game.enter("b", f"Page {len(pages) - 1} of") == pages[-2]
    assert "Dealer" in game.enter("q", "Play again?")


def test_type_ahead_is_dropped(terminal):
    game = terminal("play yacht --deal 1124611246")
    game.wait_for("2 rolls left")
    game.enter("\r\r", "1 roll left")
    assert "1 roll left" in game.enter("zzz", "not a box")


def test_tab_completes_and_lines_can_be_edited(terminal):
    game = terminal("play yacht --deal 22555")
    game.wait_for("Keep or score?")
    assert "19 in Full House" in game.enter("xx\x7f\x7ffu\t", "Turn 2")


def test_no_color_is_honoured(terminal, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    game = terminal("play yacht --deal 11111")
    game.wait_for("+50")
    assert {char.fg for row in game.screen.buffer.values() for char in row.values()} == {"default"}


@pytest.mark.parametrize(
    ("leave", "status"),
    [
        (lambda process: process.sendintr(), 130),
        (lambda process: process.sendeof(), 0),
        (lambda process: process.kill(signal.SIGHUP), None),
    ],
)
def test_however_a_game_is_left_it_can_be_resumed(terminal, leave, status):
    game = terminal("play yacht --coach --deal 66666")
    game.wait_for("Keep or score?")
    game.enter("ya", "Turn 2")
    leave(game.process)
    assert game.status() == status
    assert "Total: 50" in terminal("resume").wait_for("Turn 2")


def test_the_second_of_two_terminals_on_one_game_catches_up(terminal):
    first = terminal("play yacht --deal 66666")
    first.wait_for("Turn 1")
    second = terminal("resume")
    second.wait_for("Turn 1")
    first.enter("ya", "Turn 2")
    assert "Total: 50" in second.enter("ch", "moved on in another window")


def test_enter_never_stakes_every_chip(terminal):
    game = terminal('play blackjack --rules casino --deal "10 10 7 9"')
    game.wait_for("How much")
    game.enter("500", "Your move?")
    assert "Enter bets 10 " in game.enter("s", "Play again?")
