"""A game's own part of each shared command: its options, its examples and its work."""

from collections.abc import Callable, Mapping, Sequence
from typing import Concatenate, Generic, TypeVar

import click
from msgspec import Struct
from rich.console import RenderableType

from noripan.core.errors import MalformedInput
from noripan.locale import _
from noripan.match.kinds.judge import PositionT, RulesT
from noripan.match.setup import Setup
from noripan.present.figures import Figures
from noripan.terminal.console.screen import Screen

GivenT = TypeVar("GivenT")
ResultT = TypeVar("ResultT")


class Part(Struct, Generic[GivenT, ResultT], frozen=True):
    work: Callable[Concatenate[GivenT, ...], ResultT]
    """Takes what the shared command has read, and then the game's own options by name."""
    options: Sequence[click.Option]
    examples: Sequence[str]


def part(
    *options: click.Option, examples: Sequence[str] = ()
) -> Callable[[Callable[Concatenate[GivenT, ...], ResultT]], Part[GivenT, ResultT]]:
    """An option that is not given is None, False or (). Two games may use the same name."""
    return lambda work: Part(work, options, examples)


class Job(Struct, Generic[RulesT], frozen=True):
    """Something to solve or simulate."""

    rules: RulesT
    threads: int | None
    seed: int | None = None
    progress: Callable[[int, int], None] | None = None


class Report(Struct, frozen=True):
    figures: Figures
    """For --json."""
    picture: RenderableType
    interrupted: bool = False


class DrillJob(Struct, Generic[RulesT], frozen=True):
    screen: Screen
    rules: RulesT | None
    preset: str | None
    player: str
    seed: int | None
    only: str | None


class OwnDrill(Struct, Generic[RulesT], frozen=True):
    """A drill that a game has beside that of its positions, and is named as a game is."""

    name: str
    spellings: str
    topics: Mapping[str, str]
    """What it can be limited to, each with its spellings."""
    part: Part[DrillJob[RulesT], None]


class Parts(Struct, Generic[RulesT, PositionT], frozen=True):
    play: Part[Setup, Setup]
    advise: Part[RulesT, PositionT]
    solve: Part[Job[RulesT], Report]
    simulate: Part[Job[RulesT], Report]
    drills: Sequence[OwnDrill[RulesT]] = ()


def required(option: str, value: str | None) -> str:
    if value is None:
        raise MalformedInput(_("{name} is missing.", name=option))
    return value
