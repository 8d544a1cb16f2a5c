"""The counting trainer at a terminal's table: `count`, and the table's own asking."""

import time

from rich.console import Group, RenderableType
from rich.text import Text

from noripan.blackjack import Game
from noripan.blackjack.counting import System
from noripan.core.typed import squash, vocabulary
from noripan.locale import _
from noripan.match.kinds.blackjack.drill import note_count_given
from noripan.match.kinds.blackjack.trainer import asked_for_the_count, read_count
from noripan.match.match import Match
from noripan.present import words
from noripan.present.blackjack.counting.trainer import CountScene, count_scene
from noripan.terminal.blackjack.seats import addressed
from noripan.terminal.console.layout import grid
from noripan.terminal.dialogue import Dialogue, Prompt

_COUNT = "count, c, ㅊ, 카운트"
_ASKS_TO_SEE = vocabulary({True: _COUNT})


class TableTrainer:
    def __init__(self, dialogue: Dialogue, match: Match, system: System) -> None:
        self._dialogue, self._match, self._system = dialogue, match, system
        self._last_asked_after = self._game.rounds  # a resumed game may have shown this count
        dialogue.commands = vocabulary({self._drawn: _COUNT})

    def ask_if_due(self) -> None:
        game, seats = self._game, self._match.setup.seats
        seat = asked_for_the_count(game, seats)
        if seat is None or game.rounds == self._last_asked_after:
            return
        self._last_asked_after = game.rounds
        question = _("What is the running count?")
        if len(seats) > 1:
            question = addressed(
                words.seat_names(seats)[seat], question, self._dialogue.screen.width
            )
        commands, self._dialogue.commands = self._dialogue.commands, {}
        start = time.monotonic()
        given = self._dialogue.ask(Prompt(question, _("a number · Enter shows it · q quit"), _read))
        seconds = time.monotonic() - start if self._dialogue.screen.is_live else None
        self._dialogue.commands = commands
        self._dialogue.remark(self._drawn(given))
        if given is not None and seats[seat].is_own:
            is_right = given == self._system.count(game.view()).running
            note_count_given(self._match.store, seats[seat].name, self._system, is_right, seconds)

    @property
    def _game(self) -> Game:
        assert isinstance(self._match.state, Game)
        return self._match.state

    def _drawn(self, given: int | None = None) -> RenderableType:
        return draw_count(count_scene(self._game.view(), self._system, given))


def draw_count(scene: CountScene) -> RenderableType:
    verdict = Text(scene.verdict, "bold green" if scene.is_right else "bold red")
    table = grid(("",), "", ("",))
    for row in scene.rows:
        table.add_row(row.tag, row.cards, f"= {row.sum}")
    return Group(
        Text(" ").join(filter(None, [verdict, Text(scene.headline, "bold")])),
        *map(Text, scene.lines),
        Group(Text(scene.seen_title, "dim"), table) if scene.rows else Group(),
    )


def _read(line: str) -> int | None:
    return None if not line.strip() or squash(line) in _ASKS_TO_SEE else read_count(line)
