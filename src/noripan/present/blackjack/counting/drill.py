"""The counting drill's questions and answers, as scenes."""

from itertools import accumulate

from msgspec import Struct

from noripan.blackjack import Action
from noripan.blackjack.counting.systems import DECK_SIZE, decks_to_count
from noripan.blackjack.notation import title
from noripan.locale import _
from noripan.match.kinds.blackjack.drill import CountingDrill, CountingQuestion, Flash
from noripan.match.kinds.blackjack.trainer import Conversion, CountedView
from noripan.present import words
from noripan.present.blackjack.counting import trainer
from noripan.present.blackjack.counting.labels import (
    SKILL_TITLES,
    signed,
    system_title,
    tags_in_words,
)
from noripan.present.blackjack.table import board
from noripan.present.blackjack.table.scene import BlackjackScene, PlayingCard, Tray
from noripan.present.blackjack.table.suits import SUITS
from noripan.present.figures import Figures


class CountingTask(Struct, frozen=True):
    """It has cards to flash, or a tray, or a table."""

    title: str
    setting: str
    is_own_mistake: bool
    given: str
    """What the player is told."""
    question: str
    note: str = ""
    cards: list[PlayingCard] = []
    pace: float = 0
    tray: Tray | None = None
    table: BlackjackScene | None = None


class CountingFeedback(Struct, frozen=True):
    is_right: bool
    verdict: str
    why: list[str]


def task_scene(drill: CountingDrill, question: CountingQuestion) -> CountingTask:
    task = question.task
    rules = drill.rules if isinstance(task, Flash) else task.rules
    setting = f"{system_title(drill.system)} · {words.rules_name(rules, drill.preset_of(rules))}"
    about = _(SKILL_TITLES[question.skill]), setting, question.is_own_mistake
    if isinstance(task, Flash):
        given = _(
            "Count {count} cards from 0, {pace:.2g} seconds each.",
            count=len(task.cards),
            pace=task.pace,
        )
        cards = [
            PlayingCard(
                rank, SUITS[(task.cards.index(rank) + task.cards[:at].count(rank)) % len(SUITS)]
            )
            for at, rank in enumerate(task.cards)
        ]
        return CountingTask(
            *about,
            given,
            _("What is the running count?"),
            tags_in_words(drill.system),
            cards,
            task.pace,
        )
    if isinstance(task, Conversion):
        tray = trainer.tray(rules, decks_to_count(rules) * DECK_SIZE - task.unseen)
        given = _("The running count is {count}.", count=signed(task.running))
        return CountingTask(*about, given, _("What is the true count, rounded down?"), tray=tray)
    given = trainer.the_count_is(task)
    return CountingTask(*about, given, board.question_for(task), table=board.scene(task))


def feedback(
    drill: CountingDrill, question: CountingQuestion, given: int | Action
) -> CountingFeedback:
    task, answer, system = question.task, question.answer, drill.system
    if isinstance(task, CountedView):
        assert isinstance(answer, Action)
        missed = _("Not this time: “{best}”. It will come back.", best=title(answer, task.phase))
        said = _("Right!") if given == answer else missed
        return CountingFeedback(given == answer, said, trainer.indices_in_words(task))
    assert isinstance(given, int) and isinstance(answer, int)
    if isinstance(task, Conversion):
        why = [trainer.conversion(task.running, task.unseen, system)]
    else:
        counts = ", ".join(map(signed, accumulate(map(system.tag, task.cards))))
        why = [trainer.tagged(task.cards, system), _("Card by card: {counts}", counts=counts)]
    return CountingFeedback(given == answer, trainer.verdict_on(given, answer), why)


def answer_figures(question: CountingQuestion, given: int | Action) -> Figures:
    task = question.task
    if isinstance(task, CountedView):
        asked: Figures = {"hand": task.hand.cards, "upcard": task.upcard, "count": task.count}
    elif isinstance(task, Conversion):
        asked = {"running": task.running, "unseen": task.unseen}
    else:
        asked = {"cards": task.cards, "pace": task.pace}
    return {
        "skill": question.skill,
        **asked,
        "given": given,
        "answer": question.answer,
        "right": given == question.answer,
        "own_mistake": question.is_own_mistake,
    }
