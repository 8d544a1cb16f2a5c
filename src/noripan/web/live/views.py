"""A table as the page shows it. All that it says of the game comes from a player's view."""

from collections.abc import Collection, Sequence

from noripan.core.steps import Step
from noripan.present import words
from noripan.present.games import frames_of, scene_of
from noripan.present.scenes import Frame
from noripan.web.live.messages import SeatView, TableView
from noripan.web.live.seats import Table


def table_view(table: Table, steps: Sequence[Step], present: Collection[int | None]) -> TableView:
    match, setup = table.match, table.setup
    frames = []
    if match:
        frames = frames_of(match, steps) or [Frame(scene_of(match), "move", "")]
    names = words.seat_names(setup.seats)
    return TableView(
        revision=table.revision,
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
        seats=[
            SeatView(names[place], seat.bot is not None, seat.guest, place in present)
            for place, seat in enumerate(setup.seats)
        ],
        has_room=match is None and len(setup.seats) < setup.kind.max_players,
        held=table.held,
        frames=frames,
    )
