"""The counting drill at the terminal."""

import time

from rich.text import Text

from noripan.blackjack import Action
from noripan.locale import _
from noripan.match.kinds.blackjack.drill import CountingDrill
from noripan.match.kinds.blackjack.trainer import CountedView, read_count
from noripan.present.blackjack.counting.drill import (
    CountingTask,
    answer_figures,
    feedback,
    task_scene,
)
from noripan.terminal.blackjack import draw, prompts
from noripan.terminal.coaching import waiting_for_coach
from noripan.terminal.console.layout import FULL_WIDTH, Block, beside, heading, joined
from noripan.terminal.dialogue import Dialogue, Prompt
from noripan.terminal.study.drill import wait_for_next

_PLACES, _PLACE_WIDTH = 3, 10


def ask_one(dialogue: Dialogue, drill: CountingDrill) -> None:
    screen = dialogue.screen
    with waiting_for_coach():
        question = drill.next_question()
        scene = task_scene(drill, question)
    title = f"{_('Question {number}', number=drill.asked + 1)} · {scene.title} · {scene.setting}"
    top = [heading(title, "", min(screen.width, FULL_WIDTH)), Text(scene.given, "bold")]
    if scene.note:
        top.append(Text(scene.note, "dim"))
    if scene.is_own_mistake:
        top.append(Text(_("one you got wrong before"), "dim"))
    dialogue.help_lines = [scene.given, scene.question]
    if scene.cards and screen.is_live:
        _flash(dialogue, top, scene)
    picture = joined([*top, *_still_part(scene, screen.width, is_live=screen.is_live)])
    dialogue.show(picture)
    if drill.save_problem:
        dialogue.complain(drill.save_problem)
    start = time.monotonic()
    given: int | Action
    if isinstance(question.task, CountedView):
        given = dialogue.ask(prompts.move_prompt(question.task, None))
    else:
        given = dialogue.ask(Prompt(scene.question, _("a number · q quit"), read_count))
    drill.answer(question, given, time.monotonic() - start if screen.is_live else None)
    screen.emit(answer_figures(question, given))
    said = feedback(drill, question, given)
    verdict = Text(said.verdict, "bold green" if said.is_right else "bold red")
    dialogue.show(picture if screen.is_live else None, verdict, *map(Text, said.why))
    wait_for_next(dialogue)


def _flash(dialogue: Dialogue, top: Block, scene: CountingTask) -> None:
    """Each card lies in another place than the last, so that two of a rank are seen as two."""
    dialogue.show(joined(top))
    dialogue.ask(Prompt(_("Ready?"), _("Enter starts · q quit"), str))
    for number, card in enumerate(scene.cards):
        margin = [Text(" " * _PLACE_WIDTH * (number % _PLACES))]
        dialogue.show(joined([*top, *beside([margin, draw.card(card)])]))
        dialogue.draw()
        dialogue.screen.pause(scene.pace)


def _still_part(scene: CountingTask, width: int, *, is_live: bool) -> Block:
    if scene.table:
        return draw.draw_position(scene.table, width)
    if scene.tray:
        return [Text.assemble(draw.tray(scene.tray), " ", scene.tray.text)]
    return [] if is_live else [Text(" ".join(card.rank for card in scene.cards))]
