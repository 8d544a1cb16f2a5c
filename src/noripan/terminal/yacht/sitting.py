"""Yacht at the terminal."""

import random
from collections.abc import Sequence
from typing import TypeVar

from msgspec.structs import replace
from rich.text import Text

from noripan.core.steps import Step
from noripan.core.typed import squash, vocabulary
from noripan.locale import _, ngettext
from noripan.match.kinds.yacht.goals import Situation, situation_in
from noripan.present.scenes import Frame
from noripan.present.yacht.figures import finished_game
from noripan.present.yacht.scene import YachtScene
from noripan.terminal.dialogue import HintSource, Prompt
from noripan.terminal.sitting import Sitting
from noripan.terminal.yacht.board import YachtBoard
from noripan.yacht import Game, Move
from noripan.yacht.boxes import DICE, FACES
from noripan.yacht.notation import read_dice

AnswerT = TypeVar("AnswerT")

_UNDO = vocabulary({True: "undo, 무르기"})
_NEWS_LINES = 4
_TUMBLES, _SECONDS_A_TUMBLE = 4, 0.05


class _Undone(Exception):
    """The question no longer stands, since the player took an entry back."""


class YachtSitting(Sitting[Game, Situation, Move, YachtScene]):
    board = YachtBoard()
    _settled_news: Sequence[str] = ()
    """The boxes filled lately, which stay on the screen through the next turn's rolls."""

    def help_lines(self) -> list[str]:
        undo = [_("undo takes back the last roll or box that you entered.")]
        return super().help_lines() + undo * self.match.setup.real_dice

    def take_turn(self) -> bool:
        game = self.game
        try:
            if self.match.is_over:
                return self._play_again()
            if self.match.awaits_bot:
                self.let_bot_move()
            elif self.match.awaits_throw:
                self.show(
                    self.dialogue.ask(self._with_undo(self._throw_prompt(game))), at_once=True
                )
            elif move := self.choose(situation_in(game, self.match.setup.habits.target)):
                self.play(move)
        except _Undone:
            self._settled_news = self.news = []
            self.show([], at_once=True)
            self.dialogue.remark(Text(_("Taken back.")))
        return True

    def report(self, steps: Sequence[Step[Game]]) -> None:
        if steps and self.match.is_over:
            self.screen.emit(finished_game(self.game, self.match.setup))

    def animate(self, frames: Sequence[Frame[YachtScene]]) -> None:
        for frame in frames:
            if frame.event == "score":
                kept = min(len(self.match.setup.seats), _NEWS_LINES - 1)
                self._settled_news = self.news = [*self._settled_news, frame.news][-kept:]
            elif frame.event == "keep":
                self.news = [*self._settled_news, frame.news]
            else:
                self._tumble(frame.scene)

    def _tumble(self, scene: YachtScene) -> None:
        blank = replace(scene, rows=[replace(row, preview=None) for row in scene.rows], notes=[])
        for _tumble in range(_TUMBLES):
            blur = random.choices(FACES, k=DICE - scene.kept)
            self.flash(replace(blank, dice=scene.dice[: scene.kept] + blur), _SECONDS_A_TUMBLE)

    def _play_again(self) -> bool:
        again = self.dialogue.ask(self._with_undo(self.again_prompt(_("Play again?"))))
        if again:
            self.match, opening = self.match.rematch()
            self._settled_news = self.news = []
            self.show(opening)
        return again is not False

    def move_prompt(self, situation: Situation, hint: HintSource) -> Prompt[Move]:
        return self._with_undo(super().move_prompt(situation, hint))

    def _throw_prompt(self, game: Game) -> Prompt[Sequence[Step]]:
        count = DICE - game.kept
        options = (
            ngettext(
                "the {count} die just thrown, or all five",
                "the {count} dice just thrown, or all five",
                count,
            )
            if game.kept
            else _("all five faces, such as 22355")
        )
        return Prompt(
            _("What did you throw?"),
            f"{options} · {_('q quit')}",
            lambda line: self.match.throw(read_dice(line)),
        )

    def _with_undo(self, prompt: Prompt[AnswerT]) -> Prompt[AnswerT]:
        def read(line: str) -> AnswerT:
            if squash(line) not in _UNDO:
                return prompt.read(line)
            self.match.undo()
            raise _Undone

        undoable = replace(prompt, read=read)
        return undoable.offering(_("undo")) if self.match.setup.real_dice else undoable
