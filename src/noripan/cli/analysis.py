"""advise, solve and chart."""

from pathlib import Path

import click

from noripan import blackjack, yacht
from noripan.blackjack.chart import ROWS, UPCARDS
from noripan.blackjack.chart.files import write_chart
from noripan.blackjack.positions import read_shoe
from noripan.cli import options
from noripan.cli.framework import root
from noripan.core.errors import MalformedInput
from noripan.core.files import cause_of, expanded
from noripan.core.typed import printable
from noripan.locale import N_, _
from noripan.match.kinds.blackjack import BLACKJACK
from noripan.match.kinds.judge import AnyPosition
from noripan.match.kinds.kind import Kind
from noripan.match.kinds.yacht import YACHT
from noripan.match.kinds.yacht.goals import Situation
from noripan.present import figures, words
from noripan.present.blackjack import chart as charts
from noripan.present.games import presenter_for
from noripan.terminal import draw
from noripan.terminal.coaching import waiting_for_coach
from noripan.terminal.screen import Screen
from noripan.terminal.study.rules import print_chart

_shoe_option = click.option(
    "--shoe",
    metavar="COUNTS",
    callback=options.reading(read_shoe),
    help=N_("Blackjack: ten counts (A, 2 to 9, ten-values) before the deal."),
)


@root.command(
    help=N_("Show the exact value of every move in a position."),
    epilog="  noripan advise yacht --dice 22355 --rerolls 2 --card ones=3,yacht=50\n"
    '  noripan advise blackjack --rules casino --hand "A 7" --dealer 9',
)
@options.game_argument
@options.rules_option
@options.set_option
@click.option("--dice", metavar="FACES", help=N_("Yacht: the five dice."))
@click.option(
    "--rerolls",
    metavar="N",
    callback=options.whole_number(),
    help=N_("Yacht: the rolls still left. By default, all but the first."),
)
@click.option("--card", metavar="BOX=N,...", help=N_("Yacht: the filled boxes."))
@click.option("--hand", metavar="CARDS", help=N_("Blackjack: your cards."))
@click.option("--dealer", metavar="CARD", help=N_("Blackjack: the dealer's upcard."))
@click.option("--seen", metavar="CARDS", help=N_("Blackjack: other cards gone from the shoe."))
@_shoe_option
@options.json_option
def advise(
    kind: Kind,
    source: str | None,
    overrides: tuple[str, ...],
    dice: str | None,
    rerolls: int | None,
    card: str | None,
    hand: str | None,
    dealer: str | None,
    seen: str | None,
    shoe: tuple[int, ...] | None,
    screen: Screen,
) -> None:
    options.only_for(YACHT, kind, dice=dice, rerolls=rerolls, card=card)
    options.only_for(BLACKJACK, kind, hand=hand, dealer=dealer, seen=seen, shoe=shoe)
    rules = options.load_rules(kind, source, overrides)
    position: AnyPosition
    if isinstance(rules, yacht.Rules):
        position = Situation(yacht.position(rules, _given("--dice", dice), rerolls, card or ""))
    else:
        hand, dealer = _given("--hand", hand), _given("--dealer", dealer)
        position = blackjack.position(rules, hand, dealer, seen=seen or "", shoe=shoe)
    with waiting_for_coach():
        advice = kind.judge().advise(position)
    if screen.as_json:
        screen.emit(figures.advice(advice))
    else:
        screen.print(
            draw.hint(presenter_for(position.rules).hint(position, most=None), one_line_each=False)
        )


@root.command(
    help=N_("Work out what perfect play averages."),
    epilog="  noripan solve yacht --rules yahtzee --set rolls=4\n"
    "  noripan solve blackjack --rules casino --set blackjack_pays=6:5",
)
@options.game_argument
@options.rules_option
@options.set_option
@_shoe_option
@options.threads_option
@options.json_option
def solve(
    kind: Kind,
    source: str | None,
    overrides: tuple[str, ...],
    shoe: tuple[int, ...] | None,
    threads: int | None,
    screen: Screen,
) -> None:
    options.only_for(BLACKJACK, kind, shoe=shoe)
    rules = options.load_rules(kind, source, overrides)
    label = words.rules_label(rules, in_full=True)
    with waiting_for_coach():
        if isinstance(rules, yacht.Rules):
            score = yacht.solve(rules, threads=threads).expected_score
            result = {"expected_score": score}
            text = _("Perfect solo play averages {score:.4f} points.", score=score)
        else:
            value = blackjack.solve(rules, shoe=shoe, threads=threads).expected_return
            result = {"expected_return": value}
            text = _(
                "Perfect play returns {value:+.6f} of the opening bet a round ({value:+.3%}).",
                value=value,
            )
    screen.emit(result)
    if not screen.as_json:
        screen.say(f"{label}: {text}")


@root.command(
    help=N_("Work out the blackjack strategy chart for a rule set."),
    epilog="  noripan chart blackjack --rules casino\n"
    "  noripan chart blackjack --rules european --out chart.html",
)
@options.game_argument
@options.rules_option
@options.set_option
@click.option("--out", metavar="FILE", help=N_("Write a .html page to print, or a .csv file."))
@options.json_option
def chart(
    kind: Kind, source: str | None, overrides: tuple[str, ...], out: str | None, screen: Screen
) -> None:
    rules = options.load_rules(kind, source, overrides)
    if not isinstance(rules, blackjack.Rules):
        raise MalformedInput(_("Only blackjack has a chart. For Yacht, try `noripan advise`."))
    suffix = None if out is None else Path(out).suffix.lower()
    if suffix not in (None, ".html", ".htm", ".csv"):
        raise MalformedInput(_("--out takes a file whose name ends in .html or .csv."))
    with waiting_for_coach():
        basic = blackjack.basic_chart(rules)
    screen.emit({"chart": {row: {up: basic.code(row, up) for up in UPCARDS} for row in ROWS}})
    scene = charts.scene(rules, basic)
    if out is not None:
        _write(out, write_chart(basic) if suffix == ".csv" else charts.page(scene))
        screen.say(_("Wrote {file}.", file=printable(out)))
    elif not screen.as_json:
        print_chart(screen, scene)


def _given(option: str, value: str | None) -> str:
    if value is None:
        raise MalformedInput(_("{name} is missing.", name=option))
    return value


def _write(path: str, text: str) -> None:
    try:
        expanded(path).write_text(text, encoding="utf-8", newline="")
    except OSError as error:
        raise MalformedInput(
            _("Cannot write {file}: {cause}", file=printable(path), cause=cause_of(error))
        ) from error
