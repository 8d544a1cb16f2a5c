"""serve."""

import click

from noripan.cli import options
from noripan.cli.framework import root
from noripan.locale import N_

_HIGHEST_PORT = 65535


@root.command(help=N_("Open the table in a browser, for you or for friends."))
@click.option(
    "--port",
    metavar="N",
    callback=options.whole_number(0, _HIGHEST_PORT),
    help=N_("The port to listen on. 0 picks a free one."),
)
@click.option("--lan", is_flag=True, help=N_("Let friends on the same network join by link."))
@click.option(
    "--url",
    metavar="https://…",
    help=N_("Let friends anywhere join, at the address of your own tunnel or reverse proxy."),
)
@click.option("--no-browser", is_flag=True, help=N_("Print the address without opening it."))
def serve(port: int | None, lan: bool, url: str | None, no_browser: bool) -> None:
    from noripan.web.server import startup

    startup.serve(
        port=port,
        lan=lan,
        url=url,
        open_browser=not no_browser,
        announce=lambda line: print(line, flush=True),
    )
