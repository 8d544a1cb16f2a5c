"""Rule sets in characters."""

from collections.abc import Sequence

from rich.text import Text

from noripan.locale import _
from noripan.match.kinds.judge import AnyRules
from noripan.present.presenter import Edge
from noripan.present.rules import PresetCard, explain
from noripan.terminal.console.layout import grid
from noripan.terminal.console.pages import Section
from noripan.terminal.console.screen import Screen


def print_presets(screen: Screen, game: str, presets: Sequence[PresetCard]) -> None:
    table = grid("", "", "")
    for preset in presets:
        table.add_row(Text(preset.name, "cyan"), Text(preset.title, "bold"), preset.summary)
    screen.print(table, "")
    screen.say(_("In full: noripan rules {game} --rules NAME", game=game))
    screen.say(_("To play: noripan play {game} --rules NAME --set key=value", game=game))


def rules_sections(rules: AnyRules, preset: str | None) -> list[Section]:
    scene, points = explain(rules, preset), grid("", "")
    for number, point in enumerate(scene.points, start=1):
        points.add_row(f"{number}.", point)
    boxes = grid("", _("Box"), _("Needs"), _("Pays"))
    for box in scene.boxes:
        boxes.add_row(Text(box.code, "cyan"), box.title, box.pattern, box.pays)
    return [[Text(scene.title, "bold"), points], *[[boxes]] * bool(scene.boxes)]


def print_rules(screen: Screen, rules: AnyRules, preset: str | None) -> None:
    first, *others = rules_sections(rules, preset)
    screen.print(*first)
    for section in others:
        screen.print("", *section)


def print_edge(screen: Screen, edge: Edge) -> None:
    screen.print("", Text(edge.headline, "bold"))
    if edge.changes:
        table = grid("", "")
        table.add_row(Text(edge.preset_text, justify="right"), edge.preset)
        for change in edge.changes:
            table.add_row(Text(change.text, justify="right"), change.name)
        screen.print(table)
    screen.say(edge.note, "dim")
