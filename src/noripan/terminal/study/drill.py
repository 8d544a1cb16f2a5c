"""Practice at the terminal: answer first, then see the values."""

from rich.text import Text

from noripan import blackjack
from noripan.locale import _
from noripan.match.kinds.yacht.goals import Situation
from noripan.match.study.drill import Drill
from noripan.present import figures, words
from noripan.present.games import presenter_for
from noripan.present.review import feedback
from noripan.terminal import draw, questions
from noripan.terminal.coaching import waiting_for_coach
from noripan.terminal.dialogue import Dialogue, Question, Quit
from noripan.terminal.layout import FULL_WIDTH, heading, joined
from noripan.terminal.screen import Screen


def run_drill(screen: Screen, drill: Drill) -> None:
    dialogue = Dialogue(screen)
    try:
        while True:
            _ask_one(dialogue, drill)
    except Quit:
        screen.say(_("{right} of {asked} right.", right=drill.right, asked=drill.asked))


def _ask_one(dialogue: Dialogue, drill: Drill) -> None:
    screen = dialogue.screen
    with waiting_for_coach():
        puzzle = drill.next_question()
    position = puzzle.position
    title = _("Question {number}", number=drill.asked + 1)
    source = _("one you got wrong before") if puzzle.is_own_mistake else _("a new position")
    picture = joined(
        [
            heading(
                f"{title} · {words.rules_label(position.rules)}",
                source,
                min(screen.width, FULL_WIDTH),
            ),
            draw.position(presenter_for(position.rules).position_scene(position), screen.width),
        ]
    )
    dialogue.show(picture)
    if drill.save_problem:
        dialogue.complain(drill.save_problem)
    move: object
    if isinstance(position, blackjack.View):
        dialogue.help_lines = questions.blackjack_help(position.rules)
        move = dialogue.ask(questions.blackjack_question(position, None))
    else:
        assert isinstance(position, Situation)
        dialogue.help_lines = questions.yacht_help()
        move = dialogue.ask(questions.yacht_question(position.position, None))
    verdict = drill.answer(puzzle, move)
    screen.emit(figures.verdict(verdict) | {"own_mistake": puzzle.is_own_mistake})
    values = presenter_for(position.rules).hint(position, most=2, including=move)
    dialogue.show(
        picture if screen.is_live else None,
        Text(feedback(verdict), "bold red" if verdict.is_costly else "bold green"),
        draw.hint(values, played=str(move), one_line_each=screen.is_live),
    )
    if screen.is_live:
        dialogue.ask(Question(_("Next?"), _("Enter goes on · q quit"), str))
    else:
        dialogue.draw()
