"""A table as the page shows it. All that it says of the game comes from a player's view."""

from collections.abc import Sequence

from noripan.core.steps import Step
from noripan.present import words
from noripan.present.games import frames_of, scene_of
from noripan.present.scenes import Frame
from noripan.web.live import arrivals, turns
from noripan.web.live.messages import ArrivalView, SeatView, TableView
from noripan.web.live.seats import Table


def table_view(table: Table, steps: Sequence[Step]) -> TableView:
    match, setup = table.match, table.setup
    frames = []
    if match:
        frames = frames_of(match, steps) or [Frame(scene_of(match), "move", "")]
    return TableView(
        revision=turns.revision(table),
        game=setup.kind.name,
        game_id=table.seating.game,
        game_before=table.seating.game_before,
        title=words.game_title(setup.kind.name),
        rules=words.rules_name(setup.rules, setup.preset),
        is_shared=table.seating.is_shared,
        hints=table.seating.hints,
        has_chances=match is not None and setup.is_for_a_chance,
        coach=setup.habits.coach,
        real_dice=setup.real_dice,
        awaits_throw=bool(match and match.awaits_throw),
        is_over=bool(match and match.is_over),
        seats=_seats(table),
        arrivals=[
            ArrivalView(each.ticket, words.seat_names([each.seat])[0], each.is_claim)
            for each in table.seating.arrivals
        ],
        has_room=arrivals.has_room(table),
        has_rounds=table.rounds is not None,
        held=table.held,
        frames=frames,
    )


def _seats(table: Table) -> list[SeatView]:
    seats, attendance, awaited = table.setup.seats, table.attendance, turns.awaited(table)
    playing = table.match.present if table.match else range(len(seats))
    return [
        SeatView(
            name=name,
            is_bot=seat.bot is not None,
            is_guest=seat.guest,
            is_present=place in attendance.connected,
            has_stand_in=place in attendance.away or (seat.guest and seat.bot is not None),
            has_left=place not in playing,
            is_removed=place in table.seating.removed,
            is_awaited=place in awaited,
            holds_up=attendance.holds_up(place),
            answer=table.answers.get(place, []),
        )
        for place, (seat, name) in enumerate(zip(seats, words.seat_names(seats), strict=True))
    ]
