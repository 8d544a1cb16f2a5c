"""Yacht in a match: one chapter, with bots and real dice."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

from noripan.core.errors import IllegalMove, MalformedInput
from noripan.locale import N_, _, ngettext
from noripan.match.kinds.judge import Judge
from noripan.match.kinds.kind import Bots, Kind, RealDice, Total
from noripan.match.kinds.yacht import stored
from noripan.match.kinds.yacht.goals import Situation
from noripan.yacht import Game, Move, Rules
from noripan.yacht.bots import bot_move, prepare_bot
from noripan.yacht.boxes import DICE
from noripan.yacht.engine.game import MAX_PLAYERS
from noripan.yacht.notation import read_dice
from noripan.yacht.positions import check_target
from noripan.yacht.rules import RULEBOOK

if TYPE_CHECKING:
    from noripan.match.setup import Setup

_BOT_TITLES = {
    "easy": N_("Easy bot"),
    "normal": N_("Normal bot"),
    "perfect": N_("Perfect bot"),
    "champion": N_("Champion bot"),
}


class YachtBots(Bots[Rules, Game]):
    levels = _BOT_TITLES
    stand_in = "normal"

    def prepare(self, level: str, rules: Rules) -> None:
        prepare_bot(level, rules)

    def move(self, level: str, game: Game) -> Move:
        return bot_move(level, game.position, game.opponents)


class YachtDice(RealDice[Game]):
    def thrower(self, game: Game) -> int:
        return game.seat

    def is_before_throw(self, game: Game) -> bool:
        return len(game.dice) == game.kept

    def read_throw(self, game: Game, faces: Sequence[int]) -> list[str]:
        """From the dice just thrown, or from all five."""
        kept = game.dice
        if len(faces) == DICE:
            if Counter(kept) - Counter(faces):
                raise IllegalMove(
                    _("Those five lack the dice you kept: {dice}.", dice=" ".join(map(str, kept)))
                )
            faces = list((Counter(faces) - Counter(kept)).elements()) if kept else faces
        if len(faces) != DICE - len(kept):
            raise MalformedInput(
                ngettext(
                    "Type the {count} die you threw, or all five.",
                    "Type the {count} dice you threw, or all five.",
                    DICE - len(kept),
                )
                if kept
                else _("Type all five dice, such as 2 2 3 5 5.")
            )
        return [str(face) for face in faces]


class Yacht(Kind[Rules, Game]):
    name = "yacht"
    title = N_("Yacht dice")
    spellings = "yacht, yacht dice, 요트, 요트 다이스, 야추"
    rulebook = RULEBOOK
    rules_type = Rules
    max_players = MAX_PLAYERS
    bots = YachtBots()
    real_dice = YachtDice()

    def read_deal(self, text: str) -> tuple[str, ...]:
        return tuple(map(str, read_dice(text)))

    def start(self, rules: Rules, players: int, opening: str | None) -> Game:
        return Game.start(rules, players)

    def totals(self, game: Game) -> list[Total]:
        return [Total(card.total, int(game.turn is None)) for card in game.cards]

    def judge(self) -> Judge[Rules, Game, Situation, Move]:
        from noripan.match.kinds.yacht.judge import YachtJudge

        return YachtJudge()

    def read_position(self, rules: Rules, text: str) -> Situation:
        return stored.from_text(rules, text)

    def judge_of(self, setup: "Setup") -> Judge[Rules, Game, Situation, Move]:
        from noripan.match.kinds.yacht.judge import YachtJudge

        return YachtJudge(setup.is_for_a_chance, setup.habits.target)

    def check_target(self, target: int) -> None:
        check_target(target)


YACHT = Yacht()
