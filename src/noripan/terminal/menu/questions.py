"""The questions behind each entry of the first menu."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import NoReturn

from rich.text import Text

from noripan.core.errors import MalformedInput, NoripanError
from noripan.core.typed import comma_separated
from noripan.locale import _, ngettext
from noripan.match.kinds import KINDS
from noripan.match.kinds.kind import Kind
from noripan.match.saved import Saved
from noripan.match.setup import Setup, person_key, seats_for
from noripan.match.store.database import Store
from noripan.match.store.errors import StoreError
from noripan.match.store.games import archive
from noripan.present.rules import presets
from noripan.present.study.progress import history_row
from noripan.present.words import bot_titles, game_title, player_name
from noripan.terminal.dialogue import Dialogue, Prompt
from noripan.terminal.games import SITTINGS
from noripan.terminal.menu.lists import (
    Back,
    Command,
    Entry,
    ask_or_go_back,
    choose,
    choose_several,
    show_under,
)
from noripan.terminal.study.progress import stats_in, stats_sections

Path = Callable[[], Command]
"""Asks whatever is still open."""

_GAMES_TO_REVIEW = 8
_MOST_PEOPLE = 16


def other_rules(dialogue: Dialogue) -> Command:
    return _table(dialogue, _("Other rules"), KINDS.values())[1]


def bots(dialogue: Dialogue) -> Command:
    title = _("Play with bots")
    kind, command = _table(dialogue, title, (kind for kind in KINDS.values() if kind.bots))
    about = SITTINGS[kind.name].board.about_bots()
    levels = [
        Entry(level, name, about.get(level, ""), level)
        for level, name in bot_titles(kind.name).items()
    ]
    title = f"{title} · {game_title(kind.name)}"
    most = kind.max_players - 1
    if len(levels) > 1:
        chosen = choose_several(dialogue, title, _("Which bots?"), levels, most)
    else:
        tables = [
            Entry([levels[0].value] * count, ngettext("{count} bot", "{count} bots", count))
            for count in range(1, most + 1)
        ]
        chosen = choose(dialogue, title, _("How many bots?"), tables)
    return [*command, *(f"--bot={level}" for level in chosen)]


def friends(dialogue: Dialogue) -> Command:
    ways: list[Entry[Path]] = [
        Entry(
            partial(_at_this_keyboard, dialogue, real_dice=False),
            _("At this keyboard"),
            _("take turns"),
        ),
        Entry(
            lambda: ["serve", "--lan"],
            _("By link, on this network"),
            _("opens the browser; friends join on their phones"),
        ),
        Entry(
            partial(_from_anywhere, dialogue),
            _("By link, from anywhere"),
            _("needs a tunnel or proxy of your own"),
        ),
        Entry(
            partial(_at_this_keyboard, dialogue, real_dice=True),
            _("With real dice"),
            _("you throw, and this keeps the score"),
        ),
    ]
    return choose(dialogue, _("Play with friends"), _("How will you play?"), ways)()


def practice(dialogue: Dialogue, store: Store) -> Command:
    title = _("Play with the coach")

    def with_the_coach() -> Command:
        return [*_table(dialogue, title, KINDS.values())[1], "--coach"]

    ways: list[Entry[Path]] = [
        Entry(with_the_coach, title, _("who speaks up before a costly move"), "coach, 코치")
    ]
    for name, kind in KINDS.items():
        drill = _("{game} drill", game=game_title(name))
        about = _("your past mistakes, and new positions")
        ways.append(Entry(partial(_drill, dialogue, store, kind), drill, about, kind.spellings))
    for sitting in SITTINGS.values():
        for own in sitting.board.ways_to_practise():
            ways.append(Entry(own.value.copy, own.title, own.about, own.spellings))
    return choose(dialogue, _("Practice"), _("What shall we practise?"), ways)()


def review(dialogue: Dialogue, store: Store) -> Command:
    rows = map(history_row, _latest(store)[:_GAMES_TO_REVIEW])
    entries = [Entry(row.id, f"{row.started} {row.title}", row.result) for row in rows]
    if not entries:
        return ["review"]
    return [
        "review",
        str(choose(dialogue, _("Review"), _("Which game shall we go over?"), entries)),
    ]


def stats(dialogue: Dialogue, store: Store) -> NoReturn:
    """Unlike the command, it waits even on a single page, since the menu is drawn over it."""
    sections = stats_sections(dialogue.screen, *stats_in(store))
    if not sections:
        raise NoripanError(_("There are no stats yet. Play a game first."))
    dialogue.browse([sections])
    raise Back


def _drill(dialogue: Dialogue, store: Store, kind: Kind) -> Command:
    """Asks whose, if the latest games had named players."""
    names = {"": ""}
    with suppress(StoreError):  # the drill will say what is wrong
        setups = (game.setup for game in _latest(store) if game.setup.kind is kind)
        own = (seat for setup in setups for seat in setup.seats if seat.is_own)
        names |= {person_key(seat.name): seat.name for seat in own}
    people = [Entry(name, player_name(name)) for name in islice(names.values(), _MOST_PEOPLE)]
    name = choose(dialogue, _("Practice"), _("Whose mistakes?"), people)
    return ["drill", kind.name, *[f"--players={name}"] * bool(name)]


def _latest(store: Store) -> list[Saved]:
    with store.reading() as database:
        return [game for game in archive.newest_first(database, 1) if isinstance(game, Saved)]


def _table(dialogue: Dialogue, title: str, kinds: Iterable[Kind]) -> tuple[Kind, Command]:
    """A game and its rules."""
    games = [Entry(kind, game_title(kind.name), spellings=kind.spellings) for kind in kinds]
    kind = choose(dialogue, title, _("Which game?"), games)
    cards = presets(kind)
    dialogue.rules = [(kind.rules_from(card.settings), card.name) for card in cards]
    entries = [Entry(at, card.title, card.summary, card.name) for at, card in enumerate(cards)]
    place = choose(dialogue, f"{title} · {game_title(kind.name)}", _("Which rules?"), entries)
    dialogue.rules = [dialogue.rules[place]]
    return kind, ["play", kind.name, "--rules", cards[place].name]


def _at_this_keyboard(dialogue: Dialogue, *, real_dice: bool) -> Command:
    title = _("Play with friends")
    kinds = (kind for kind in KINDS.values() if kind.real_dice or not real_dice)
    kind, command = _table(dialogue, title, kinds)

    def read(line: str) -> str:
        names = comma_separated(line)
        if len(names) < 2:
            raise MalformedInput(_("Type two names or more, with commas between them."))
        Setup(kind.default_rules, seats_for(names)).check()
        return line

    about = _("Up to {most} can play. Each has their own review and stats.", most=kind.max_players)
    show_under(dialogue, f"{title} · {game_title(kind.name)}", Text(about))
    names = ask_or_go_back(dialogue, Prompt(_("Who plays?"), _("names, such as Ann, Bo"), read))
    return [*command, f"--players={names}", *["--real-dice"] * real_dice]


def _from_anywhere(dialogue: Dialogue) -> Command:
    about = _(
        "Start a tunnel or reverse proxy that leads to {local}, "
        "and type the public address that it gives you.",
        local="http://127.0.0.1:8521",
    )
    show_under(dialogue, _("By link, from anywhere"), Text(about))
    address = ask_or_go_back(dialogue, Prompt(_("Its address?"), "https://…", str.strip))
    return ["serve", f"--url={address}"]
