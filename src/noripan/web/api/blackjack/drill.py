"""The counting drill in the page."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from noripan.blackjack import Action
from noripan.blackjack.counting import load_system
from noripan.match.kinds.blackjack import BLACKJACK
from noripan.match.kinds.blackjack.drill import CountingDrill, CountingQuestion
from noripan.match.kinds.blackjack.trainer import CountedView, read_count
from noripan.match.store.database import Store
from noripan.present.blackjack.counting.drill import (
    CountingFeedback,
    CountingTask,
    feedback,
    task_scene,
)
from noripan.web.api.blackjack.chart import blackjack_rules
from noripan.web.api.calls import Caller
from noripan.web.api.host_calls import Player, RulesChoice
from noripan.web.api.tickets import Tickets
from noripan.web.live.messages import Incoming

_tickets = Tickets[CountingDrill, CountingQuestion, int | Action](CountingDrill.next_question)


class NextTask(Incoming):
    player: str = ""
    system: str | None = None
    rules: RulesChoice | None = None
    only: Literal["cards", "conversion", "indices"] | None = None
    after: str = ""


class TaskView(Struct):
    ticket: str
    system: str
    task: CountingTask
    asked: int
    right: int


class TaskAnswer(Incoming):
    ticket: str
    given: str
    seconds: Annotated[float, Meta(ge=0)]


class TaskResult(Struct):
    feedback: CountingFeedback
    asked: int
    right: int
    save_problem: str | None


async def counting_task(caller: Caller, asked: NextTask) -> TaskView:
    return await caller.site.at_length(_ask, caller.site.store, asked)


async def counting_answer(caller: Caller, asked: TaskAnswer) -> TaskResult:
    return await caller.site.at_length(_answer, asked)


def _ask(store: Store, asked: NextTask) -> TaskView:
    def start() -> CountingDrill:
        chosen = asked.rules
        return CountingDrill(
            store,
            blackjack_rules(chosen.rules()) if chosen else None,
            Player(asked.player).seat().name,
            preset=chosen.preset if chosen else None,
            system=None if asked.system is None else load_system(asked.system),
            only=asked.only,
        )

    ticket, drill, question = _tickets.ask(asked.after, start)
    task = task_scene(drill, question)
    return TaskView(ticket, drill.system.name, task, drill.asked, drill.right)


def _answer(asked: TaskAnswer) -> TaskResult:
    def mark(drill: CountingDrill, question: CountingQuestion) -> int | Action:
        is_move = isinstance(question.task, CountedView)
        given = (BLACKJACK.judge().read_token if is_move else read_count)(asked.given)
        assert isinstance(given, int | Action)
        drill.answer(question, given, asked.seconds)
        return given

    drill, question, given = _tickets.answer(asked.ticket, asked.given, mark)
    said = feedback(drill, question, given)
    return TaskResult(said, drill.asked, drill.right, drill.save_problem)
