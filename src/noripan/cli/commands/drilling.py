"""drill."""

from collections.abc import Mapping
from typing import Any

import click

from noripan.cli import options
from noripan.cli.framework import root
from noripan.cli.games import PARTS
from noripan.cli.parts import DrillJob, OwnDrill
from noripan.core.errors import MalformedInput
from noripan.core.typed import nearest, quoted, squash, suggestion, vocabulary
from noripan.locale import N_, _
from noripan.match.kinds import KINDS
from noripan.match.kinds.kind import Kind
from noripan.match.setup import read_name
from noripan.match.store.database import Store
from noripan.match.study.drill import Drill
from noripan.terminal.coaching import waiting_for_coach
from noripan.terminal.console.screen import Screen
from noripan.terminal.study.drill import ask_position, run_drill

_OWN_DRILLS = {own.name: (game, own) for game, parts in PARTS.items() for own in parts.drills}
_OWN_OPTIONS = {
    str(option.name): (option, own)
    for _game, own in _OWN_DRILLS.values()
    for option in own.part.options
}
_NAMES = [*KINDS, *_OWN_DRILLS]


def _read_drill(
    context: click.Context, parameter: click.Parameter, name: str | None
) -> tuple[Kind | None, OwnDrill | None]:
    spellings = vocabulary({own.name: own.spellings for _game, own in _OWN_DRILLS.values()})
    if found := spellings.get(squash(name or "")):
        game, own = _OWN_DRILLS[found]
        return KINDS[game], own
    if name and (near := nearest(name, _OWN_DRILLS)):
        problem = _("There is no drill named {name}.", name=quoted(name))
        raise MalformedInput(f"{problem} {suggestion(near, [near])}")
    return options.read_game(context, parameter, name), None


@root.command(
    help=N_("Practise your own past mistakes, mixed with fresh positions."),
    epilog="\n".join(
        f"  {line}" for _game, own in _OWN_DRILLS.values() for line in own.part.examples
    ),
)
@click.argument(
    "kind",
    metavar="|".join(_NAMES),
    callback=_read_drill,
    shell_complete=lambda context, parameter, start: [n for n in _NAMES if n.startswith(start)],
)
@options.rules_option
@options.set_option
@click.option(
    "--only",
    metavar="KIND",
    help=N_("Blackjack: hard, soft or pairs. Counting: cards, conversion or indices."),
)
@click.option(
    "--players",
    "player",
    metavar="NAME",
    callback=options.reading(read_name),
    help=N_("Whose mistakes to practise. By default, the unnamed player's."),
)
@options.seed_option
@options.json_option
def drill(
    kind: tuple[Kind, OwnDrill | None],
    source: str | None,
    overrides: tuple[str, ...],
    only: str | None,
    player: str | None,
    seed: int | None,
    screen: Screen,
    **typed: Any,
) -> None:
    game, own = kind
    for name, (option, owner) in _OWN_OPTIONS.items():
        if owner is not own and typed.pop(name) is not None:
            command = f"`drill {owner.name}`"
            raise MalformedInput(
                _("{option} is for {game} only.", option=option.opts[0], game=command)
            )
    preset, rules = (
        options.choose_rules(game, source, overrides) if source or overrides else (None, None)
    )
    topic = None if only is None else _read_topic(only, own.topics if own else game.drill_topics)
    if own:
        own.part.work(DrillJob(screen, rules, preset, player or "", seed, topic), **typed)
        return
    with waiting_for_coach():
        practice = Drill(Store(), game, rules, player or "", seed, preset, topic)
    run_drill(screen, practice, ask_position)


drill.params[-1:-1] = (option for option, _own in _OWN_OPTIONS.values())


def _read_topic(text: str, topics: Mapping[str, str]) -> str:
    if not topics:
        raise MalformedInput(_("This drill cannot be limited to one kind of question."))
    if topic := vocabulary(dict(topics)).get(squash(text)):
        return topic
    problem = _("This drill has no questions of the kind {name}.", name=quoted(text))
    raise MalformedInput(f"{problem} {suggestion(text, topics)}")
