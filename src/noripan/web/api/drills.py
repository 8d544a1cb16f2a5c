"""The drills under way, each with the question that it last put."""

import threading
from collections.abc import Callable
from typing import Generic, TypeVar

from msgspec import Struct

from noripan.locale import _
from noripan.match.kinds import judge_for
from noripan.match.kinds.judge import AnyRules, Verdict
from noripan.match.kinds.kind import Kind
from noripan.match.store.database import Store
from noripan.match.store.errors import StaleMove
from noripan.match.study.drill import Drill, Question
from noripan.present import hints
from noripan.present.games import named, presenter_for
from noripan.present.scenes import Scene
from noripan.present.study import review
from noripan.web.keys import new_key

DrillT = TypeVar("DrillT")
QuestionT = TypeVar("QuestionT")
ResultT = TypeVar("ResultT")

_QUESTIONS_KEPT = 64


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


class _Asked(Struct, Generic[DrillT, QuestionT, ResultT]):
    drill: DrillT
    question: QuestionT
    given: str = ""
    result: ResultT | None = None
    next_ticket: str = ""


class Tickets(Generic[DrillT, QuestionT, ResultT]):
    """Its methods may wait for the solver. Each answers a repeated request as it did the first."""

    def __init__(self, next_question: Callable[[DrillT], QuestionT]) -> None:
        self._next_question = next_question
        self._by_ticket: dict[str, _Asked[DrillT, QuestionT, ResultT]] = {}
        self._lock = threading.Lock()

    def ask(self, after: str, start: Callable[[], DrillT]) -> tuple[str, DrillT, QuestionT]:
        """The question after that ticket's, or the same one while it is unanswered."""
        with self._lock:
            last = self._by_ticket.get(after)
            ticket = last.next_ticket if last and last.result is not None else after
            asked = self._by_ticket.get(ticket)
        if asked is None:
            drill = last.drill if last else start()
            ticket, asked = new_key(), _Asked(drill, self._next_question(drill))
            with self._lock:
                self._by_ticket[ticket] = asked
                if last:
                    last.next_ticket = ticket
                if len(self._by_ticket) > _QUESTIONS_KEPT:
                    del self._by_ticket[next(iter(self._by_ticket))]
        return ticket, asked.drill, asked.question

    def answer(
        self, ticket: str, given: str, mark: Callable[[DrillT, QuestionT], ResultT]
    ) -> tuple[DrillT, QuestionT, ResultT]:
        with self._lock:
            asked = self._by_ticket.get(ticket)
            if asked is None or (asked.result is not None and asked.given != given):
                raise StaleMove(_("That question is no longer open."))
            if asked.result is None:
                asked.given, asked.result = given, mark(asked.drill, asked.question)
            return asked.drill, asked.question, asked.result


class Drills:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._tickets = Tickets[Drill, Question, Verdict](Drill.next_question)

    def ask(
        self, kind: Kind, rules: AnyRules | None, player: str, topic: str | None, after: str
    ) -> QuestionView:
        ticket, drill, question = self._tickets.ask(
            after, lambda: Drill(self._store, kind, rules, player, topic=topic)
        )
        position = question.position
        scene = presenter_for(position.rules).position_scene(position)
        return QuestionView(
            ticket=ticket,
            scene=named(scene, position.rules, question.preset),
            is_own_mistake=question.is_own_mistake,
            asked=drill.asked,
            right=drill.right,
        )

    def answer(self, ticket: str, token: str) -> AnswerView:
        def mark(drill: Drill, question: Question) -> Verdict:
            return drill.answer(question, judge_for(question.position.rules).read_token(token))

        drill, _question, verdict = self._tickets.answer(ticket, token, mark)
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
