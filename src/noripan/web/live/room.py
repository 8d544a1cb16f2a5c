"""A table and the windows open on it: carrying out commands, telling everyone, moving the bots."""

import asyncio
import time
from collections.abc import Sequence

from msgspec import Raw, Struct, json

from noripan.core.steps import Step
from noripan.locale import _, current_language, speaking
from noripan.match.store.errors import NoSuchGame, StaleMove
from noripan.web import limits, worker
from noripan.web.errors import OverLimit
from noripan.web.keys import Visitor
from noripan.web.live import arrivals, coaching, commands, messages, turns
from noripan.web.live.messages import Closed, Held, Pulse, Reply, Update
from noripan.web.live.seats import Table
from noripan.web.live.views import table_view

BOT_PAUSE = 1.1
"""Seconds between a bot's moves, so that people can follow them."""
_SHARE_OF_THE_PAUSE_IN_A_ROUND = 0.5  # rounds are short, and each waits for every bot
SECONDS_FOR_THE_WORKER_TO_RECOVER = 5

SECONDS_BETWEEN_PULSES = 1.5
"""The page takes three of these in silence for a lost connection."""

_MOST_UNSENT = 256
_SECONDS_BETWEEN_NOTED_VISITS = 3600


class Window:
    """One connection. None in its outbox hangs up."""

    def __init__(self, visitor: Visitor) -> None:
        self.visitor = visitor
        self.language = current_language()
        self.outbox: asyncio.Queue[str | None] = asyncio.Queue()
        self.is_open = True

    def send(self, message: Struct) -> None:
        if self.outbox.qsize() >= _MOST_UNSENT:
            self.hang_up()  # it has stopped reading, and will catch up when it connects again
        if self.is_open:
            self.outbox.put_nowait(json.encode(message).decode())

    async def next_to_send(self) -> str | None:
        try:
            async with asyncio.timeout(SECONDS_BETWEEN_PULSES):
                return await self.outbox.get()
        except TimeoutError:
            return json.encode(Pulse()).decode()

    def hang_up(self) -> None:
        if self.is_open:
            self.is_open = False
            self.outbox.put_nowait(None)


class Room:
    def __init__(self, table: Table, opening: Sequence[Step] = ()) -> None:
        self.table = table
        self.windows: list[Window] = []
        self._opening = opening  # the first deal or roll, until someone is there to see it
        self._bots: asyncio.Task[None] | None = None
        self._alarm: asyncio.TimerHandle | None = None
        self.has_told_a_problem = False

    def enter(self, window: Window) -> None:
        table, limit = self.table, limits.WINDOWS_FOR_A_SEAT
        seats = [table.seat_of(other.visitor) for other in self.windows]
        if seats.count(table.seat_of(window.visitor)) >= limit:
            raise OverLimit(_("This table is open in {limit} windows already.", limit=limit))
        self.windows.append(window)
        self._note_visit()
        table.attendance.away -= {table.seat_of(window.visitor)}
        opening, self._opening = self._opening, ()
        is_current = opening and opening[-1].after == table.begun.state
        self.tell(opening if is_current else ())

    def leave(self, window: Window) -> None:
        if window in self.windows:
            self.windows.remove(window)
            self._note_visit()
            self.tell()

    def close(self) -> None:
        for window in self.windows:
            with speaking(window.language):
                window.send(Closed(_("This table has been closed.")))
            window.hang_up()
        self.windows.clear()
        self._set_alarm()

    async def obey(self, window: Window, command: messages.Command) -> Reply:
        table, visitor = self.table, window.visitor
        before = table.version
        try:
            match command:
                case messages.Sync():
                    table.catch_up()
                case messages.Hold():
                    self._hold(window, command)
                case _:
                    if question := await self._question_first(visitor, command):
                        return Reply(question=question)
                    self.tell(commands.apply(table, visitor, command))
                    before = table.version
            return Reply()
        finally:
            if table.version != before:  # as when a refused move has caught up with a terminal
                self.tell()

    def tell(self, steps: Sequence[Step] = ()) -> None:
        """Play on as far as the table can by itself, and send everyone what has happened."""
        table = self.table
        try:
            steps = [*steps, *self._play_on()]
        except StaleMove:  # it has caught up with a terminal, and goes on from there
            self.tell()
            return
        except NoSuchGame:
            self.close()
            return
        table.attendance.note_awaited(turns.revision(table), turns.awaited(table))
        self._set_alarm()  # first, so that a moment too late for it is in time for the updates
        self._send_updates(steps)
        if self.windows and turns.bot_is_due(table) and (self._bots is None or self._bots.done()):
            self._bots = asyncio.create_task(self._move_bots())

    def tell_if_saving_changed(self) -> None:
        match = self.table.match
        if self.has_told_a_problem != bool(match and match.save_problem):
            self.tell()

    async def _question_first(self, visitor: Visitor, command: messages.Command) -> str | None:
        match command:
            case messages.Play(sure=False):
                turns.check_revision(self.table, command.revision)
                return await coaching.second_thought(self.table, visitor, command.move)
            case messages.Join(sure=False):
                return arrivals.question_of_identity(self.table, visitor, command.name)
        return None

    def _play_on(self) -> list[Step]:
        """Again if someone's time has run out meanwhile, since no alarm would be set for it."""
        steps: list[Step] = []
        away = None
        self._take_attendance()
        while self.windows and away != self.table.attendance.away:
            away = set(self.table.attendance.away)
            steps += turns.advance(self.table)
            self._take_attendance()
        return steps

    def _take_attendance(self) -> None:
        table, attendance = self.table, self.table.attendance
        visitors = [window.visitor for window in self.windows]
        attendance.connected = {seat for seat in map(table.seat_of, visitors) if seat is not None}
        waiting = filter(None, map(table.arrival_of, visitors))
        attendance.has_a_latecomer = any(not arrival.is_claim for arrival in waiting)
        is_timed = table.seating.is_shared and table.rounds and table.match and self.windows
        playing = table.begun.present if is_timed else ()
        people = {seat for seat in playing if table.setup.seats[seat].bot is None}
        attendance.note_missing(people - attendance.connected)

    def _set_alarm(self) -> None:
        """For when someone will have been missing, or awaited, for too long."""
        if self._alarm:
            self._alarm.cancel()
        table = self.table
        seconds = table.attendance.seconds_to_next_change()
        if self.windows and table.seating.is_shared and table.rounds and seconds is not None:
            self._alarm = asyncio.get_running_loop().call_later(seconds, self.tell)

    def _send_updates(self, steps: Sequence[Step]) -> None:
        table, match = self.table, self.table.match
        self.has_told_a_problem = bool(match and match.save_problem)
        views: dict[str, Raw] = {}
        for window in self.windows:
            visitor, arrival = window.visitor, table.arrival_of(window.visitor)
            with speaking(window.language):
                if window.language not in views:
                    views[window.language] = Raw(json.encode(table_view(table, steps)))
                update = Update(
                    table=views[window.language],
                    is_host=visitor.is_host,
                    seat=table.seat_of(visitor),
                    ticket=arrival.ticket if arrival else None,
                    played_before=table.played_before(visitor),
                    may_move=turns.may_move(table, visitor),
                    moves_for=turns.seat_to_move(table, visitor),
                    dismissal=arrivals.dismissal_of(table, visitor),
                    # The problem names a path on the host's machine.
                    save_problem=match.save_problem if match and visitor.is_host else None,
                )
            window.send(update)

    def _hold(self, holder: Window, command: messages.Hold) -> None:
        turns.check_revision(self.table, command.revision)
        turns.check_turn(self.table, holder.visitor)
        self.table.held = command.dice
        for window in self.windows:
            if window is not holder:
                window.send(Held(command.dice))

    def _note_visit(self) -> None:
        seating, now = self.table.seating, time.time()
        if now - seating.visited > _SECONDS_BETWEEN_NOTED_VISITS:
            seating.visited = now
            self.table.save()

    async def _move_bots(self) -> None:
        table = self.table
        while self.windows and turns.bot_is_due(table):
            match, version = table.begun, table.version
            pause = BOT_PAUSE * (_SHARE_OF_THE_PAUSE_IN_A_ROUND if table.rounds else 1)
            thinking = worker.run(match.setup.bot_move, match.state)
            try:
                move, _paused = await asyncio.gather(
                    thinking, asyncio.sleep(0 if table.question else pause)
                )
            except worker.WorkerLost:
                await asyncio.sleep(SECONDS_FOR_THE_WORKER_TO_RECOVER)
                continue
            if table.version != version or not (self.windows and turns.bot_is_due(table)):
                continue
            try:
                self.tell(table.moved(match.play_as_bot(move)))
            except StaleMove:
                self.tell()
            except NoSuchGame:
                self.close()
