"""A sitting at the terminal: what playing any game has in common."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from typing import ClassVar, Generic, cast

from rich.console import RenderableType
from rich.text import Text

from noripan.core.chance import CannotDeal
from noripan.core.steps import GameT, Step
from noripan.core.typed import squash, vocabulary
from noripan.locale import _
from noripan.match.kinds import judge_for
from noripan.match.kinds.judge import AnyPosition, MoveT, PositionT
from noripan.match.match import Match
from noripan.match.store.errors import NoSuchGame, StaleMove, StoreError
from noripan.match.study.review import review_game
from noripan.present.games import frames_of, presenter_for, scene_of
from noripan.present.scenes import Frame, Scene
from noripan.terminal.board import Board, SceneT
from noripan.terminal.coaching import (
    WarmUp,
    draw_hint,
    waiting_for_bots,
    waiting_for_coach,
    waiting_for_review,
)
from noripan.terminal.console.layout import result_line
from noripan.terminal.console.screen import Screen
from noripan.terminal.dialogue import Dialogue, HintSource, Prompt, Quit, read_yes_or_no

_SECONDS_A_BOT_THINKS = 0.8
_REVIEW = vocabulary({True: "review, 복기, 리뷰"})
# Not yes and no everywhere: at "Play it anyway?", 고 may well mean a hit in place of the stand.
_GO_OR_STOP = vocabulary({True: "go, 고, ㄱㄱ, 한 판 더", False: "stop, 스톱, 스탑, 그만"})


class Sitting(ABC, Generic[GameT, PositionT, MoveT, SceneT]):
    board: ClassVar[Board]

    def __init__(self, screen: Screen, match: Match) -> None:
        self.screen, self.match = screen, match
        self.dialogue = Dialogue(
            screen,
            [*self.help_lines(), _("Every move is saved: q leaves, and `noripan resume` goes on.")],
            [(match.setup.rules, match.setup.preset)],
        )
        self.coach = WarmUp(match.setup.prepare_coach, waiting_for_coach)
        self._bots = WarmUp(match.setup.prepare_bots, waiting_for_bots)
        self.news: list[str] = []
        self._reported_problem: str | None = None
        self._reported_branch = match.saved.branch

    @property
    def game(self) -> GameT:
        return cast(GameT, self.match.state)

    def help_lines(self) -> list[str]:
        return self.board.help_lines(self.match.setup.rules)

    @abstractmethod
    def take_turn(self) -> bool:
        """Ask for whatever comes next and do it. False once the player is done."""

    @abstractmethod
    def report(self, steps: Sequence[Step[GameT]]) -> None:
        """Emit the JSON for any round or game that the steps finished."""

    @abstractmethod
    def animate(self, frames: Sequence[Frame[SceneT]]) -> None:
        """Show the frames on a terminal, and leave in `news` what should stay on the screen."""

    def run(self, opening: Sequence[Step] = ()) -> None:
        setup = self.match.setup
        if setup.habits.gives_help or any(seat.bot for seat in setup.seats):
            self.coach.start()
        self.show(opening, at_once=True)
        try:
            while self._take_turn_or_catch_up():
                pass
        except Quit:
            pass
        except (KeyboardInterrupt, CannotDeal):
            self._leave()
            raise
        self._leave()

    def let_bot_move(self) -> None:
        if self.screen.is_live:
            self.dialogue.draw()
        self._bots.wait()
        self.screen.pause(_SECONDS_A_BOT_THINKS)
        self.play(self.match.bot_move())

    def play(self, move: object) -> None:
        self.show(self.match.play(move))

    def show(self, steps: Sequence[Step], *, at_once: bool = False) -> None:
        self.report(steps)
        frames = frames_of(self.match, steps)
        if not self.screen.is_live:
            self.news = []
            for news in filter(None, (frame.news for frame in frames)):
                self.screen.say(news)
        elif not at_once:
            self.animate(cast(list[Frame[SceneT]], frames))
        self.set_table(scene_of(self.match))

    def set_table(self, scene: Scene) -> None:
        remarks = [Text(line) for line in self.news]
        if scene.result and self.screen.is_live:
            remarks = [Text(line.removesuffix(scene.result.text)) for line in self.news]
            remarks = [*(line for line in remarks if line.plain), result_line(scene.result)]
        problem = self.match.save_problem
        if problem != self._reported_problem and not self.screen.is_live:
            self.screen.say(f"! {problem}" if problem else _("The game is being saved again."))
        elif problem and self.screen.is_live:
            remarks = [*remarks[-1:], Text(f"! {problem}", "bold red")]
        self._reported_problem = problem
        remarks += self._branch_news()
        self.dialogue.show(self.board.draw_table(scene, self.screen.width), *remarks)

    def flash(self, scene: Scene, seconds: float) -> None:
        self.set_table(scene)
        self.dialogue.draw()
        self.screen.pause(seconds)

    def choose(self, position: PositionT) -> MoveT | None:
        """The player's move, or None if they have had second thoughts."""
        move = self.dialogue.ask(self.move_prompt(position, lambda: self.hint(position)))
        return move if self.stands_by(position, move) else None

    def move_prompt(self, position: PositionT, hint: HintSource) -> Prompt[MoveT]:
        return self.board.move_prompt(position, hint)

    def again_prompt(self, question: str) -> Prompt[bool | None]:
        """Its answer is None after a review, and the question is then still open."""

        def read(line: str) -> bool | None:
            if squash(line) in _GO_OR_STOP:
                return _GO_OR_STOP[squash(line)]
            if squash(line) not in _REVIEW:
                return read_yes_or_no(line)
            self._review()
            return None

        options = _("y yes · n no · review: go over your moves with the coach")
        return Prompt(question, options, read, [_("review")])

    def stands_by(self, position: AnyPosition, move: object) -> bool:
        question = (
            presenter_for(position.rules).slip_warning(self.match.state, move)
            if self.screen.has_keyboard
            else None
        )
        if self.match.setup.habits.coach:
            self.coach.wait()
            verdict = judge_for(position.rules).assess(position, move)
            if verdict.is_costly:
                self.dialogue.remark(
                    Text(presenter_for(position.rules).objection(verdict), "bold yellow")
                )
                question = question or _("Play it anyway?")
        if question is None:
            return True
        options = _("y go ahead · n rethink · ? hint")
        return self.dialogue.ask(
            Prompt(question, options, read_yes_or_no, (), lambda: self.hint(position))
        )

    def _leave(self) -> None:
        """However play ended, say how to go on with it, or that it cannot be."""
        self.match.store.wait_for_locks_again()
        try:
            with suppress(StoreError):  # `save_problem` tells of whatever is not saved
                self.match.catch_up()
        except NoSuchGame as deleted:
            self.screen.say(f"! {deleted}", "bold red")
            return
        self.screen.print(*self._branch_news())
        if problem := self.match.save_problem:
            self.screen.say(f"! {problem}", "bold red")
        elif not self.match.is_over:
            self.screen.say(_("Saved. Go on with: noripan resume {id}", id=self.match.saved.id))

    def _branch_news(self) -> list[Text]:
        """Said once, when play that could not be saved in time has become a game of its own."""
        saved, reported = self.match.saved, self._reported_branch
        self._reported_branch = saved.branch
        if saved.branch in (None, reported):
            return []
        news = _(
            "Another window played on meanwhile. Your moves are kept as game {id}.", id=saved.id
        )
        return [Text(news, "bold yellow")]

    def _take_turn_or_catch_up(self) -> bool:
        try:
            return self.take_turn()
        except StaleMove as stale:
            self.news = []
            self.set_table(scene_of(self.match))
            self.dialogue.complain(stale)
            return True

    def hint(self, position: AnyPosition) -> RenderableType:
        self.coach.wait()
        self.match.note_hint()
        return draw_hint(presenter_for(position.rules).hint(position), room=self.dialogue.room)

    def _review(self) -> None:
        from noripan.terminal.study.review import show_reviews  # plain play starts without it

        self.coach.wait()
        try:
            with waiting_for_review() as advance:
                reviews = review_game(self.match.saved, self.match.whole_log(), advance, skim=True)
        except StoreError as error:
            self.dialogue.complain(error)
        else:
            show_reviews(self.dialogue, self.match.saved, reviews)
