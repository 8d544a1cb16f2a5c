"""history, export, import and delete."""

import math
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import TypeVar

import click
from msgspec.structs import asdict

from noripan.cli import options
from noripan.cli.framework import root
from noripan.core.errors import MalformedInput
from noripan.locale import N_, _
from noripan.match import backup
from noripan.match.store.database import Store
from noripan.match.store.errors import DamagedGame, Unusable
from noripan.match.store.games import archive, branches
from noripan.match.study import ledger
from noripan.present import figures
from noripan.present.study.progress import history_row
from noripan.terminal.console.screen import Screen, progress
from noripan.terminal.study.progress import history_table

GameT = TypeVar("GameT")


@root.command(help=N_("List past games, newest first."))
@click.option(
    "--page",
    metavar="N",
    callback=options.whole_number(1),
    help=N_("Which page of 20 games. With --json, the default is all of them."),
)
@options.json_option
def history(page: int | None, screen: Screen) -> None:
    with Store().reading() as database:
        if screen.as_json:
            for game in _whole(archive.newest_first(database, page)):
                screen.emit(figures.saved_game(game))
            return
        page, pages = page or 1, math.ceil(archive.count(database) / archive.PAGE)
        rows = [history_row(game) for game in _whole(archive.newest_first(database, page))]
    if not pages:
        screen.say(_("No games yet. Start one with `noripan`."))
    elif page > pages:
        raise MalformedInput(_("The last page is {pages:,}.", pages=pages))
    else:
        screen.print(history_table(rows))
        if pages > 1:
            screen.say(
                _("Page {page:,} of {pages:,}. --page N shows another.", page=page, pages=pages)
            )


@root.command(help=N_("Write one game, or all, to stdout as JSON Lines."))
@options.optional_id
@options.json_option
def export(game_id: int | None, screen: Screen) -> None:
    if game_id is not None:
        print(backup.export_game(Store(), game_id))
        return
    for line in _whole(backup.export_all(Store())):
        print(line)


@root.command("import", help=N_("Check the games in an exported file, and add the new ones."))
@click.argument("path", metavar="FILE")
@options.json_option
def import_(path: str, screen: Screen) -> None:
    store = Store()
    with progress(_("Replaying the games")) as advance:
        imported = backup.import_file(store, path, advance)
    screen.emit(asdict(imported))
    screen.say(
        _(
            "Added: {added:,}. Brought up to date: {extended:,}. Already here: {known:,}.",
            **asdict(imported),
        )
        if imported != backup.Imported()
        else _("The file had no games. Its practice has been imported.")
    )
    if imported.added or imported.extended:
        # The games are in. If the coach's findings cannot follow now, `stats` tries again.
        with suppress(Unusable), progress(_("The coach is going over your games")) as advance:
            ledger.catch_up(store, advance)


@root.command(help=N_("Delete a saved game for good."))
@click.argument("game_id", metavar="ID", callback=options.whole_number())
@options.json_option
def delete(game_id: int, screen: Screen) -> None:
    with Store().writing() as database:
        branches.delete(database, game_id)
    screen.emit({"deleted": game_id})
    screen.say(_("Deleted game {id}.", id=game_id))


def _whole(games: Iterable[GameT | DamagedGame]) -> Iterator[GameT]:
    """Names each damaged game on stderr, and goes on."""
    for game in games:
        if isinstance(game, DamagedGame):
            click.echo(f"noripan: {game}", err=True)
        else:
            yield game
