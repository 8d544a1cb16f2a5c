"""Yacht at the terminal."""

import random
from collections.abc import Sequence
from functools import partial
from typing import TypeVar

from msgspec.structs import replace
from rich.text import Text

from noripan.core.steps import Step
from noripan.core.typed import squash, vocabulary
from noripan.locale import _, ngettext
from noripan.match.kinds.yacht.goals import situation_in
from noripan.present.scenes import Frame
from noripan.present.yacht.figures import finished_game
from noripan.present.yacht.scene import YachtScene
from noripan.terminal.dialogue import Question
from noripan.terminal.questions import HintSource, yacht_help, yacht_question
from noripan.terminal.sitting import Sitting
from noripan.yacht import Game, Move, Position
from noripan.yacht.bots import prepare_bot
from noripan.yacht.boxes import DICE, FACES
from noripan.yacht.notation import read_dice

AnswerT = TypeVar("AnswerT")

_UNDO = vocabulary({True: "undo, 무르기"})
_NEWS_LINES = 4
_TUMBLES, _SECONDS_A_TUMBLE = 4, 0.05
_SECONDS_A_BOT_THINKS = 0.8


class _Undone(Exception):
    """The question no longer stands, since the player took an entry back."""


class YachtSitting(Sitting):
    _settled_news: Sequence[str] = ()
    """The boxes filled lately, which stay on the screen through the next turn's rolls."""

    def help_lines(self) -> list[str]:
        undo = [_("undo takes back the last roll or box that you entered.")]
        return yacht_help() + undo * self.match.setup.real_dice

    def prepare_coach(self) -> None:
        super().prepare_coach()
        for seat in self.match.setup.seats:
            if seat.bot:
                prepare_bot(seat.bot, self.match.state.view().rules)

    def take_turn(self) -> bool:
        game: Game = self.match.state.view()
        try:
            if self.match.is_over:
                return self._play_again()
            if self.match.awaits_bot:
                self._let_bot_move()
            elif self.match.awaits_throw:
                self.show(
                    self.dialogue.ask(self._with_undo(self._throw_question(game))), at_once=True
                )
            elif move := self.choose(
                situation_in(game), partial(self._move_question, game.position)
            ):
                self.play(move)
        except _Undone:
            self._settled_news = self.news = []
            self.show([], at_once=True)
            self.dialogue.remark(Text(_("Taken back.")))
        return True

    def report(self, steps: Sequence[Step]) -> None:
        if steps and self.match.is_over:
            self.screen.emit(finished_game(self.match.state.view(), self.match.setup.seats))

    def animate(self, frames: Sequence[Frame]) -> None:
        for frame in frames:
            assert isinstance(frame.scene, YachtScene)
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

    def _let_bot_move(self) -> None:
        if self.screen.is_live:
            self.dialogue.draw()
        self.coach.wait()
        self.screen.pause(_SECONDS_A_BOT_THINKS)
        self.play(self.match.bot_move())

    def _play_again(self) -> bool:
        again = self.dialogue.ask(self._with_undo(self.again_question(_("Play again?"))))
        if again:
            self.match, opening = self.match.rematch()
            self._settled_news = self.news = []
            self.show(opening)
        return again is not False

    def _move_question(self, position: Position, hint: HintSource) -> Question[Move]:
        return self._with_undo(yacht_question(position, hint))

    def _throw_question(self, game: Game) -> Question[Sequence[Step]]:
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
        return Question(
            _("What did you throw?"),
            f"{options} · {_('q quit')}",
            lambda line: self.match.throw(read_dice(line)),
        )

    def _with_undo(self, question: Question[AnswerT]) -> Question[AnswerT]:
        def read(line: str) -> AnswerT:
            if squash(line) not in _UNDO:
                return question.read(line)
            self.match.undo()
            raise _Undone

        if not self.match.setup.real_dice:
            return replace(question, read=read)
        return replace(
            question,
            read=read,
            options=f"{question.options} · {_('undo')}",
            completions=[*question.completions, _("undo")],
        )
