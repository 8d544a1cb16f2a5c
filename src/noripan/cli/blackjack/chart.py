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
from noripan.core.files import cause_of, expanded
from noripan.core.typed import printable
from noripan.locale import N_, _
from noripan.match.kinds.kind import Kind
from noripan.present.blackjack import figures
from noripan.present.blackjack.chart import chart_page, chart_scene
from noripan.terminal.blackjack.chart import print_chart
from noripan.terminal.coaching import waiting_for_coach
from noripan.terminal.screen import Screen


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
        _write(out, write_chart(kept) if suffix == ".csv" else chart_page(scene))
        screen.say(_("Wrote {file}.", file=printable(out)))
    elif not screen.as_json:
        print_chart(screen, scene)


def _write(path: str, text: str) -> None:
    try:
        expanded(path).write_text(text, encoding="utf-8", newline="")
    except OSError as error:
        raise MalformedInput(
            _("Cannot write {file}: {cause}", file=printable(path), cause=cause_of(error))
        ) from error
