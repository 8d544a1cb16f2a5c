"""chart."""

from pathlib import Path

import click

from noripan import blackjack
from noripan.blackjack import counting
from noripan.blackjack.chart.files import write_chart
from noripan.blackjack.counting.systems import needs_a_system
from noripan.cli import options
from noripan.cli.framework import root
from noripan.core.errors import MalformedInput
from noripan.core.files import expanded, write_whole
from noripan.core.typed import printable
from noripan.locale import N_, _
from noripan.match.kinds.kind import Kind
from noripan.present.blackjack import figures
from noripan.present.blackjack.chart import chart_page, chart_scene
from noripan.terminal.blackjack.chart import print_chart
from noripan.terminal.coaching import waiting_for_coach
from noripan.terminal.console.screen import Screen
from noripan.terminal.dialogue import Dialogue, Prompt, Quit, read_yes_or_no


@root.command(
    help=N_("Work out the blackjack strategy chart for a rule set."),
    epilog="  noripan chart blackjack --rules casino\n"
    "  noripan chart blackjack --rules european --out chart.html\n"
    "  noripan chart blackjack --rules casino --count hi-lo --top 18",
)
@options.game_argument
@options.rules_option
@options.set_option
@click.option(
    "--count",
    metavar="SYSTEM",
    help=N_(
        "Add the indices for a counting system: hi-lo, ko, hi-opt-1, hi-opt-2, omega-2, zen, "
        "or ten tags."
    ),
)
@click.option(
    "--top",
    metavar="N",
    callback=options.whole_number(0),
    help=N_("With --count: keep only the N most valuable indices."),
)
@click.option("--out", metavar="FILE", help=N_("Write a .html page to print, or a .csv file."))
@options.json_option
def chart(
    kind: Kind,
    source: str | None,
    overrides: tuple[str, ...],
    count: str | None,
    top: int | None,
    out: str | None,
    screen: Screen,
) -> None:
    preset, rules = options.choose_rules(kind, source, overrides)
    if not isinstance(rules, blackjack.Rules):
        raise MalformedInput(_("Only blackjack has a chart. For Yacht, try `noripan advise`."))
    suffix = None if out is None else Path(out).suffix.lower()
    if suffix not in (None, ".html", ".htm", ".csv"):
        raise MalformedInput(_("--out takes a file whose name ends in .html or .csv."))
    if count is None and top is not None:
        raise needs_a_system("--top")
    system = None if count is None else counting.load_system(count)
    with waiting_for_coach():
        whole = counting.index_chart(rules, system) if system else blackjack.basic_chart(rules)
    kept = whole.best(top) if isinstance(whole, counting.IndexChart) else whole
    screen.emit(figures.chart(kept))
    scene = chart_scene(rules, whole, preset, top)
    if out is not None:
        _write(screen, out, write_chart(kept) if suffix == ".csv" else chart_page(scene))
    elif not screen.as_json:
        print_chart(screen, scene)


def _write(screen: Screen, path: str, text: str) -> None:
    name = printable(path)
    if screen.has_keyboard and _holds_something_else(path, text) and not _may_replace(screen, name):
        screen.say(_("Left {file} as it was.", file=name))
        return
    write_whole(path, text)
    screen.say(_("Wrote {file}.", file=name))


def _holds_something_else(path: str, text: str) -> bool:
    new = text.encode()
    try:
        with expanded(path).open("rb") as file:
            return file.read(len(new) + 1) not in (b"", new)
    except OSError:
        return False  # it is not there, or writing will say what is wrong


def _may_replace(screen: Screen, name: str) -> bool:
    options = _("y replace it · n keep it")
    try:
        return Dialogue(screen).ask(
            Prompt(_("Replace {file}?", file=name), options, read_yes_or_no)
        )
    except Quit:
        return False
