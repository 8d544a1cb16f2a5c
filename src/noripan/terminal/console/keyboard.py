"""Reading one line: with editing and completion on a terminal, and plainly through a pipe."""

import os
import sys
from collections.abc import Sequence

from noripan.core.errors import MalformedInput
from noripan.core.typed import printable
from noripan.locale import _
from noripan.terminal.console.screen import Screen

LINE_LIMIT = 1000


class Keyboard:
    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._editor = _Editor(screen) if screen.is_live else None

    def drop_type_ahead(self) -> None:
        """Keys pressed before a question was asked are no answer to it."""
        if self._editor:
            self._editor.drop_type_ahead()
        elif self._screen.has_keyboard:
            _flush_terminal_input()

    def read(self, prompt: str, completions: Sequence[str]) -> str:
        """Raises EOFError at the end of input."""
        line = self._editor.read(prompt, completions) if self._editor else self._read_plain(prompt)
        if len(line) > LINE_LIMIT:
            raise MalformedInput(
                _("A line can have {limit:,} characters at most.", limit=LINE_LIMIT)
            )
        return line

    def _read_plain(self, prompt: str) -> str:
        output = self._screen.console.file
        print(prompt, end="", file=output, flush=True)
        most = LINE_LIMIT + len("\r\n")
        line = rest = sys.stdin.readline(most)
        while len(rest) == most and not rest.endswith("\n"):
            rest = sys.stdin.readline(most)
        text = line.rstrip("\r\n").lstrip("\ufeff")
        if not (self._screen.has_keyboard and line):
            print(printable(text[:60]), file=output)  # as a terminal would have echoed it
        if not line:
            raise EOFError
        return text


class _Editor:
    def __init__(self, screen: Screen) -> None:
        # Asking the terminal where its cursor is stalls those that never answer.
        os.environ.setdefault("PROMPT_TOOLKIT_NO_CPR", "1")
        # Imported here because it takes longer than all the rest, and a pipe has no use for it.
        from prompt_toolkit.output import create_output
        from prompt_toolkit.shortcuts import CompleteStyle, PromptSession

        self._session: PromptSession[str] = PromptSession(
            output=create_output(sys.stderr if screen.as_json else sys.stdout),
            complete_style=CompleteStyle.READLINE_LIKE,
            complete_while_typing=False,
            reserve_space_for_menu=0,
        )

    def drop_type_ahead(self) -> None:
        from prompt_toolkit.input.typeahead import clear_typeahead

        clear_typeahead(self._session.input)
        _flush_terminal_input()

    def read(self, prompt: str, completions: Sequence[str]) -> str:
        from prompt_toolkit.completion import WordCompleter

        completer = WordCompleter(list(completions), ignore_case=True, sentence=True)
        return self._session.prompt(prompt, completer=completer)


def _flush_terminal_input() -> None:
    if sys.platform == "win32":
        import msvcrt

        while msvcrt.kbhit():
            msvcrt.getwch()
    else:
        import termios

        try:
            termios.tcflush(sys.stdin, termios.TCIFLUSH)
        except termios.error as error:  # the terminal has been closed
            raise EOFError from error
