"""Blackjack at the terminal."""

from collections.abc import Sequence
from typing import TypeVar

from msgspec.structs import replace

from noripan.blackjack import Action, Bet, Game, Phase, View
from noripan.core.errors import IllegalMove, MalformedInput
from noripan.core.steps import Step
from noripan.locale import _
from noripan.match.kinds.blackjack.trainer import Trainer, before_the_bet
from noripan.match.match import Match
from noripan.match.setup import Seat
from noripan.present import words
from noripan.present.blackjack.figures import settled_round
from noripan.present.blackjack.table.board import question_for, tally
from noripan.present.blackjack.table.scene import BlackjackScene
from noripan.present.scenes import Frame
from noripan.terminal.blackjack import betting
from noripan.terminal.blackjack.board import BlackjackBoard
from noripan.terminal.blackjack.seats import addressed
from noripan.terminal.console.screen import Screen
from noripan.terminal.dialogue import HintSource, Prompt
from noripan.terminal.sitting import Sitting

AnswerT = TypeVar("AnswerT")

_SECONDS_AFTER = {"deal": 0.1, "draw": 0.6, "reveal": 0.6}
_NEWS_LINES = 3


class BlackjackSitting(Sitting[Game, View, Action, BlackjackScene]):
    board = BlackjackBoard()

    def __init__(self, screen: Screen, match: Match) -> None:
        super().__init__(screen, match)
        game = self.game
        # One who said yes before the game was left may have typed a bet, and is asked again.
        answered = set(game.present) - set(game.waiting) if game.phase is Phase.SETTLED else ()
        self._bets_typed_early: dict[tuple[int, int], Bet | None] = {
            (seat, game.rounds): None for seat in answered
        }
        """By seat and by the rounds settled, so that none outlives the round that it was for."""
        self._table_trainer = None
        self._trainer = Trainer.of(match.setup)
        if self._trainer:
            # Plain play starts without it.
            from noripan.terminal.blackjack.counting.trainer import TableTrainer

            self._table_trainer = TableTrainer(self.dialogue, match, self._trainer.system)

    def help_lines(self) -> list[str]:
        lines = [*super().help_lines(), _("Between rounds, join NAME seats another player.")]
        if self.match.setup.habits.counting:
            lines.append(_("count: show the count, and the cards that made it"))
        return lines

    def take_turn(self) -> bool:
        view = self.game.view()
        if view.phase is Phase.OVER:
            self._say_goodbye()
            return False
        if self._table_trainer:
            self._table_trainer.ask_if_due()
        if self.match.awaits_bot and view.is_between_rounds:
            self.play(self.match.bot_move())
        elif self.match.awaits_bot:
            self.let_bot_move()
        elif view.is_between_rounds:
            self._between_rounds(view)
        elif move := self.choose(self._judged(view)):
            self.play(move)
        return True

    def move_prompt(self, view: View, hint: HintSource) -> Prompt[Action]:
        return self._at_this_table(super().move_prompt(view, hint))

    def report(self, steps: Sequence[Step[Game]]) -> None:
        for game in (step.after for step in steps if step.after.rounds > step.before.rounds):
            for seat in (player.seat for player in game.round.players):
                self.screen.emit(settled_round(game.view(seat), self.match.setup.seats[seat]))

    def animate(self, frames: Sequence[Frame[BlackjackScene]]) -> None:
        is_shared = any(len(frame.scene.seats) > 1 for frame in frames)
        if not is_shared:
            self.news = []
        for frame in frames:
            if is_shared and (frame.scene.result or frame.event == "deal"):
                self.news = []  # the seats' rows tell it all
            elif frame.news and frame.event != "deal":
                self.news = [*self.news, frame.news][-_NEWS_LINES:]
            if frame is not frames[-1] and frame.event in _SECONDS_AFTER:
                self.flash(frame.scene, _SECONDS_AFTER[frame.event])

    def _between_rounds(self, view: View) -> None:
        is_betting = view.phase is Phase.BETTING and Action.RESTART not in view.actions
        given = self._bet_given(view) if is_betting else None
        fixed = self.match.setup.habits.bet
        usual = betting.usual_bet(view, fixed, at_a_keyboard=self.screen.has_keyboard)
        if is_betting:
            answer = given or self._ask(betting.bet_prompt(self.game, usual))
        else:
            yes_or_no = self.again_prompt(question_for(view))
            answer = self._ask(betting.again_prompt(self.game, yes_or_no, usual))
        if isinstance(answer, Bet) and not (given or self._stands_by_bet(answer)):
            return
        if isinstance(answer, Seat):
            self._join(answer)
        elif isinstance(answer, Bet) and not is_betting:
            self.play(betting.going_on(view))
            self._bets_typed_early[view.seat, view.rounds] = answer
        elif answer is not None:
            self.play(answer)

    def _judged(self, view: View) -> View:
        return self._trainer.counted(view) if self._trainer else view

    def _bet_to_judge(self) -> View | None:
        if self._trainer is None or not self._trainer.grades_bets:
            return None
        return self._trainer.counted(before_the_bet(self.game))

    def _stands_by_bet(self, bet: Bet) -> bool:
        position = self._bet_to_judge()
        return position is None or self.stands_by(position, bet)

    def _bet_given(self, view: View) -> Bet | None:
        """The one typed at "Play again?", or else that of --bet."""
        fixed = self.match.setup.habits.bet
        bet = self._bets_typed_early.pop((view.seat, view.rounds), Bet(fixed) if fixed else None)
        if bet and (refusal := self.game.refusal(bet)):
            self.dialogue.complain(refusal)
            return None
        return bet

    def _join(self, seat: Seat) -> None:
        if not seat.name and not any(map(seat.is_same_player, self.match.setup.seats)):
            self.dialogue.complain(_("Type the new player's name after join."))
            return
        try:
            self.show(self.match.join(seat))
        except (IllegalMove, MalformedInput) as error:
            self.dialogue.complain(error)

    def _ask(self, prompt: Prompt[AnswerT]) -> AnswerT:
        if position := self._bet_to_judge():
            prompt = replace(prompt, hint=lambda: self.hint(position))
        return self.dialogue.ask(self._at_this_table(prompt))

    def _at_this_table(self, prompt: Prompt[AnswerT]) -> Prompt[AnswerT]:
        """With the player's name if there are several, and the trainer's word if it is on."""
        if self._table_trainer:
            prompt = prompt.offering(_("count"))
        seats = self.match.setup.seats
        if len(seats) == 1:
            return prompt
        name = words.seat_names(seats)[self.game.view().seat]
        return replace(prompt, question=addressed(name, prompt.question, self.screen.width))

    def _say_goodbye(self) -> None:
        lines = []
        for standing in self.game.standings:
            chips = _("Chips: {chips}", chips=words.chips(standing.chips))
            lines.append(
                f"{tally(standing)} · {chips}" if self.game.rules.bets else tally(standing)
            )
        if len(lines) == 1:
            self.screen.say(f"{_('Thanks for playing!')} {lines[0]}")
            return
        self.screen.say(_("Thanks for playing!"))
        for name, line in zip(words.seat_names(self.match.setup.seats), lines, strict=True):
            self.screen.say(f"{name}: {line}")
