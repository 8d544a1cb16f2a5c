"""A numbered list, and the question that chooses from it."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Generic, TypeVar

from msgspec import Struct
from rich.console import Group
from rich.table import Table
from rich.text import Text

from noripan.core.errors import MalformedInput
from noripan.core.typed import comma_separated, squash
from noripan.locale import _
from noripan.terminal.console.layout import FULL_WIDTH, grid, heading
from noripan.terminal.dialogue import BACK, Dialogue, Prompt

ValueT = TypeVar("ValueT")
Command = list[str]
"""The words after `noripan`."""


class Back(Exception):
    """The player wants the first menu again."""


class Entry(Struct, Generic[ValueT], frozen=True):
    value: ValueT
    title: str
    about: str = ""
    spellings: str = ""
    """What chooses it beside its number and its title, with commas between."""


def draw_entries(entries: Sequence[Entry[ValueT]]) -> Table:
    table = grid(("",), "", "")
    for number, entry in enumerate(entries, start=1):
        table.add_row(
            Text(f"{number:>3} ", "bold cyan", justify="left"),
            Text(f"{entry.title} ", "bold"),
            Text(entry.about, "dim"),
        )
    return table


def read_entry(line: str, entries: Sequence[Entry[ValueT]]) -> ValueT:
    typed = squash(line).removesuffix("번")
    for number, entry in enumerate(entries, start=1):
        if typed and typed in map(squash, [str(number), entry.title, *entry.spellings.split(",")]):
            return entry.value
    raise MalformedInput(_("Type a number from the menu, or q to quit."))


def choose(
    dialogue: Dialogue, title: str, question: str, entries: Sequence[Entry[ValueT]]
) -> ValueT:
    """A list of one is no question."""
    if len(entries) == 1:
        return entries[0].value

    def read(line: str) -> ValueT:
        return read_entry(line.strip() or "1", entries)

    show_under(dialogue, title, draw_entries(entries))
    options = _("1 to {last} · Enter takes 1", last=len(entries))
    return ask_or_go_back(dialogue, Prompt(question, options, read, [e.title for e in entries]))


def choose_several(
    dialogue: Dialogue, title: str, question: str, entries: Sequence[Entry[ValueT]], most: int
) -> list[ValueT]:
    """An entry may be taken more than once."""

    def read(line: str) -> list[ValueT]:
        parts = comma_separated(line)
        chosen = [value for part in parts for value in _entries_in(part, entries)]
        if len(chosen) > most:
            raise MalformedInput(_("There is room for {most} at most.", most=most))
        return chosen or [entries[0].value]

    show_under(dialogue, title, draw_entries(entries))
    options = _("1 to {last}, or several: 1 2 2 · Enter takes 1", last=len(entries))
    return ask_or_go_back(dialogue, Prompt(question, options, read, [e.title for e in entries]))


def _entries_in(text: str, entries: Sequence[Entry[ValueT]]) -> list[ValueT]:
    """One title, which may have spaces in it, or else an entry for each word."""
    with suppress(MalformedInput):
        return [read_entry(text, entries)]
    return [read_entry(word, entries) for word in text.split()]


def show_under(dialogue: Dialogue, title: str, body: Table | Text) -> None:
    dialogue.show(Group(heading(title, "", min(dialogue.screen.width, FULL_WIDTH)), "", body, ""))


def ask_or_go_back(dialogue: Dialogue, prompt: Prompt[ValueT]) -> ValueT:
    def read(line: str) -> ValueT:
        if squash(line) in ("0", "menu", "메뉴", *BACK):
            raise Back
        return prompt.read(line)

    options = f"{prompt.options} · {_('0 menu · q quit')}"
    return dialogue.ask(Prompt(prompt.question, options, read, prompt.completions))
