"""Coming and going at a table: taking a seat, coming late, changing browser and being removed."""

from collections.abc import Sequence

from msgspec.structs import replace

from noripan.core.errors import IllegalMove, MalformedInput, NoripanError
from noripan.core.steps import Step
from noripan.locale import N_, _
from noripan.match.setup import Seat, person_key, read_name
from noripan.web.keys import Visitor
from noripan.web.live.seats import HOSTS_SEAT, Arrival, Dismissal, Table

_DISMISSALS: dict[Dismissal, str] = {
    "removed": N_("The host has removed you from this table."),
    "refused": N_("The host has not given you that seat."),
    "replaced": N_("The host has moved your seat to another browser."),
    "no room": N_("There was no seat left for you in this game."),
}
_DISMISSALS_KEPT = 30


def has_room(table: Table) -> bool:
    """For one more in the next round, or else in the next game."""
    return _has_a_free_seat(table) and not _has_had_enough_players(table)


def question_of_identity(table: Table, visitor: Visitor, name: str) -> str | None:
    if table.seat_of(visitor) is not None or _guest_named(table, read_name(name)) is None:
        return None
    return _(
        "{name} already has a seat here. If that is you, the host can move it to this browser.",
        name=read_name(name),
    )


def join(table: Table, visitor: Visitor, typed: str) -> None:
    if not table.seating.is_shared:
        add(table, Seat(read_name(typed)))
        return
    if table.seat_of(visitor) is not None or table.arrival_of(visitor):
        raise IllegalMove(_("You already have a seat at this table."))
    if visitor.seat_key is None:
        raise MalformedInput(_("The server cannot read that request. Reload the page."))
    seat, seating = Seat(read_name(typed), guest=True), table.seating
    if _guest_named(table, seat.name) is None:
        add(table, seat, visitor.seat_key)
    elif any(each.is_claim and each.seat.is_same_player(seat) for each in seating.arrivals):
        raise IllegalMove(_("Another browser has already asked for that seat."))
    else:
        seating.arrivals.append(Arrival(seat, visitor.seat_key, is_claim=True))
    seating.dismissed.pop(visitor.seat_key, None)
    table.save()


def add(table: Table, seat: Seat, key: str = "") -> None:
    """Seat a player now in the lobby, or else at the next chance."""
    seating = table.seating
    _check_room(table, seat)
    _check_newcomer(table, seat)
    if table.match:
        seating.arrivals.append(Arrival(seat, key))
    else:
        seating.seats.append(seat)
        seating.seat_keys.append(key)
        table.lobby_changes += 1
    table.save()


def come_back(table: Table, place: int) -> None:
    """From being away, or from having left."""
    match = table.begun
    if place not in range(len(match.setup.seats)) or match.is_over:
        raise IllegalMove(_("Nobody is playing in that seat."))
    table.attendance.away.discard(place)
    seat = match.setup.seats[place]
    if place not in match.present and seat not in (each.seat for each in _latecomers(table)):
        add(table, seat, table.seating.seat_keys[place])


def seat_latecomers(table: Table) -> list[Step]:
    match, seating = table.begun, table.seating
    steps: list[Step] = []
    for arrival in _latecomers(table) if table.is_between_rounds else ():
        before = set(match.present)
        if len(before) == match.setup.kind.max_players:
            break
        try:
            steps += match.join(arrival.seat)
        except (IllegalMove, MalformedInput):  # a terminal has given away the name or the seat
            _dismiss(table, arrival.key, "refused")
        table.keep_saved()
        for place in set(match.present) - before:
            seating.seat_keys[place] = arrival.key
            _reinstate(table, place)
        seating.arrivals.remove(arrival)
        table.save()
    return steps


def admit(table: Table, ticket: str) -> None:
    """Grant a claim. The seat keeps its score and its chips."""
    seating, claim = table.seating, _waiting_with(table, ticket)
    place = _guest_named(table, claim.seat.name)
    if not claim.is_claim:
        raise IllegalMove(_("Nobody is playing in that seat."))
    if place is None:  # since the claim, it has left the lobby or been left out of a rematch
        add(table, claim.seat, claim.key)
    else:
        _move_seat(table, place, claim.key)
    seating.arrivals.remove(claim)
    table.save()


def turn_away(table: Table, ticket: str) -> None:
    arrival = _waiting_with(table, ticket)
    table.seating.arrivals.remove(arrival)
    if arrival.key not in table.seating.seat_keys:
        _dismiss(table, arrival.key, "refused" if arrival.is_claim else "removed")
    table.save()


def remove(table: Table, place: int) -> None:
    """Once the game has begun, a bot plays out the round, or the game if it has no rounds."""
    seating, match, seats = table.seating, table.match, table.setup.seats
    if place == HOSTS_SEAT or place not in range(len(seats)) or place in seating.removed:
        raise IllegalMove(_("That seat cannot be removed."))
    if match and not table.rounds and not match.is_over and seats[place].bot is None:
        set_stand_in(table, place, is_on=True)
    key = seating.seat_keys[place]
    _dismiss(table, key, "removed")
    if match:
        seating.seat_keys[place] = ""
        seating.removed.append(place)
        seating.arrivals = [each for each in seating.arrivals if not key or each.key != key]
        table.answers.pop(place, None)
    else:
        del seating.seats[place], seating.seat_keys[place]
        table.lobby_changes += 1
    table.save()


def set_stand_in(table: Table, place: int, *, is_on: bool) -> None:
    """In a game without rounds, a bot holds the seat until its guest takes it back."""
    seats, bots = table.setup.seats, table.setup.kind.bots
    if bots is None:
        raise IllegalMove(_("This game has no bots."))
    if place not in range(len(seats)) or not seats[place].guest:
        raise IllegalMove(_("Only a guest's seat can pass to a bot and back."))
    table.begun.reseat(place, replace(seats[place], bot=bots.stand_in if is_on else None))


def rematch(table: Table, visitor: Visitor) -> Sequence[Step]:
    table.own_seat(visitor)
    match, seating = table.begun, table.seating
    if not match.is_over:
        raise IllegalMove(_("The game is not over yet."))
    seats = [  # a guest who is here needs no stand-in
        replace(seat, bot=None) if seat.guest and place in table.attendance.connected else seat
        for place, seat in enumerate(match.setup.seats)
    ]
    staying = [Arrival(seats[place], seating.seat_keys[place]) for place in _staying(table)]
    names = {person_key(each.seat.name) for each in staying if each.seat.bot is None}
    new = [
        each
        for each in _latecomers(table)
        if each.seat.bot or person_key(each.seat.name) not in names
    ]
    players = [*staying, *new]
    while len(players) > match.setup.kind.max_players:  # the last bot makes way, if there is one
        last = max(range(len(players)), key=lambda at: (bool(players[at].seat.bot), at))
        _dismiss(table, players.pop(last).key, "no room")
    begun = match.rematch([each.seat for each in players])
    seating.keys_before, seating.seat_keys = seating.seat_keys, [each.key for each in players]
    seating.arrivals = [each for each in seating.arrivals if each.is_claim]
    seating.removed = []
    return table.begin(*begun)


def dismissal_of(table: Table, visitor: Visitor) -> str | None:
    reason = table.seating.dismissed.get(visitor.seat_key or "")
    return _(_DISMISSALS[reason]) if reason else None


def _move_seat(table: Table, place: int, key: str) -> None:
    """To the browser with this key. The one that had it is told."""
    seating, match = table.seating, table.match
    if place in seating.removed:
        _check_room(table, table.setup.seats[place])
    old_key, seating.seat_keys[place] = seating.seat_keys[place], key
    if old_key:
        _dismiss(table, old_key, "replaced")
        for arrival in seating.arrivals:
            arrival.key = key if arrival.key == old_key else arrival.key
        before = seating.keys_before or ()
        seating.keys_before = [key if each == old_key else each for each in before] or None
    _reinstate(table, place)
    if match and not table.rounds and not match.is_over:
        set_stand_in(table, place, is_on=False)


def _staying(table: Table) -> list[int]:
    """The seats of the next game. A game of rounds ends with all leaving, so some have gone."""
    seats, seating = table.setup.seats, table.seating
    places = [place for place in range(len(seats)) if place not in seating.removed]
    if not (table.match and table.rounds):
        return places
    if not seating.is_shared:
        return [place for place in places if not seats[place].late]
    people = [place for place in places if place in {HOSTS_SEAT, *table.attendance.connected}]
    return [*people, *(place for place in places if seats[place].bot)]


def _latecomers(table: Table) -> list[Arrival]:
    return [arrival for arrival in table.seating.arrivals if not arrival.is_claim]


def _has_a_free_seat(table: Table) -> bool:
    match, staying = table.match, _staying(table)
    if match and table.rounds and not match.is_over:
        staying = [place for place in match.present if place not in table.seating.removed]
    return len(staying) + len(_latecomers(table)) < table.setup.kind.max_players


def _has_had_enough_players(table: Table) -> bool:
    """Those who have left count too, since the game keeps their seats and chips."""
    match, rounds = table.match, table.rounds
    if match is None or rounds is None or match.is_over:
        return False
    newcomers = [each for each in _latecomers(table) if not _has_played(table, each.seat)]
    return len(match.setup.seats) + len(newcomers) >= rounds.max_seats


def _has_played(table: Table, seat: Seat) -> bool:
    return seat.bot is None and any(seat.is_same_player(each) for each in table.setup.seats)


def _check_room(table: Table, seat: Seat) -> None:
    if not _has_a_free_seat(table):
        raise NoripanError(_("All {count} seats are taken.", count=table.setup.kind.max_players))
    if table.rounds and _has_had_enough_players(table) and not _has_played(table, seat):
        most = table.rounds.max_seats
        raise NoripanError(
            _("One game takes {most} different players at most. Start a new game.", most=most)
        )


def _check_newcomer(table: Table, seat: Seat) -> None:
    """Against each of the others in turn, since a long game has more seats than a table."""
    setup = table.setup
    playing = table.match.present if table.match else range(len(setup.seats))
    others = [
        other
        for place, other in enumerate(setup.seats)
        if place in playing or not other.is_same_player(seat)
    ]
    for other in (*others, *(arrival.seat for arrival in _latecomers(table))):
        pair = replace(other, late=False), replace(seat, late=False)
        replace(setup, seats=pair, handovers=()).check()


def _guest_named(table: Table, name: str) -> int | None:
    for place, seat in enumerate(table.setup.seats):
        if seat.guest and person_key(seat.name) == person_key(name):
            return place
    return None


def _waiting_with(table: Table, ticket: str) -> Arrival:
    for arrival in table.seating.arrivals:
        if arrival.ticket == ticket:
            return arrival
    raise IllegalMove(_("The table had moved on, so nothing was done."))


def _reinstate(table: Table, place: int) -> None:
    table.attendance.away.discard(place)
    if place in table.seating.removed:
        table.seating.removed.remove(place)


def _dismiss(table: Table, key: str, reason: Dismissal) -> None:
    if key:
        dismissed = [*table.seating.dismissed.items(), (key, reason)]
        table.seating.dismissed = dict(dismissed[-_DISMISSALS_KEPT:])
