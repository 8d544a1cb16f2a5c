"""A table and the windows open on it: carrying out commands, telling everyone, moving the bots."""

import asyncio
import time
from collections.abc import Sequence
from copy import copy

from msgspec import Raw, Struct, json
from starlette.concurrency import run_in_threadpool

from noripan.core.steps import Step
from noripan.locale import _, current_language, speaking
from noripan.match.store.errors import NoSuchGame, StaleMove
from noripan.web import limits
from noripan.web.errors import OverLimit
from noripan.web.keys import Visitor
from noripan.web.live import coaching, messages
from noripan.web.live.messages import Closed, Held, Pulse, Reply, Update
from noripan.web.live.seats import Table
from noripan.web.live.views import table_view

BOT_PAUSE = 1.1
"""Seconds between a bot's moves, so that people can follow them."""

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
        self.has_told_a_problem = False

    def enter(self, window: Window) -> None:
        table, limit = self.table, limits.WINDOWS_FOR_A_SEAT
        seats = [table.seat_of(other.visitor) for other in self.windows]
        if seats.count(table.seat_of(window.visitor)) >= limit:
            raise OverLimit(_("This table is open in {limit} windows already.", limit=limit))
        self.windows.append(window)
        self._note_visit()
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

    async def obey(self, window: Window, command: messages.Command) -> Reply:
        table, visitor = self.table, window.visitor
        before = table.revision
        try:
            match command:
                case messages.Sync():
                    table.catch_up()
                case messages.Join(name=name):
                    table.join(visitor, name)
                case messages.Hold():
                    self._hold(window, command)
                case _:
                    if isinstance(command, messages.Play) and not command.sure:
                        table.check_revision(command.revision)
                        if question := await coaching.second_thought(table, visitor, command.move):
                            return Reply(question=question)
                    self.tell(table.apply(visitor, command))
                    before = table.revision
            return Reply()
        finally:
            if table.revision != before:  # as when a refused move has caught up with a terminal
                self.tell()

    def tell(self, steps: Sequence[Step] = ()) -> None:
        """Send everyone the table as it stands, and the steps that led to it."""
        table, match = self.table, self.table.match
        windows = self.windows
        seats = [table.seat_of(window.visitor) for window in windows]
        self.has_told_a_problem = bool(match and match.save_problem)
        views = {}
        for language in {window.language for window in windows}:
            with speaking(language):
                views[language] = Raw(json.encode(table_view(table, steps, seats)))
        for window, seat in zip(windows, seats, strict=True):
            visitor = window.visitor
            # The problem names a path on the host's machine.
            problem = match.save_problem if match and visitor.is_host else None
            may_move = table.may_move(visitor)
            window.send(Update(views[window.language], visitor.is_host, seat, may_move, problem))
        if windows and match and match.awaits_bot and (self._bots is None or self._bots.done()):
            self._bots = asyncio.create_task(self._move_bots())

    def tell_if_saving_changed(self) -> None:
        match = self.table.match
        if self.has_told_a_problem != bool(match and match.save_problem):
            self.tell()

    def _hold(self, holder: Window, command: messages.Hold) -> None:
        self.table.check_revision(command.revision)
        self.table.on_turn(holder.visitor)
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
        while self.windows and table.begun.awaits_bot:
            match, revision = table.begun, table.revision
            # A copy, since the game may change while the thread thinks.
            thinking = run_in_threadpool(copy(match).bot_move)
            move, _paused = await asyncio.gather(thinking, asyncio.sleep(BOT_PAUSE))
            if table.revision != revision:
                continue
            try:
                self.tell(table.moved(match.play(move)))
            except StaleMove:
                self.tell()
            except NoSuchGame:
                self.close()
