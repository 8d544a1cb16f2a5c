"""The arguments and options that several commands share."""

import re
from collections.abc import Callable, Sequence
from typing import Any

import click

from noripan.core.errors import MalformedInput
from noripan.core.rules.rulebook import DEFAULT_PRESET, read_overrides
from noripan.core.typed import normalise, quoted
from noripan.locale import N_, _
from noripan.match.kinds import KINDS, kind_named
from noripan.match.kinds.judge import RulesT
from noripan.match.kinds.kind import Kind
from noripan.terminal.console.screen import Screen

Callback = Callable[[click.Context, click.Parameter, Any], Any]


def reading(read: Callable[[str], object]) -> Callback:
    """A callback that reads a value if one was given."""
    return lambda context, parameter, text: None if text is None else read(text)


def whole_number(least: int | None = None, most: int | None = None) -> Callback:
    def read(context: click.Context, parameter: click.Parameter, text: str | None) -> int | None:
        if text is None:
            return None
        name = parameter.opts[0] if isinstance(parameter, click.Option) else "ID"
        digits = normalise(text).removeprefix("#")
        if not re.fullmatch(r"-?(\d{1,100}|\d{1,3}([,_]\d{3}){1,30})", digits, re.ASCII):
            raise MalformedInput(
                _("{name} takes a whole number, not {text}.", name=name, text=quoted(text))
            )
        number = int(digits.replace(",", ""))
        if least is not None and number < least:
            raise MalformedInput(_("{name} must be {least} or more.", name=name, least=least))
        if most is not None and number > most:
            raise MalformedInput(_("{name} must be {most} or less.", name=name, most=most))
        return number

    return read


def read_game(context: click.Context, parameter: click.Parameter, name: str | None) -> Kind | None:
    if name is None:
        return None
    kind = kind_named(name)
    if preset := kind.preset_meant_by(name):
        context.default_map = {"source": preset}
    return kind


game_argument = click.argument(
    "kind",
    metavar="|".join(KINDS),
    callback=read_game,
    shell_complete=lambda context, parameter, start: [n for n in KINDS if n.startswith(start)],
)
optional_id = click.argument("game_id", metavar="[ID]", required=False, callback=whole_number())
rules_option = click.option(
    "--rules",
    "source",
    metavar="NAME|FILE",
    help=N_("A preset or a TOML file. The default is house; `noripan rules` lists the rest."),
)
set_option = click.option(
    "--set",
    "overrides",
    metavar="KEY=VALUE",
    multiple=True,
    help=N_("Change one rule, as in decks=2 or boxes.yacht=100. May be repeated."),
)
seed_option = click.option(
    "--seed", metavar="N", callback=whole_number(), help=N_("The same seed gives the same luck.")
)
threads_option = click.option(
    "--threads", metavar="N", callback=whole_number(1), help=N_("By default, one for each core.")
)
json_option = click.option(
    "--json",
    "screen",
    is_flag=True,
    callback=lambda context, parameter, as_json: Screen(as_json=as_json),
    help=N_("Print JSON lines on stdout, and all else on stderr."),
)


def choose_rules(
    kind: Kind[RulesT], source: str | None, overrides: Sequence[str]
) -> tuple[str, RulesT]:
    """The preset that --rules names or starts from, and the rules after --set."""
    source = DEFAULT_PRESET if source is None else source
    preset, settings = kind.rulebook.choose(source, read_overrides(overrides))
    return preset, kind.rules_from(settings)
