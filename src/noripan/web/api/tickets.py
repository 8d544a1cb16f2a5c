"""The drills under way, each with the question that it last put. They live in the worker."""

import threading
from collections.abc import Callable
from typing import Generic, TypeVar

from msgspec import Struct

from noripan.locale import _
from noripan.match.store.errors import StaleMove
from noripan.web.keys import new_key

DrillT = TypeVar("DrillT")
QuestionT = TypeVar("QuestionT")
ResultT = TypeVar("ResultT")

_QUESTIONS_KEPT = 64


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
