"""The drills under way, each with the question that it last put."""

import threading

from msgspec import Struct

from noripan import blackjack, yacht
from noripan.locale import _
from noripan.match.kinds.kind import Kind
from noripan.match.store.archive import StaleMove
from noripan.match.store.database import Store
from noripan.match.study.drill import Drill, Question
from noripan.present import hints, review
from noripan.present.play import position_scene
from noripan.present.scenes import Scene
from noripan.web.keys import new_key
from noripan.web.live.views import motto

_DRILLS_KEPT = 16


class QuestionView(Struct):
    ticket: str
    """Good for one answer, and then for the next question of the same drill."""
    scene: Scene
    motto: list[str]
    is_own_mistake: bool
    asked: int
    right: int


class AnswerView(Struct):
    is_right: bool
    feedback: str
    hint: hints.Hint
    asked: int
    right: int
    save_problem: str | None


class _Asked(Struct):
    drill: Drill
    question: Question | None


class Drills:
    """Its methods may wait for the solver."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._by_ticket: dict[str, _Asked] = {}
        self._lock = threading.Lock()

    def ask(self, kind: Kind, player: str, after: str) -> QuestionView:
        with self._lock:
            last = self._by_ticket.pop(after, None)
        drill = last.drill if last else Drill(self._store, kind, player=player)
        ticket, question = new_key(), drill.next_question()
        with self._lock:
            self._by_ticket[ticket] = _Asked(drill, question)
            if len(self._by_ticket) > _DRILLS_KEPT:
                del self._by_ticket[next(iter(self._by_ticket))]
        position = question.position
        return QuestionView(
            ticket=ticket,
            scene=position_scene(position),
            motto=motto(position.rules),
            is_own_mistake=question.is_own_mistake,
            asked=drill.asked,
            right=drill.right,
        )

    def answer(self, ticket: str, token: str) -> AnswerView:
        with self._lock:
            asked = self._by_ticket.get(ticket)
            if asked is None or asked.question is None:
                raise StaleMove(_("That question is no longer open."))
            drill, position = asked.drill, asked.question.position
            game = yacht if isinstance(position, yacht.Position) else blackjack
            verdict = drill.answer(asked.question, game.moves.read_token(token))
            asked.question = None
        return AnswerView(
            is_right=not verdict.is_costly,
            feedback=review.feedback(verdict),
            hint=hints.hint(position, most=2, including=verdict.played),
            asked=drill.asked,
            right=drill.right,
            save_problem=drill.save_problem,
        )
