"""Blackjack as the menu, reviews and drills use it."""

from noripan.blackjack import Action, Rules, View
from noripan.present.blackjack.scene import BlackjackScene, PlayingCard
from noripan.terminal.blackjack import draw, prompts
from noripan.terminal.board import Board
from noripan.terminal.dialogue import HintSource, Prompt
from noripan.terminal.layout import Block, beside


class BlackjackBoard(Board[Rules, View, Action, BlackjackScene]):
    menu_key = "b"

    def emblem(self) -> Block:
        return beside(
            [draw.card(PlayingCard("A", "spades")), draw.card(PlayingCard("K", "hearts"))]
        )

    def table_lines(self, scene: BlackjackScene, width: int) -> Block:
        return draw.draw(scene, width)

    def position_lines(self, scene: BlackjackScene, width: int) -> Block:
        return draw.draw_position(scene, width)

    def help_lines(self, rules: Rules) -> list[str]:
        return prompts.help_lines(rules)

    def move_prompt(self, view: View, hint: HintSource | None) -> Prompt[Action]:
        return prompts.move_prompt(view, hint)
