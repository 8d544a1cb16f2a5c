"""Each game's parts of the commands. Shared code finds them here, and never names a game."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Generic

import click

from noripan.cli.blackjack import BLACKJACK_PARTS
from noripan.cli.framework import SharedOption
from noripan.cli.parts import GivenT, Part, Parts, ResultT
from noripan.cli.yacht import YACHT_PARTS
from noripan.core.errors import MalformedInput
from noripan.locale import _
from noripan.match.kinds.kind import Kind
from noripan.present.words import game_title

PARTS: dict[str, Parts] = {"blackjack": BLACKJACK_PARTS, "yacht": YACHT_PARTS}


class ByGame(Generic[GivenT, ResultT]):
    """Every game's part of one command."""

    def __init__(self, pick: Callable[[Parts], Part[GivenT, ResultT]]) -> None:
        self._pick = pick

    def extend(self, command: click.Command) -> click.Command:
        """A decorator that gives the command each game's options and examples."""
        shared = (SharedOption(list(by_game.values())) for by_game in self._options().values())
        last_of_the_rules = [param.name for param in command.params].index("overrides")
        command.params[last_of_the_rules + 1 : last_of_the_rules + 1] = shared
        examples = (line for parts in PARTS.values() for line in self._pick(parts).examples)
        command.epilog = "\n".join(f"  {line}" for line in examples)
        return command

    def for_game(self, kind: Kind, typed: Mapping[str, Any]) -> Callable[[GivenT], ResultT]:
        """The game's work, with its options read from what was typed for all games' options."""
        context, values = click.get_current_context(), {}
        for name, by_game in self._options().items():
            if option := by_game.get(kind.name):
                read = option.callback
                values[name] = read(context, option, typed[name]) if read else typed[name]
            elif typed[name] not in (None, False, ()):
                raise only_for(by_game, next(iter(by_game.values())).opts[0])
        return lambda given: self._pick(PARTS[kind.name]).work(given, **values)

    def _options(self) -> dict[str, dict[str, click.Option]]:
        """By the option's name, and then by the game."""
        options: dict[str, dict[str, click.Option]] = {}
        for game, parts in PARTS.items():
            for option in self._pick(parts).options:
                options.setdefault(str(option.name), {})[game] = option
        return options


def only_for(games: Iterable[str], option: str) -> MalformedInput:
    titles = ", ".join(map(game_title, games))
    return MalformedInput(_("{option} is for {game} only.", option=option, game=titles))
