"""A table's WebSocket, from the greeting to the hang-up."""

import asyncio
from contextlib import suppress
from typing import cast

from msgspec import json
from starlette.websockets import WebSocket, WebSocketDisconnect

from noripan.core.errors import NoripanError
from noripan.match.store.errors import NoSuchGame
from noripan.web import limits
from noripan.web.errors import OverLimit, told
from noripan.web.keys import identify
from noripan.web.live.messages import Closed, Command, Hello, Reply, decode
from noripan.web.live.room import Room, Window
from noripan.web.server.site import Site


async def attend(site: Site, socket: WebSocket) -> None:
    await socket.accept()
    with suppress(WebSocketDisconnect, TimeoutError):
        greeting = await asyncio.wait_for(_receive(socket), limits.SECONDS_TO_SPEAK)
        window = Window(identify("", site.host_key))
        try:
            room = _admit(site, window, greeting)
        except NoripanError as error:
            await socket.send_text(json.encode(Closed(told(error, window.visitor))).decode())
            return  # which hangs up, where `close` would wait for a stranger to agree
        listening = asyncio.create_task(_listen(site, socket, room, window))
        listening.add_done_callback(lambda _task: window.hang_up())
        try:
            with suppress(RuntimeError):  # uvicorn's answer to a send just after a missed ping
                while (message := await window.next_to_send()) is not None:
                    await socket.send_text(message)
        finally:
            listening.cancel()
            room.leave(window)


def _admit(site: Site, window: Window, greeting: bytes | str) -> Room:
    hello = decode(greeting, Hello)
    window.visitor = identify(hello.key, site.host_key)
    room = site.rooms.find(hello.table, window.visitor)
    site.rooms.catch_up(room)
    room.enter(window)
    setup = room.table.setup
    if room.table.seating.hints or any(seat.bot for seat in setup.seats):
        site.warm_up(setup)
    return room


async def _listen(site: Site, socket: WebSocket, room: Room, window: Window) -> None:
    allowance = limits.for_a_connection()
    with suppress(WebSocketDisconnect):
        while window.is_open:
            data = await _receive(socket)
            try:
                allowance.spend()
                window.send(await room.obey(window, decode(data, cast(type[Command], Command))))
            except NoSuchGame:
                site.rooms.close(room)
            except NoripanError as error:
                window.send(Reply(problem=told(error, window.visitor)))
                if isinstance(error, OverLimit):
                    window.hang_up()


async def _receive(socket: WebSocket) -> bytes | str:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return message.get("text") or message.get("bytes") or ""
