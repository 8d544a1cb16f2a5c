"""Whom a table is waiting for, and all that it does when it need wait for nobody.

A game takes its answers in seat order. Where several seats are asked the same thing, as for their
bets, the table holds each answer until all are in, and then plays them in turn.
"""

from collections.abc import Sequence

from noripan.core.errors import IllegalMove
from noripan.core.steps import AnyGame, Step
from noripan.locale import _
from noripan.match.store.errors import StaleMove
from noripan.web.errors import Forbidden
from noripan.web.keys import Visitor
from noripan.web.live import arrivals
from noripan.web.live.seats import Table


def awaited(table: Table) -> list[int]:
    """The seats whose people must move before play can go on."""
    match = table.match
    if match is None or not isinstance(turn := match.state.turn, int):
        return []
    rounds = table.rounds
    return [
        seat
        for seat in (rounds.to_answer(match.state) if rounds else [turn])
        if not (match.setup.seats[seat].bot or seat in table.answers or is_passed_over(table, seat))
    ]


def is_passed_over(table: Table, seat: int) -> bool:
    """Whether the seat is played for. Nobody's is while there is no one else to keep waiting."""
    if table.rounds is None:
        return False
    if seat in table.seating.removed:
        return True
    attendance = table.attendance
    if seat not in attendance.away:
        return False
    others = (attendance.connected - attendance.away) & set(table.begun.present)
    return bool(others) or (attendance.has_a_latecomer and not table.is_between_rounds)


def seat_to_move(table: Table, visitor: Visitor) -> int | None:
    """On one device, the people answer one after another."""
    seats = awaited(table)
    if not table.seating.is_shared:
        return seats[0] if seats and visitor.is_host else None
    seat = table.seat_of(visitor)
    return seat if seat in seats and seat not in table.attendance.away else None


def may_move(table: Table, visitor: Visitor) -> bool:
    if table.match and table.match.awaits_throw:
        return visitor.is_host
    return seat_to_move(table, visitor) is not None


def check_turn(table: Table, visitor: Visitor) -> None:
    if not may_move(table, visitor):
        raise Forbidden(_("It is not your turn."))


def revision(table: Table) -> str:
    """Names what a move is made on. One player's answer leaves it as it is for the others."""
    if (question := table.question) is None:
        return table.version
    return question if table.seating.is_shared else f"{question}.{awaited(table)[:1]}"


def check_revision(table: Table, seen: str) -> None:
    if seen != revision(table):
        raise _moved_on()


def check_same_game(table: Table, seen: str) -> None:
    if seen.partition(".")[0] != revision(table).partition(".")[0]:
        raise _moved_on()


def state_for(table: Table, visitor: Visitor) -> AnyGame:
    """The game as it is put to this visitor, who must be due to move."""
    check_turn(table, visitor)
    state, seat = table.begun.state, seat_to_move(table, visitor)
    if table.rounds is None or table.question is None or seat is None:
        return state
    asking: AnyGame = table.rounds.asking(state, seat)
    return asking


def play(table: Table, visitor: Visitor, token: str) -> Sequence[Step]:
    state, seat = state_for(table, visitor), seat_to_move(table, visitor)
    if table.rounds is None or table.question is None or seat is None:
        return table.moved(table.begun.play(token))
    table.answers[seat] = table.rounds.read_answer(state, token)
    return advance(table)


def withdraw(table: Table, visitor: Visitor) -> None:
    table.answers.pop(table.own_seat(visitor), None)
    table.keep_saved()


def hand_over(table: Table, visitor: Visitor, seat: int) -> None:
    """Play on without this person. The host may choose that at any time."""
    match = table.begun
    if seat not in match.present or match.setup.seats[seat].bot or not table.seating.is_shared:
        raise IllegalMove(_("Nobody is playing in that seat."))
    if not visitor.is_host:
        table.own_seat(visitor)
        if not table.attendance.holds_up(seat):
            raise IllegalMove(_("That player is not keeping the table waiting."))
    table.attendance.away.add(seat)


def advance(table: Table) -> list[Step]:
    """Seat the latecomers, and make every move that needs no person and no thought."""
    steps: list[Step] = []
    try:
        while table.match and not table.match.is_over:
            steps += arrivals.seat_latecomers(table)
            _drop_refused_answer(table)
            if awaited(table) or (move := _ready_move(table)) is None:
                break
            steps += table.match.play(move)
    except StaleMove:
        table.answers.clear()
        raise
    finally:
        table.keep_saved()
    return steps


def bot_is_due(table: Table) -> bool:
    """Whether the next move is a bot's, for its own seat or for someone who is away."""
    match = table.match
    is_a_seats_turn = match is not None and isinstance(match.state.turn, int)
    return is_a_seats_turn and not awaited(table) and not table.is_between_rounds


def _moved_on() -> StaleMove:
    return StaleMove(_("The table had moved on, so nothing was done."))


def _drop_refused_answer(table: Table) -> None:
    """That player is asked again. One who would sit out cannot, once the others have left."""
    state = table.begun.state
    seat = state.turn
    moves = table.answers.get(seat) if isinstance(seat, int) else None
    if isinstance(seat, int) and moves and state.refusal(state.read_token(moves[0])):
        del table.answers[seat]


def _ready_move(table: Table) -> object | None:
    match, rounds = table.begun, table.rounds
    seat = match.state.turn
    if rounds is None or not isinstance(seat, int):
        return None
    if seat in table.answers:
        move, *later = table.answers.pop(seat)
        if later:
            table.answers[seat] = later
        return move
    if not table.is_between_rounds:
        return None
    if seat in table.seating.removed:
        return rounds.leaving(match.state)
    return match.bot_move() if match.setup.seats[seat].bot else rounds.sitting_out
