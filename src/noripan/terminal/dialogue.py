"""Asking until the answer is good, with the table kept in view."""

from collections.abc import Callable, Mapping, Sequence
from typing import Generic, TypeVar

from msgspec import Struct
from rich.console import RenderableType
from rich.text import Text

from noripan.core.errors import IllegalMove, MalformedInput
from noripan.core.typed import YES_OR_NO, squash, vocabulary
from noripan.locale import _
from noripan.terminal.keyboard import Keyboard
from noripan.terminal.screen import Screen

AnswerT = TypeVar("AnswerT")
HintSource = Callable[[], RenderableType]

# ㅂ is the q key with the Korean keyboard left on.
_ANYWHERE = vocabulary(
    {
        "hint": "?, hint, 힌트",
        "help": "help, 도움말, 도움",
        "quit": "q, quit, exit, ㅂ, 종료, 끝내기, 나가기",
    }
)
_LINES_OF_A_QUESTION = 2


class Quit(Exception):
    """The player typed quit, or the input ended."""


class Prompt(Struct, Generic[AnswerT], frozen=True):
    question: str
    options: str
    """One line that says what can be typed."""
    read: Callable[[str], AnswerT]
    """Raises MalformedInput or IllegalMove to have the question asked again."""
    completions: Sequence[str] = ()
    hint: HintSource | None = None


class Dialogue:
    def __init__(self, screen: Screen, help_lines: Sequence[str] = ()) -> None:
        self.screen = screen
        self.help_lines = help_lines
        self.commands: Mapping[str, HintSource] = {}
        """A game's own words that may be typed at any question, and what each shows."""
        self._keyboard = Keyboard(screen)
        self._picture: RenderableType | None = None
        self._remarks: list[RenderableType] = []

    def show(self, picture: RenderableType | None, *remarks: RenderableType) -> None:
        """What stands above the next question. With no picture, the screen is left to scroll."""
        self._picture, self._remarks = picture, list(remarks)

    @property
    def room(self) -> int | None:
        """The lines left for remarks, between the picture and a question, on a redrawn screen."""
        console = self.screen.console
        if not self.screen.is_live or self._picture is None:
            return None
        return console.height - len(console.render_lines(self._picture)) - _LINES_OF_A_QUESTION

    def remark(self, remark: RenderableType) -> None:
        """Say this in place of the last remarks."""
        self._remarks = [remark]

    def complain(self, problem: object) -> None:
        self.remark(Text(f"! {problem}", "bold red"))

    def draw(self, *below: RenderableType) -> None:
        if self.screen.is_live and self._picture is not None:
            self.screen.redraw(self._picture, *self._remarks, *below)
            return
        for part in [self._picture] if self._picture is not None else []:
            self.screen.print(part)
        for part in [*self._remarks, *below]:
            if isinstance(part, Text):
                self.screen.say(part.plain, str(part.style))
            else:
                self.screen.print(part)
        self.show(None)

    def ask(self, prompt: Prompt[AnswerT]) -> AnswerT:
        completions = [*prompt.completions, _("hint"), _("help"), _("quit")]
        while True:
            try:
                self._keyboard.drop_type_ahead()
                self.draw(Text(prompt.options, "dim"))
                line = self._keyboard.read(f"{prompt.question} > ", completions)
                match _ANYWHERE.get(squash(line)):
                    case "quit":
                        raise Quit
                    case "help":
                        self.remark(Text("\n".join(self.help_lines)))
                    case "hint" if prompt.hint:
                        self.remark(prompt.hint())
                    case "hint":
                        self.remark(Text(_("The coach has no advice on this question.")))
                    case _ if squash(line) in self.commands:
                        self.remark(self.commands[squash(line)]())
                    case _:
                        return prompt.read(line)
            except (MalformedInput, IllegalMove) as error:
                self.complain(error)
            except EOFError:
                raise Quit from None


def read_yes_or_no(line: str) -> bool:
    if squash(line) not in YES_OR_NO:
        raise MalformedInput(_("Answer y for yes or n for no."))
    return YES_OR_NO[squash(line)]


def with_hint_and_quit(options: str, hint: HintSource | None) -> str:
    return f"{options} · {_('? hint · q quit') if hint else _('q quit')}"
