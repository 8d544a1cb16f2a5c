"""The logo and the first menu."""

from contextlib import suppress

from rich.text import Text

from noripan.core.errors import MalformedInput
from noripan.core.rules.rulebook import DEFAULT_PRESET
from noripan.core.typed import squash, vocabulary
from noripan.locale import _
from noripan.match.kinds import KINDS
from noripan.match.match import Match
from noripan.match.saved import Saved
from noripan.match.setup import Setup
from noripan.match.store import archive
from noripan.match.store.database import Store
from noripan.match.store.errors import StoreError
from noripan.present.games import PRESENTERS
from noripan.present.progress import history_row
from noripan.present.words import game_title
from noripan.terminal.dialogue import Dialogue, Prompt, Quit
from noripan.terminal.games import SITTINGS, sit_down
from noripan.terminal.layout import Block, beside, joined
from noripan.terminal.screen import Screen

_LETTERS = ("┏┓╻ ┏━┓ ┏━┓ ╻ ┏━┓ ┏━┓ ┏┓╻", "┃┗┫ ┃ ┃ ┣┳┛ ┃ ┣━┛ ┣━┫ ┃┗┫", "╹ ╹ ┗━┛ ╹┗╸ ╹ ╹   ╹ ╹ ╹ ╹")
_CONTINUE = "continue"


def run_menu(screen: Screen, store: Store) -> None:
    unfinished = None
    with suppress(StoreError), store.reading() as database:  # a new game will say what is wrong
        unfinished = archive.to_offer(database)

    choices = _choices()

    def read(line: str) -> tuple[str, str]:
        if squash(line) not in choices:
            raise MalformedInput(_("Type a number from the menu, or q to quit."))
        if choices[squash(line)] == _CONTINUE and unfinished is None:
            raise MalformedInput(_("There is no unfinished game to resume."))
        return choices[squash(line)], line

    more = _("`noripan --help` has the rest: other rules, bots, drills, the browser table.")
    dialogue = Dialogue(screen, [more])
    dialogue.show(joined([*_logo(), Text(), *_entries(unfinished), Text()]))
    *others, last = filter(str.isdigit, choices)
    options = _("{others} or {last} · help · q quit", others=", ".join(others), last=last)
    try:
        choice, typed = dialogue.ask(Prompt(_("What shall we play?"), options, read, [*KINDS]))
    except Quit:
        return
    if choice == _CONTINUE and unfinished:
        sit_down(screen, Match.resume(store, unfinished.id))
    else:
        kind = KINDS[choice]
        preset = kind.preset_meant_by(typed) or DEFAULT_PRESET
        rules = kind.rules_from(kind.rulebook.preset(preset))
        sit_down(screen, *Match.start(store, Setup(rules, preset=preset)))


def _choices() -> dict[str, str]:
    spellings = {
        name: ", ".join(filter(None, [kind.spellings, SITTINGS[name].board.menu_key]))
        for name, kind in KINDS.items()
    }
    spellings[_CONTINUE] = "c, continue, resume, 이어하기, 계속"
    by_number = {str(number): choice for number, choice in enumerate(spellings, start=1)}
    return vocabulary(spellings) | by_number


def _logo() -> Block:
    name = [
        Text(),
        *(Text(line, "bold green") for line in _LETTERS),
        Text("놀이판 · noripan".center(22), "dim"),
    ]
    first, *others = (sitting.board.emblem() for sitting in SITTINGS.values())
    return beside([first, name, *others], gap=4)


def _entries(unfinished: Saved | None) -> Block:
    last = _("nothing to continue")
    if unfinished:
        row = history_row(unfinished)
        last = f"{row.title} · {row.started}"
    entries = [
        *((game_title(name), PRESENTERS[name].tagline()) for name in KINDS),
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
