"""What each command does to a table, and who may give it."""

from collections.abc import Sequence

from msgspec.structs import replace

from noripan.core.errors import IllegalMove
from noripan.core.steps import Step
from noripan.locale import _
from noripan.match.match import Match
from noripan.match.setup import Seat
from noripan.web.keys import Visitor
from noripan.web.live import arrivals, messages, turns
from noripan.web.live.seats import Table, check_host


def apply(table: Table, visitor: Visitor, command: messages.Command) -> Sequence[Step]:
    if table.match and isinstance(command, messages.AddBot | messages.Remove):
        turns.check_same_game(table, command.revision)  # no move changes a seat's number
    elif isinstance(command, messages.Change):
        turns.check_revision(table, command.revision)
    match command:
        case messages.Play(move=move):
            return turns.play(table, visitor, move)
        case messages.Throw(dice=dice):
            turns.check_turn(table, visitor)
            return table.moved(table.begun.throw(dice))
        case messages.Rematch():
            return arrivals.rematch(table, visitor)
        case messages.Withdraw():
            turns.withdraw(table, visitor)
        case messages.Join(name=name):
            arrivals.join(table, visitor, name)
        case messages.HandOver(seat=place) if table.rounds:
            turns.hand_over(table, visitor, place)
        case messages.TakeBack(seat=place) if table.rounds:
            if table.seating.is_shared or place is None:
                place = table.own_seat(visitor)
            arrivals.come_back(table, place)
        case messages.TakeBack():
            arrivals.set_stand_in(table, table.own_seat(visitor), is_on=False)
        case _:
            check_host(visitor)
            return _apply_hosts(table, command)
    return []


def _apply_hosts(table: Table, command: messages.Command) -> Sequence[Step]:
    match command:
        case messages.Start():
            if table.match:
                raise IllegalMove(_("The game has already started."))
            return table.begin(*Match.start(table.store, table.setup))
        case messages.AddBot(level=level):
            arrivals.add(table, Seat(bot=level))
        case messages.Remove(seat=place):
            arrivals.remove(table, place)
        case messages.Admit(ticket=ticket):
            arrivals.admit(table, ticket)
        case messages.TurnAway(ticket=ticket):
            arrivals.turn_away(table, ticket)
        case messages.HandOver(seat=place):
            arrivals.set_stand_in(table, place, is_on=True)
        case messages.AllowHints(on=on):
            table.seating.hints = on
            table.save()
        case messages.Coach(on=on):
            if table.seating.is_shared:
                raise IllegalMove(_("A shared table has hints, but no coach mode."))
            table.begun.set_habits(replace(table.setup.habits, coach=on))
        case messages.Undo():
            table.begun.undo()
            return table.moved([])
    return []
