"""Practice in the page."""

from typing import Annotated

from msgspec import Meta, Struct

from noripan.core.errors import MalformedInput
from noripan.locale import _
from noripan.match.kinds import judge_for, kind_named
from noripan.match.kinds.judge import Verdict
from noripan.match.store.database import Store
from noripan.match.store.games import archive
from noripan.match.study.drill import Drill, Question
from noripan.present import hints
from noripan.present.games import named, presenter_for
from noripan.present.scenes import Scene
from noripan.present.study import review
from noripan.web.api.calls import Call, Caller
from noripan.web.api.host_calls import Player
from noripan.web.api.tickets import Tickets
from noripan.web.live.messages import Incoming

_tickets = Tickets[Drill, Question, Verdict](Drill.next_question)


class NextQuestion(Incoming):
    game: str
    player: str = ""
    rule_set: Annotated[int, Meta(ge=1)] | None = None
    """That of the stats card which the player chose to practise."""
    topic: str | None = None
    after: str = ""


class DrillAnswer(Incoming):
    ticket: str
    move: str


class QuestionView(Struct):
    ticket: str
    """Names this question, to answer it or to ask for the one after it."""
    scene: Scene
    is_own_mistake: bool
    asked: int
    right: int


class AnswerView(Struct):
    is_right: bool
    feedback: str
    best: str
    """The move that the feedback names."""
    hint: hints.Hint
    asked: int
    right: int
    save_problem: str | None


async def question(caller: Caller, asked: NextQuestion) -> QuestionView:
    return await caller.site.at_length(_ask, caller.site.store, asked)


async def answer(caller: Caller, asked: DrillAnswer) -> AnswerView:
    return await caller.site.at_length(_answer, asked)


def _start(store: Store, asked: NextQuestion) -> Drill:
    kind, rules = kind_named(asked.game), None
    if asked.rule_set is not None:
        with store.reading() as database:
            rules = archive.rules_of(database, asked.rule_set)
        if not isinstance(rules, kind.rules_type):
            raise MalformedInput(_("The server cannot read that request. Reload the page."))
    if asked.topic not in (None, *kind.drill_topics):
        raise MalformedInput(_("This drill cannot be limited to one kind of question."))
    return Drill(store, kind, rules, Player(asked.player).seat().name, topic=asked.topic)


def _ask(store: Store, asked: NextQuestion) -> QuestionView:
    ticket, drill, question = _tickets.ask(asked.after, lambda: _start(store, asked))
    position = question.position
    scene = presenter_for(position.rules).position_scene(position, question.seats)
    return QuestionView(
        ticket=ticket,
        scene=named(scene, position.rules, question.preset),
        is_own_mistake=question.is_own_mistake,
        asked=drill.asked,
        right=drill.right,
    )


def _answer(asked: DrillAnswer) -> AnswerView:
    def mark(drill: Drill, question: Question) -> Verdict:
        return drill.answer(question, judge_for(question.position.rules).read_token(asked.move))

    drill, _question, verdict = _tickets.answer(asked.ticket, asked.move, mark)
    position = verdict.position
    return AnswerView(
        is_right=not verdict.is_costly,
        feedback=review.feedback(verdict),
        best=str(verdict.best),
        hint=presenter_for(position.rules).hint(position, most=2, including=verdict.played),
        asked=drill.asked,
        right=drill.right,
        save_problem=drill.save_problem,
    )


CALLS: list[Call] = [question, answer]
