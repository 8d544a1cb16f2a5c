"""Yacht as the menu, reviews and drills use it."""

from noripan.locale import _
from noripan.match.kinds.yacht.goals import Situation
from noripan.present.yacht.scene import YachtScene
from noripan.terminal.board import Board
from noripan.terminal.console.layout import Block, beside
from noripan.terminal.dialogue import HintSource, Prompt
from noripan.terminal.yacht import draw, prompts
from noripan.yacht import Move, Rules


class YachtBoard(Board[Rules, Situation, Move, YachtScene]):
    def emblem(self) -> Block:
        return beside([draw.die(5), draw.die(1)])

    def about_bots(self) -> dict[str, str]:
        return {
            "easy": _("goes for what scores now"),
            "normal": _("plays like a seasoned player"),
            "perfect": _("plays for the highest average score"),
            "champion": _("watches your card, and plays to win"),
        }

    def table_lines(self, scene: YachtScene, width: int) -> Block:
        return draw.draw(scene, width)

    def position_lines(self, scene: YachtScene, width: int) -> Block:
        return draw.draw_position(scene, width)

    def help_lines(self, rules: Rules) -> list[str]:
        return prompts.help_lines()

    def move_prompt(self, situation: Situation, hint: HintSource | None) -> Prompt[Move]:
        return prompts.move_prompt(situation.position, hint)
