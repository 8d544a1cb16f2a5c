"""The logo and the first menu."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from rich.console import Group
from rich.text import Text

from noripan.core.errors import MalformedInput, NoripanError
from noripan.core.rules.rulebook import DEFAULT_PRESET
from noripan.core.typed import squash, vocabulary
from noripan.locale import _
from noripan.match.kinds import KINDS
from noripan.match.kinds.kind import Kind
from noripan.match.saved import Saved
from noripan.match.store.database import Store
from noripan.match.store.errors import StoreError
from noripan.match.store.games import archive
from noripan.present.games import PRESENTERS
from noripan.present.study.progress import history_row
from noripan.present.words import game_title
from noripan.terminal.console.layout import Block, beside, joined
from noripan.terminal.console.screen import Screen
from noripan.terminal.dialogue import Dialogue, Prompt, Quit
from noripan.terminal.games import SITTINGS
from noripan.terminal.menu import questions
from noripan.terminal.menu.lists import Back, Command, Entry, draw_entries, read_entry

_LETTERS = ("┏┓╻ ┏━┓ ┏━┓ ╻ ┏━┓ ┏━┓ ┏┓╻", "┃┗┫ ┃ ┃ ┣┳┛ ┃ ┣━┛ ┣━┫ ┃┗┫", "╹ ╹ ┗━┛ ╹┗╸ ╹ ╹   ╹ ╹ ╹ ╹")
_PLAYING = ("play", "resume")

_Entry = Entry[questions.Path | None]


def run_menu(screen: Screen, store: Store, run: Callable[[Command], object]) -> None:
    """A game ends the program. After anything else, the menu comes back."""
    more = _("`noripan --help` has the rest: changing single rules, charts, simulations, backups.")
    dialogue, problem = Dialogue(screen, [more]), None
    with suppress(Quit):
        while True:
            try:
                command = _ask(dialogue, store, problem)
                if command[0] in _PLAYING:
                    break
                _visit(dialogue, command, run)
                problem = None
            except Back:
                problem = None
            except NoripanError as error:
                problem = error
        run(command)


def _ask(dialogue: Dialogue, store: Store, problem: NoripanError | None) -> Command:
    unfinished = None
    with suppress(StoreError), store.reading() as database:  # a new game will say what is wrong
        unfinished = archive.to_offer(database)
    entries = [*map(_game_entry, KINDS.values()), _continuing(unfinished), *_more(dialogue, store)]
    dialogue.rules = [(kind.default_rules, DEFAULT_PRESET) for kind in KINDS.values()]
    dialogue.show(Group(joined(_logo()), "", draw_entries(entries), ""))
    if problem:
        dialogue.complain(problem)
    options = _("1 to {last} · help · q quit", last=len(entries))

    def read(line: str) -> questions.Path:
        if squash(line) in vocabulary({name: kind.spellings for name, kind in KINDS.items()}):
            return lambda: ["play", line.strip()]  # as typed, since 야추 also names its rules
        if (path := read_entry(line, entries)) is None:
            raise MalformedInput(_("There is no unfinished game to resume."))
        return path

    names = [entry.title for entry in entries]
    return dialogue.ask(Prompt(_("What shall we play?"), options, read, [*KINDS, *names]))()


def _visit(dialogue: Dialogue, command: Command, run: Callable[[Command], object]) -> None:
    screen = dialogue.screen
    if screen.is_live:
        screen.redraw()
    run(command)
    if screen.is_live and command[0] != "review":  # which waits on its own last page
        dialogue.show(None)
        dialogue.ask(Prompt(_("Back to the menu?"), _("Enter for the menu · q quit"), str))


def _game_entry(kind: Kind) -> _Entry:
    name, key = kind.name, SITTINGS[kind.name].board.menu_key
    return Entry(lambda: ["play", name], game_title(name), PRESENTERS[name].tagline(), key)


def _continuing(game: Saved | None) -> _Entry:
    title, spellings = _("Continue the last game"), "c, continue, resume, 이어하기, 계속"
    if game is None:
        return Entry(None, title, _("nothing to continue"), spellings)
    row = history_row(game)
    return Entry(lambda: ["resume", str(game.id)], title, f"{row.title} · {row.started}", spellings)


def _more(dialogue: Dialogue, store: Store) -> list[_Entry]:
    return [
        Entry(
            partial(questions.other_rules, dialogue),
            _("Other rules"),
            _("casino blackjack with bets, Yahtzee, Yatzy and more"),
            "other rules, 다른 규칙",
        ),
        Entry(
            partial(questions.bots, dialogue),
            _("Play with bots"),
            _("from easy to champion"),
            "bot, bots, 봇",
        ),
        Entry(
            partial(questions.friends, dialogue),
            _("Play with friends"),
            _("at this keyboard, or by link"),
            "friend, friends, 친구",
        ),
        Entry(
            lambda: ["serve"],
            _("Play in the browser"),
            _("the same games, by mouse or touch"),
            "browser, serve, 브라우저",
        ),
        Entry(
            partial(questions.practice, dialogue, store),
            _("Practice"),
            _("the coach, drills and card counting"),
            "practice, practise, drill, 연습",
        ),
        Entry(
            partial(questions.review, dialogue, store),
            _("Review"),
            _("go over a past game with the coach"),
            "review, 복기, 리뷰",
        ),
        Entry(
            partial(questions.stats, dialogue, store),
            _("Stats"),
            _("high scores, and your progress"),
            "stats, 통계",
        ),
    ]


def _logo() -> Block:
    name = [
        Text(),
        *(Text(line, "bold green") for line in _LETTERS),
        Text("놀이판 · noripan".center(22), "dim"),
    ]
    first, *others = (sitting.board.emblem() for sitting in SITTINGS.values())
    return beside([first, name, *others], gap=4)
