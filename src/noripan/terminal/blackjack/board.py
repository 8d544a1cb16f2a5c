"""Blackjack as the menu, reviews and drills use it."""

from noripan.blackjack import Action, Rules, View
from noripan.locale import _
from noripan.present.blackjack.table.scene import BlackjackScene, PlayingCard
from noripan.terminal.blackjack import draw, prompts
from noripan.terminal.board import Board
from noripan.terminal.console.layout import Block, beside
from noripan.terminal.dialogue import HintSource, Prompt
from noripan.terminal.menu.lists import Command, Entry


class BlackjackBoard(Board[Rules, View, Action, BlackjackScene]):
    menu_key = "b"

    def emblem(self) -> Block:
        return beside(
            [draw.card(PlayingCard("A", "spades")), draw.card(PlayingCard("K", "hearts"))]
        )

    def ways_to_practise(self) -> list[Entry[Command]]:
        return [
            Entry(
                ["drill", "counting"],
                _("Counting drill"),
                _("card counting, one skill at a time"),
                "counting, 카운팅",
            ),
            Entry(
                ["play", "blackjack", "--rules", "casino", "--count", "hi-lo", "--coach"],
                _("Counting at the table"),
                _("casino blackjack, with your Hi-Lo count checked"),
            ),
        ]

    def table_lines(self, scene: BlackjackScene, width: int) -> Block:
        return draw.draw(scene, width)

    def position_lines(self, scene: BlackjackScene, width: int) -> Block:
        return draw.draw_position(scene, width)

    def help_lines(self, rules: Rules) -> list[str]:
        return prompts.help_lines(rules)

    def move_prompt(self, view: View, hint: HintSource | None) -> Prompt[Action]:
        return prompts.move_prompt(view, hint)
