"""--help, laid out by cell widths so that Korean lines up."""

import click
from rich.text import Text

from noripan.cli.framework import helps_of
from noripan.locale import _
from noripan.terminal.console.layout import grid
from noripan.terminal.console.screen import Screen


def help_text(command: click.Command, context: click.Context) -> str:
    arguments = [param for param in command.params if isinstance(param, click.Argument)]
    usage = [context.command_path, *(str(argument.metavar) for argument in arguments)]
    options = grid("", "")
    for option in command.params:
        if isinstance(option, click.Option):
            name = " ".join([*option.opts, *([option.metavar] if option.metavar else [])])
            about = " ".join(map(_, helps_of(option)))
            options.add_row(Text(f"  {name}", "bold"), about)
    options.add_row(Text("  --help", "bold"), _("Show this help."))
    options.columns[0].no_wrap = True
    sections = [(_("Options:"), options)]
    if isinstance(command, click.Group):
        usage.append(_("[COMMAND]"))
        commands = grid("", "")
        for name in command.list_commands(context):
            each = command.get_command(context, name)
            assert each is not None
            commands.add_row(Text(f"  {name}", "bold"), _(each.help or ""))
        sections.insert(0, (_("Commands:"), commands))
    screen = Screen()
    with screen.console.capture() as captured:
        screen.print(_("Usage: {command} [OPTIONS]", command=" ".join(usage)), "")
        screen.print(_(command.help or ""))
        for title, table in sections:
            screen.print("", title, table)
        if command.epilog:
            screen.print("", _("Examples:"), Text(command.epilog, no_wrap=True))
    return "\n".join(line.rstrip() for line in captured.get().splitlines())
