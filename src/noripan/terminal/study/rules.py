"""Rule sets in characters."""

from collections.abc import Sequence

from rich.text import Text

from noripan.locale import _
from noripan.present.rules import Preset, RulesScene
from noripan.terminal.layout import grid
from noripan.terminal.screen import Screen


def print_presets(screen: Screen, game: str, presets: Sequence[Preset]) -> None:
    table = grid("", "")
    for preset in presets:
        table.add_row(Text(preset.name, "bold"), preset.summary)
    screen.print(table, "")
    screen.say(_("In full: noripan rules {game} --rules NAME", game=game))
    screen.say(_("To play: noripan play {game} --rules NAME --set key=value", game=game))


def print_rules(screen: Screen, rules: RulesScene) -> None:
    points = grid("", "")
    for number, point in enumerate(rules.points, start=1):
        points.add_row(f"{number}.", point)
    screen.print(Text(rules.title, "bold"), points)
    if rules.boxes:
        boxes = grid("", _("Box"), _("Needs"), _("Pays"))
        for box in rules.boxes:
            boxes.add_row(Text(box.code, "cyan"), box.title, box.pattern, box.pays)
        screen.print("", boxes)
