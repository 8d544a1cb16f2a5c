"""The coach at a table. Whatever may solve or compile runs in the worker."""

from functools import lru_cache

from noripan.core.errors import ImpossiblePosition
from noripan.core.steps import AnyGame
from noripan.locale import _
from noripan.match.kinds.judge import Chances
from noripan.match.setup import Mark, Setup
from noripan.present import hints
from noripan.present.games import presenter_for
from noripan.present.study.course import WinBar, win_bar
from noripan.web import worker
from noripan.web.errors import Forbidden
from noripan.web.keys import Visitor
from noripan.web.live import turns
from noripan.web.live.seats import HOSTS_SEAT, Table

_CHANCES_KEPT = 256


async def hint(table: Table, visitor: Visitor) -> hints.Hint:
    check_allowed(table)
    state, match = turns.state_for(table, visitor), table.begun
    advice = await worker.run(_hint, match.setup, state)
    if table.seat_of(visitor) == HOSTS_SEAT:  # a guest's hint costs the host no high score
        match.note_hint()
    return advice


def may_see_chances(table: Table, visitor: Visitor, *, as_hint: bool) -> bool:
    """The chances are help, so the host sees them only in a game that is marked for hints.

    With `as_hint` it is marked now. Guests and onlookers have no high scores to lose.
    """
    check_allowed(table)
    match = table.begun
    if not match.setup.is_for_a_chance:
        return False
    if as_hint and visitor.is_host:
        match.note_hint()
    return not visitor.is_host or Mark.HINTS in match.saved.marks


def chances(setup: Setup, state: AnyGame) -> WinBar | None:
    found = _chances(setup, state)
    return win_bar(setup, found) if found else None


async def second_thought(table: Table, visitor: Visitor, token: str) -> str | None:
    """What to ask before making this move, if it looks like a slip or the coach objects."""
    state, match = turns.state_for(table, visitor), table.begun
    move = state.read_token(token)
    if table.rounds and table.question:
        table.rounds.read_answer(state, token)
    elif refusal := state.refusal(move):
        raise refusal.error()
    slip = presenter_for(match.setup.rules).slip_warning(state, move)
    objection = None
    if match.setup.habits.coach:
        objection = await worker.run(_objection, match.setup, state, move)
    return " ".join(filter(None, [objection, slip])) or None


def check_allowed(table: Table) -> None:
    if not table.seating.hints:
        raise Forbidden(_("The host has not allowed hints at this table."))


def _hint(setup: Setup, state: AnyGame) -> hints.Hint:
    position = setup.judge().position_of(state)
    if position is None:
        raise ImpossiblePosition(_("There is nothing to decide just now."))
    return presenter_for(position.rules).hint(position)


@lru_cache(_CHANCES_KEPT)  # every window on a table asks after each move
def _chances(setup: Setup, state: AnyGame) -> Chances | None:
    return setup.judge().chances(state)


def _objection(setup: Setup, state: AnyGame, move: object) -> str | None:
    judge = setup.judge()
    position = judge.position_of(state)
    if position is None:
        return None
    verdict = judge.assess(position, move)
    return presenter_for(position.rules).objection(verdict) if verdict.is_costly else None
