"""The logo and the first menu."""

from contextlib import suppress

from rich.text import Text

from noripan.core.errors import MalformedInput
from noripan.core.typed import squash, vocabulary
from noripan.locale import _
from noripan.match.kinds import KINDS
from noripan.match.kinds.blackjack import BLACKJACK
from noripan.match.kinds.yacht import YACHT
from noripan.match.match import Match
from noripan.match.setup import Setup
from noripan.match.store import archive
from noripan.match.store.archive import Saved
from noripan.match.store.database import Store, StoreError
from noripan.present.blackjack.scene import PlayingCard
from noripan.present.progress import history_row
from noripan.present.words import game_title
from noripan.terminal.blackjack.draw import card
from noripan.terminal.dialogue import Dialogue, Question, Quit
from noripan.terminal.layout import Block, beside, joined
from noripan.terminal.play import play
from noripan.terminal.screen import Screen
from noripan.terminal.yacht.draw import die

_LETTERS = ("┏┓╻ ┏━┓ ┏━┓ ╻ ┏━┓ ┏━┓ ┏┓╻", "┃┗┫ ┃ ┃ ┣┳┛ ┃ ┣━┛ ┣━┫ ┃┗┫", "╹ ╹ ┗━┛ ╹┗╸ ╹ ╹   ╹ ╹ ╹ ╹")
_CONTINUE = "continue"
_CHOICES = vocabulary(
    {
        BLACKJACK.name: f"1, b, {BLACKJACK.spellings}",
        YACHT.name: f"2, {YACHT.spellings}",
        _CONTINUE: "3, c, continue, resume, 이어하기, 계속",
    }
)


def run_menu(screen: Screen, store: Store) -> None:
    unfinished = None
    with suppress(StoreError), store.reading() as database:  # a new game will say what is wrong
        unfinished = archive.latest(database, unfinished=True)

    def read(line: str) -> str:
        if squash(line) not in _CHOICES:
            raise MalformedInput(_("Type a number from the menu, or q to quit."))
        if _CHOICES[squash(line)] == _CONTINUE and unfinished is None:
            raise MalformedInput(_("There is no unfinished game to resume."))
        return _CHOICES[squash(line)]

    more = _("`noripan --help` has the rest: other rules, bots, drills, the browser table.")
    dialogue = Dialogue(screen, [more])
    dialogue.show(joined([*_logo(), Text(), *_entries(unfinished), Text()]))
    options = _("1, 2 or 3 · help · q quit")
    try:
        choice = dialogue.ask(Question(_("What shall we play?"), options, read, [*KINDS]))
    except Quit:
        return
    if choice == _CONTINUE:
        play(screen, Match.resume(store))
    else:
        play(screen, *Match.start(store, Setup(KINDS[choice].default_rules)))


def _logo() -> Block:
    name = [
        Text(),
        *(Text(line, "bold green") for line in _LETTERS),
        Text("놀이판 · noripan".center(22), "dim"),
    ]
    cards = beside([card(PlayingCard("A", "spades")), card(PlayingCard("K", "hearts"))])
    return beside([cards, name, beside([die(5), die(1)])], gap=4)


def _entries(unfinished: Saved | None) -> Block:
    last = _("nothing to continue")
    if unfinished:
        row = history_row(unfinished)
        last = f"{row.title} · {row.started}"
    entries = [
        (game_title(BLACKJACK.name), _("get nearer to 21 than the dealer")),
        (game_title(YACHT.name), _("five dice, three rolls, thirteen boxes")),
        (_("Continue the last game"), last),
    ]
    return beside(
        [
            [Text(f"  {number}", "bold cyan") for number in range(1, len(entries) + 1)],
            [Text(title, "bold") for title, _about in entries],
            [Text(about, "dim") for _title, about in entries],
        ],
        gap=2,
    )
