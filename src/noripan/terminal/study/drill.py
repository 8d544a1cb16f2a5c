"""Practice at the terminal: answer first, then see the values."""

from collections.abc import Callable
from typing import TypeVar

from rich.text import Text

from noripan.locale import _
from noripan.match.study.drill import Drill, Practice
from noripan.present import figures, words
from noripan.present.games import presenter_for
from noripan.present.study.review import feedback
from noripan.terminal.coaching import draw_hint, waiting_for_coach
from noripan.terminal.console.layout import FULL_WIDTH, heading, joined
from noripan.terminal.console.screen import Screen
from noripan.terminal.dialogue import Dialogue, Prompt, Quit
from noripan.terminal.games import board_for

PracticeT = TypeVar("PracticeT", bound=Practice)


def run_drill(
    screen: Screen, drill: PracticeT, ask_one: Callable[[Dialogue, PracticeT], None]
) -> None:
    dialogue = Dialogue(screen, rules=[(drill.rules, drill.preset_of(drill.rules))])
    try:
        while True:
            ask_one(dialogue, drill)
    except Quit:
        if drill.asked:
            screen.say(_("{right} of {asked} right.", right=drill.right, asked=drill.asked))


def ask_position(dialogue: Dialogue, drill: Drill) -> None:
    screen = dialogue.screen
    with waiting_for_coach():
        question = drill.next_question()
    position = question.position
    presenter, board = presenter_for(position.rules), board_for(position.rules)
    title = _("Question {number}", number=drill.asked + 1)
    source = _("one you got wrong before") if question.is_own_mistake else _("a new position")
    picture = joined(
        [
            heading(
                f"{title} · {words.rules_name(position.rules, question.preset)}",
                source,
                min(screen.width, FULL_WIDTH),
            ),
            board.draw_position(presenter.position_scene(position, question.seats), screen.width),
        ]
    )
    dialogue.show(picture)
    if drill.save_problem:
        dialogue.complain(drill.save_problem)
    dialogue.rules = [(position.rules, question.preset)]
    dialogue.help_lines = board.help_lines(position.rules)
    move = dialogue.ask(board.move_prompt(position, None))
    verdict = drill.answer(question, move)
    screen.emit(figures.verdict(verdict) | {"own_mistake": question.is_own_mistake})
    values = presenter.hint(position, most=2, including=move)
    said = Text(feedback(verdict), "bold red" if verdict.is_costly else "bold green")
    room = dialogue.room
    if room is not None:
        room -= len(screen.console.render_lines(said))
    dialogue.show(
        picture if screen.is_live else None, said, draw_hint(values, played=str(move), room=room)
    )
    wait_for_next(dialogue)


def wait_for_next(dialogue: Dialogue) -> None:
    if dialogue.screen.is_live:
        dialogue.ask(Prompt(_("Next?"), _("Enter goes on · q quit"), str))
    else:
        dialogue.draw()
