"""The coach at a table. Whatever may solve or compile runs in a thread, and stalls no table."""

from starlette.concurrency import run_in_threadpool

from noripan.core.errors import ImpossiblePosition
from noripan.core.steps import AnyGame
from noripan.locale import _
from noripan.match.setup import Setup
from noripan.present import hints
from noripan.present.games import presenter_for
from noripan.web.errors import Forbidden
from noripan.web.keys import Visitor
from noripan.web.live.seats import Table


async def hint(table: Table, visitor: Visitor) -> hints.Hint:
    if not table.seating.hints:
        raise Forbidden(_("The host has not allowed hints at this table."))
    match = table.on_turn(visitor)
    advice = await run_in_threadpool(_hint, match.setup, match.state)
    if table.seat_of(visitor) == 0:  # a guest's hint does not cost the host a high score
        match.note_hint()
    return advice


async def second_thought(table: Table, visitor: Visitor, token: str) -> str | None:
    """What to ask before making this move, if it looks like a slip or the coach objects."""
    match = table.on_turn(visitor)
    state = match.state
    move = state.read_token(token)
    if refusal := state.refusal(move):
        raise refusal.error()
    slip = presenter_for(match.setup.rules).slip_warning(state, move)
    objection = None
    if match.setup.habits.coach:
        objection = await run_in_threadpool(_objection, match.setup, state, move)
    return " ".join(filter(None, [objection, slip])) or None


def _hint(setup: Setup, state: AnyGame) -> hints.Hint:
    position = setup.judge().position_of(state)
    if position is None:
        raise ImpossiblePosition(_("There is nothing to decide just now."))
    return presenter_for(position.rules).hint(position)


def _objection(setup: Setup, state: AnyGame, move: object) -> str | None:
    judge = setup.judge()
    position = judge.position_of(state)
    if position is None:
        return None
    verdict = judge.assess(position, move)
    return presenter_for(position.rules).objection(verdict) if verdict.is_costly else None
