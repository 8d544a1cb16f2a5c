"""rules."""

from noripan.cli import options
from noripan.cli.framework import root
from noripan.locale import N_
from noripan.match.kinds.kind import Kind
from noripan.present.games import presenter_for
from noripan.present.rules import presets
from noripan.present.words import rules_as_typed
from noripan.terminal.coaching import waiting_for_coach
from noripan.terminal.console.screen import Screen
from noripan.terminal.study.rules import print_edge, print_presets, print_rules


@root.command(
    help=N_("List a game's presets, or explain one rule set."),
    epilog="  noripan rules yacht\n  noripan rules blackjack --rules casino --set decks=2",
)
@options.game_argument
@options.rules_option
@options.set_option
@options.json_option
def rules(kind: Kind, source: str | None, overrides: tuple[str, ...], screen: Screen) -> None:
    if source is None and not overrides:
        print_presets(screen, kind.name, presets(kind))
        for name in kind.rulebook.presets:
            screen.emit({"name": name, "settings": kind.rulebook.preset(name)})
        return
    preset, chosen = options.choose_rules(kind, source, overrides)
    print_rules(screen, chosen, preset)
    figures: dict[str, object] = {"name": rules_as_typed(chosen), "settings": chosen.settings()}
    with waiting_for_coach():
        edge = presenter_for(chosen).house_edge(chosen, preset)
    if edge:
        print_edge(screen, edge)
        effects = {change.key: change.value for change in edge.changes}
        figures |= {"preset": preset, "house_edge": edge.value, "edge_changes": effects}
    screen.emit(figures)
