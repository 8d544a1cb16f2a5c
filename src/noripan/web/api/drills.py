"""The drills under way, each with the question that it last put."""

import threading

from msgspec import Struct

from noripan.locale import _
from noripan.match.kinds import judge_for
from noripan.match.kinds.judge import AnyRules, Verdict
from noripan.match.kinds.kind import Kind
from noripan.match.store.database import Store
from noripan.match.store.errors import StaleMove
from noripan.match.study.drill import Drill, Question
from noripan.present import hints, review
from noripan.present.games import named, presenter_for
from noripan.present.scenes import Scene
from noripan.web.keys import new_key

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


class _Asked(Struct):
    drill: Drill
    question: Question
    move: str = ""
    verdict: Verdict | None = None
    next_ticket: str = ""


class Drills:
    """Its methods may wait for the solver. Each answers a repeated request as it did the first."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._by_ticket: dict[str, _Asked] = {}
        self._lock = threading.Lock()

    def ask(self, kind: Kind, rules: AnyRules | None, player: str, after: str) -> QuestionView:
        """The question after that ticket's, or the same one while it is unanswered."""
        with self._lock:
            last = self._by_ticket.get(after)
            ticket = last.next_ticket if last and last.verdict else after
            asked = self._by_ticket.get(ticket)
        if asked is None:
            drill = last.drill if last else Drill(self._store, kind, rules, player)
            ticket, asked = new_key(), _Asked(drill, drill.next_question())
            with self._lock:
                self._by_ticket[ticket] = asked
                if last:
                    last.next_ticket = ticket
                if len(self._by_ticket) > _QUESTIONS_KEPT:
                    del self._by_ticket[next(iter(self._by_ticket))]
        drill, question = asked.drill, asked.question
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
        with self._lock:
            asked = self._by_ticket.get(ticket)
            if asked is None or (asked.verdict and asked.move != token):
                raise StaleMove(_("That question is no longer open."))
            drill, position = asked.drill, asked.question.position
            if asked.verdict is None:
                move = judge_for(position.rules).read_token(token)
                asked.move, asked.verdict = token, drill.answer(asked.question, move)
            verdict = asked.verdict
        return AnswerView(
            is_right=not verdict.is_costly,
            feedback=review.feedback(verdict),
            best=str(verdict.best),
            hint=presenter_for(position.rules).hint(position, most=2, including=verdict.played),
            asked=drill.asked,
            right=drill.right,
            save_problem=drill.save_problem,
        )
