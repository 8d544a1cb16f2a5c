"""advise, solve and simulate."""

import atexit
import gc
from typing import Any

from noripan.cli import options
from noripan.cli.framework import root
from noripan.cli.games import ByGame
from noripan.cli.parts import Job, Report
from noripan.locale import N_, _
from noripan.match.kinds.kind import Kind
from noripan.present.games import presenter_for
from noripan.present.words import rules_name
from noripan.terminal.coaching import draw_all_that_fit, waiting_for_coach
from noripan.terminal.console.screen import Screen, progress

_advising = ByGame(lambda parts: parts.advise)
_solving = ByGame(lambda parts: parts.solve)
_simulating = ByGame(lambda parts: parts.simulate)


@_advising.extend
@root.command(help=N_("Show the exact value of every move in a position."))
@options.game_argument
@options.rules_option
@options.set_option
@options.json_option
def advise(
    kind: Kind, source: str | None, overrides: tuple[str, ...], screen: Screen, **typed: Any
) -> None:
    read_position = _advising.for_game(kind, typed)
    rules = options.choose_rules(kind, source, overrides)[1]
    position, presenter = read_position(rules), presenter_for(rules)
    _exit_quickly()
    with waiting_for_coach():
        advice = kind.judge().advise(position)
    if screen.as_json:
        screen.emit(presenter.advice_figures(position, advice))
    else:
        screen.print(draw_all_that_fit(screen, presenter.hint(position, most=None)))


@_solving.extend
@root.command(help=N_("Work out what perfect play averages."))
@options.game_argument
@options.rules_option
@options.set_option
@options.threads_option
@options.json_option
def solve(
    kind: Kind,
    source: str | None,
    overrides: tuple[str, ...],
    threads: int | None,
    screen: Screen,
    **typed: Any,
) -> None:
    work = _solving.for_game(kind, typed)
    preset, rules = options.choose_rules(kind, source, overrides)
    _exit_quickly()
    with progress(_("Solving")) as advance:
        report = work(Job(rules, threads, progress=advance))
    _print_report(screen, rules_name(rules, preset, in_full=True), report)


@_simulating.extend
@root.command(help=N_("Play a great many games by one strategy, and show how the results spread."))
@options.game_argument
@options.rules_option
@options.set_option
@options.seed_option
@options.threads_option
@options.json_option
def simulate(
    kind: Kind,
    source: str | None,
    overrides: tuple[str, ...],
    seed: int | None,
    threads: int | None,
    screen: Screen,
    **typed: Any,
) -> None:
    work = _simulating.for_game(kind, typed)
    preset, rules = options.choose_rules(kind, source, overrides)
    with progress(_("Simulating")) as advance:
        report = work(Job(rules, threads, seed, advance))
    _print_report(screen, rules_name(rules, preset, in_full=True), report)


def _print_report(screen: Screen, label: str, report: Report) -> None:
    screen.emit(report.figures)
    if not screen.as_json:
        if isinstance(report.picture, str):
            screen.say(f"{label}: {report.picture}")
        else:
            screen.say(label, "bold")
            screen.print(report.picture)
    if report.interrupted:
        screen.say(_("Stopped early. These are the results so far."), "yellow")
        raise KeyboardInterrupt


def _exit_quickly() -> None:
    """Collecting Numba's objects takes a third of a second. This is only for commands that open
    no store, since collecting one is what closes it."""
    atexit.register(gc.freeze)
