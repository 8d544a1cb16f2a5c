"""Asking until the answer is good, with the table kept in view."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import chain
from typing import Generic, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace
from rich.cells import cell_len
from rich.console import RenderableType
from rich.text import Text

from noripan.core.errors import IllegalMove, MalformedInput
from noripan.core.typed import YES_OR_NO, squash, vocabulary
from noripan.locale import _
from noripan.match.kinds.judge import AnyRules
from noripan.terminal.console.keyboard import Keyboard
from noripan.terminal.console.pages import Section, paginate
from noripan.terminal.console.screen import Screen

AnswerT = TypeVar("AnswerT")
HintSource = Callable[[], RenderableType]
RuleSet = tuple[AnyRules, str | None]
"""The rules, and the preset that they were chosen by."""

# ㅂ is the q key with the Korean keyboard left on.
_ANYWHERE = vocabulary(
    {
        "hint": "?, hint, 힌트",
        "help": "help, 도움말, 도움",
        "quit": "q, quit, exit, ㅂ, 종료, 끝내기, 나가기",
    }
)
_RULES = vocabulary({True: "rules, rule, 규칙, 룰"})
# ㅠ is the b key.
BACK = vocabulary({True: "b, back, ㅠ, 뒤로, 이전"})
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

    def offering(self, word: str) -> Self:
        """With one more word that can be typed. Quitting stays last."""
        first, line_break, rest = self.options.partition("\n")
        start, quitting, end = first.partition(f" · {_('q quit')}")
        options = f"{start} · {word}{quitting}{end}{line_break}{rest}"
        return replace(self, options=options, completions=[*self.completions, word])


class Dialogue:
    def __init__(
        self, screen: Screen, help_lines: Sequence[str] = (), rules: Sequence[RuleSet] = ()
    ) -> None:
        self.screen = screen
        self.help_lines = help_lines
        self.rules = rules
        """What `rules` explains."""
        self.commands: Mapping[str, HintSource] = {}
        """A game's own words that may be typed at any question, and what each shows."""
        self._keyboard = Keyboard(screen)
        self._picture: RenderableType | None = None
        self._remarks: list[RenderableType] = []
        self._complaint: Text | None = None

    def show(self, picture: RenderableType | None, *remarks: RenderableType) -> None:
        """What stands above the next question. With no picture, the screen is left to scroll."""
        self._picture, self._remarks, self._complaint = picture, list(remarks), None

    @property
    def room(self) -> int | None:
        """The lines left for remarks, between the picture and a question, on a redrawn screen."""
        console = self.screen.console
        if not self.screen.is_live or self._picture is None:
            return None
        return console.height - len(console.render_lines(self._picture)) - _LINES_OF_A_QUESTION

    def remark(self, remark: RenderableType) -> None:
        """Say this in place of the last remarks."""
        self._remarks, self._complaint = [remark], None

    def complain(self, problem: object) -> None:
        """Say this over the remarks, until the next line is typed."""
        self._complaint = Text(f"! {problem}", "bold red")

    def draw(self, *below: RenderableType) -> None:
        remarks = [self._complaint] if self._complaint else self._remarks
        if self.screen.is_live and self._picture is not None:
            self.screen.redraw(self._picture, *remarks, *below)
            return
        if self._picture is not None:
            self.screen.print(self._picture)
        self.screen.write(*remarks, *below)
        self.show(None)

    @property
    def page_height(self) -> int:
        return self.screen.console.height - _LINES_OF_A_QUESTION

    def browse(self, documents: Iterable[Sequence[Section]]) -> None:
        """A page at a time on a terminal, until the last or `quit`. A pipe gets them all."""
        if not self.screen.is_live:
            for section in chain.from_iterable(documents):
                self.screen.write("", *section)
            return
        console = self.screen.console
        pages = [page for each in documents for page in paginate(console, each, self.page_height)]
        reader, place = Dialogue(self.screen, self.help_lines, self.rules), 0
        with suppress(Quit):
            while place < len(pages):
                reader.show(pages[place])
                place = max(place + reader.ask(_page_prompt(place + 1, len(pages))), 0)

    def print_or_browse(self, sections: Sequence[Section]) -> None:
        """In pages only where the start would scroll off a terminal."""
        screen = self.screen
        if screen.is_live and len(paginate(screen.console, sections, self.page_height)) > 1:
            self.browse([sections])
            return
        for section in sections:
            screen.print(*section, "")

    def ask(self, prompt: Prompt[AnswerT]) -> AnswerT:
        completions = [*prompt.completions, _("hint"), _("rules"), _("help"), _("quit")]
        while True:
            try:
                self._keyboard.drop_type_ahead()
                self.draw(Text(self._options_with_rules(prompt), "dim"))
                self._complaint = None
                line = self._keyboard.read(f"{prompt.question} > ", completions)
                match _ANYWHERE.get(squash(line)):
                    case "quit":
                        raise Quit
                    case "help":
                        self._help()
                    case "hint" if prompt.hint:
                        self.remark(prompt.hint())
                    case "hint":
                        self.remark(Text(_("The coach has no advice on this question.")))
                    case _ if squash(line) in _RULES and self.rules:
                        self._explain_rules()
                    case _ if squash(line) in self.commands:
                        self.remark(self.commands[squash(line)]())
                    case _:
                        return prompt.read(line)
            except (MalformedInput, IllegalMove) as error:
                self.complain(error)
            except EOFError:
                raise Quit from None

    def _options_with_rules(self, prompt: Prompt[AnswerT]) -> str:
        """Offers the word wherever the line has room for it."""
        longer = prompt.offering(_("rules")).options
        is_offered = self.rules and cell_len(longer.partition("\n")[0]) <= self.screen.width
        return longer if is_offered else prompt.options

    def _help(self) -> None:
        text, room = Text("\n".join(self.help_lines)), self.room
        if room is not None and len(self.screen.console.render_lines(text)) > room:
            Dialogue(self.screen, rules=self.rules).browse([[[text]]])
        else:
            self.remark(text)

    def _explain_rules(self) -> None:
        from noripan.terminal.study.rules import rules_sections  # plain play starts without it

        Dialogue(self.screen, self.help_lines).browse(rules_sections(*each) for each in self.rules)


def _page_prompt(number: int, last: int) -> Prompt[int]:
    """Its answer is how many pages to turn."""
    keys = [_("Enter closes") if number == last else _("Enter goes on · q closes")]
    options = " · ".join([*keys, *[_("b back")] * (number > 1)])

    def read(line: str) -> int:
        if squash(line) in BACK:
            return -1
        if line.strip() and not YES_OR_NO.get(squash(line)):
            raise MalformedInput(_("Press Enter to go on, or type q to close this."))
        return 1

    return Prompt(_("Page {number} of {last}", number=number, last=last), options, read)


def read_yes_or_no(line: str) -> bool:
    if squash(line) not in YES_OR_NO:
        raise MalformedInput(_("Answer y for yes or n for no."))
    return YES_OR_NO[squash(line)]


def with_hint_and_quit(options: str, hint: HintSource | None) -> str:
    return f"{options} · {_('? hint · q quit') if hint else _('q quit')}"
