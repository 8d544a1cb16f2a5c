"""Blackjack at the terminal."""

from collections.abc import Sequence

from noripan.blackjack import Action, Bet, Game, Phase, View
from noripan.blackjack.notation import read_bet
from noripan.core.steps import Step
from noripan.locale import _
from noripan.present import words
from noripan.present.blackjack.board import question_for, scene
from noripan.present.blackjack.figures import settled_round
from noripan.present.blackjack.scene import BlackjackScene
from noripan.present.scenes import Frame
from noripan.terminal.blackjack.board import BlackjackBoard
from noripan.terminal.dialogue import Prompt
from noripan.terminal.sitting import Sitting

_SECONDS_AFTER = {"deal": 0.1, "draw": 0.6, "reveal": 0.6}


class BlackjackSitting(Sitting[Game, View, Action, BlackjackScene]):
    board = BlackjackBoard()

    def take_turn(self) -> bool:
        view = self.game.view()
        match view.phase:
            case Phase.OVER:
                self._say_goodbye(view)
                return False
            case Phase.BETTING:
                self.play(self._bet(view))
            case Phase.SETTLED:
                again = self.dialogue.ask(self.again_prompt(question_for(view)))
                if again is not None:
                    self.play(view.actions[0] if again else Action.LEAVE)
            case _:
                if move := self.choose(view):
                    self.play(move)
        return True

    def report(self, steps: Sequence[Step[Game]]) -> None:
        if steps and (view := steps[-1].after.view()).phase is Phase.SETTLED:
            self.screen.emit(settled_round(view))

    def animate(self, frames: Sequence[Frame[BlackjackScene]]) -> None:
        self.news = []
        for frame in frames:
            if frame.news and frame.event != "deal":
                self.news = [*self.news[-2:], frame.news]
            if frame is not frames[-1] and frame.event in _SECONDS_AFTER:
                self.flash(frame.scene, _SECONDS_AFTER[frame.event])

    def _bet(self, view: View) -> Bet:
        if fixed := self.match.setup.habits.bet:
            refusal = self.game.refusal(Bet(fixed))
            if refusal is None:
                return Bet(fixed)
            self.dialogue.complain(refusal)
        bets = scene(view).bets
        assert bets is not None

        def read(line: str) -> Bet:
            bet = read_bet(line) if line.strip() else Bet(bets.suggested)
            if refusal := self.game.refusal(bet):
                raise refusal.error()
            return bet

        options = _(
            "1 to {most} · Enter bets {chips} · q quit",
            most=words.chips(bets.most),
            chips=words.chips(bets.suggested),
        )
        return self.dialogue.ask(Prompt(question_for(view), options, read))

    def _say_goodbye(self, view: View) -> None:
        table = scene(view)
        chips = f" · {_('Chips: {chips}', chips=table.chips)}" if table.chips else ""
        self.screen.say(f"{_('Thanks for playing!')} {table.tally}{chips}")
