"""Click, with its help and its complaints in the player's language."""

import re
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from typing import Any

import click

from noripan.core.errors import MalformedInput
from noripan.core.typed import normalise, quoted, suggestion
from noripan.locale import LANGUAGES, N_, _

# Each command's module, imported only when the command runs.
_MODULES = {
    "play": "commands.playing",
    "resume": "commands.playing",
    "serve": "commands.serving",
    "rules": "commands.rule_sets",
    "advise": "commands.analysis",
    "solve": "commands.analysis",
    "chart": "blackjack.chart",
    "simulate": "commands.analysis",
    "review": "commands.learning",
    "drill": "commands.drilling",
    "stats": "commands.learning",
    "history": "commands.records",
    "export": "commands.records",
    "import": "commands.records",
    "delete": "commands.records",
}


def _check_language(context: click.Context, option: click.Parameter, value: str | None) -> None:
    if value is not None and normalise(value) not in LANGUAGES:
        problem = _("There is no language {name}.", name=quoted(value))
        raise MalformedInput(f"{problem} {suggestion(value, LANGUAGES)}")


class SharedOption(click.Option):
    """Stands for the options of one name that games declare, and leaves the value unread."""

    def __init__(self, declared: Sequence[click.Option]) -> None:
        first = declared[0]
        super().__init__(
            [*first.opts, str(first.name)],
            metavar=first.metavar,
            multiple=first.multiple,
            is_flag=first.is_flag or None,
        )
        self.declared = declared


def helps_of(option: click.Option) -> list[str]:
    """Untranslated: its own, or that of each game that declares it."""
    declared = option.declared if isinstance(option, SharedOption) else [option]
    return [each.help for each in declared if each.help]


class Command(click.Command):
    """Its help texts are catalogue messages, and it takes --lang."""

    def __init__(self, *arguments: Any, **settings: Any) -> None:
        super().__init__(*arguments, **settings)
        self.context_settings = {"help_option_names": ["-h", "--help"]}
        self.params.append(
            click.Option(
                ["--lang"],
                metavar="|".join(sorted(LANGUAGES, reverse=True)),
                expose_value=False,
                callback=_check_language,
                help=N_("The language. By default NORIPAN_LANG, then the system's."),
            )
        )

    def get_help(self, ctx: click.Context) -> str:
        from noripan.cli.help import help_text  # a command that just runs has no use for it

        return help_text(self, ctx)


class _Subcommand(Command):
    allow_extra_args = True

    def invoke(self, ctx: click.Context) -> Any:
        if ctx.args:
            raise MalformedInput(
                _(
                    "{text} is one word too many. Put quotes around a value that has spaces.",
                    text=quoted(ctx.args[0]),
                )
            )
        return super().invoke(ctx)


class _Root(Command, click.Group):
    command_class = _Subcommand

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in _MODULES:
            import_module(f"noripan.cli.{_MODULES[cmd_name]}")
        elif not ctx.resilient_parsing:
            problem = _("There is no command {name}.", name=quoted(cmd_name))
            raise MalformedInput(f"{problem} {suggestion(cmd_name, _MODULES)}")
        return self.commands.get(cmd_name)

    def invoke(self, ctx: click.Context) -> None:
        # The reader has seen enough, as with `| head`. Click would exit with status 1.
        with suppress(BrokenPipeError):
            super().invoke(ctx)


@click.group(
    cls=_Root,
    invoke_without_command=True,
    help=N_("Blackjack and Yacht dice, with an exact coach. With no command, shows the menu."),
)
@click.version_option(
    package_name="noripan", message="noripan %(version)s", help=N_("Show the version.")
)
@click.pass_context
def root(context: click.Context) -> None:
    if context.invoked_subcommand is None:
        from noripan.match.store.database import Store
        from noripan.terminal.console.screen import Screen
        from noripan.terminal.menu.first import run_menu

        run_menu(
            Screen(), Store(), lambda words: root.main(words, "noripan", standalone_mode=False)
        )


def explain(error: click.UsageError) -> str:
    command = error.ctx.command if error.ctx else root
    match error:
        case click.NoSuchOption():
            problem = _("There is no option {name} here.", name=quoted(error.option_name))
            return f"{problem} {_option_suggested(error.option_name, command)}"
        case click.BadOptionUsage() if "take a value" in error.message:
            return _("{option} takes no value.", option=error.option_name)
        case click.BadOptionUsage():
            return _("{option} needs a value.", option=error.option_name)
        case click.MissingParameter(param=click.Parameter(name="kind") as param):
            return _("Name the game: {games}.", games=str(param.metavar).replace("|", ", "))
        case click.MissingParameter(param=click.Parameter() as param):
            return _("{name} is missing.", name=param.metavar)
    return _("That command line cannot be read. `noripan --help` lists the commands.")


def _option_suggested(typed: str, command: click.Command) -> str:
    """By its meaning, where just one option's help has the word, or else by its spelling."""
    options = [param for param in command.params if isinstance(param, click.Option)]
    names = [name for option in options for name in option.opts]
    word = typed.removeprefix("--")
    meant = [each for each in options if word in re.findall(r"\w+", " ".join(helps_of(each)))]
    if len(meant) == 1 and not any(name.startswith(typed) for name in names):
        typed = meant[0].opts[0]
    return suggestion(typed, names)
