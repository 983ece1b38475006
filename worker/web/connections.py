"""Bounds what a connection may cost while it waits for its client: in time, and in file descriptors."""

import asyncio
import enum
import sys
from typing import Any

import h11
from uvicorn.protocols.http.h11_impl import H11Protocol

HEAD_SECONDS = 10.0
MAX_CONNECTIONS = 10_000


class _Awaiting(enum.Enum):
    HEAD = enum.auto()  # or the rest of a body that was refused
    BODY = enum.auto()  # `limits` times this, so that the client is told
    NEXT_REQUEST = enum.auto()
    READING = enum.auto()  # the client is not taking its answer


class Room:
    """One server's connections. It leaves half of the descriptors to the database and the providers."""

    def __init__(self) -> None:
        self.size = MAX_CONNECTIONS
        if sys.platform != "win32":
            import resource

            allowed, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
            if allowed != resource.RLIM_INFINITY:
                self.size = min(self.size, allowed // 2)
        self.waiting: dict[Connection, _Awaiting] = {}  # the one that has waited longest comes first


class Connection(H11Protocol):
    """uvicorn's only timer runs from an answer to the next byte, and its own limit closes no connection."""

    def __init__(self, room: Room, **options: Any) -> None:
        super().__init__(**options)
        self._room = room
        self._timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._watch()
        if len(self.connections) > self._room.size:
            next(iter(self._room.waiting))._drop()  # this one, if all the others are being served

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_waiting()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        self._watch()

    def on_response_complete(self) -> None:
        super().on_response_complete()
        self._watch()

    def pause_writing(self) -> None:
        super().pause_writing()
        self._watch()

    def resume_writing(self) -> None:
        super().resume_writing()
        self._watch()

    def _awaiting(self) -> _Awaiting | None:
        """None while the client waits for us."""
        if self.flow.write_paused:
            return _Awaiting.READING
        if self.cycle is None:
            return _Awaiting.HEAD
        if not self.cycle.response_complete:
            return _Awaiting.BODY if self.cycle.more_body else None
        if self.conn.their_state is h11.SEND_BODY or self.conn.trailing_data[0]:
            return _Awaiting.HEAD
        return _Awaiting.NEXT_REQUEST

    def _watch(self) -> None:
        """A wait is timed from its start, so bytes that drip in gain nothing."""
        awaiting = self._awaiting()
        if awaiting is self._room.waiting.get(self) or self not in self.connections:
            return
        self._stop_waiting()
        if awaiting:
            self._room.waiting[self] = awaiting
        if awaiting and awaiting is not _Awaiting.BODY:
            # The longer wait ends just after uvicorn's own close, which waits for ever on an unread answer.
            seconds = HEAD_SECONDS if awaiting is _Awaiting.HEAD else self.timeout_keep_alive + 1
            self._timer = self.loop.call_later(seconds, self._drop)

    def _stop_waiting(self) -> None:
        self._room.waiting.pop(self, None)
        if self._timer:
            self._timer.cancel()

    def _drop(self) -> None:
        self._stop_waiting()
        self.connections.discard(self)
        self.transport.abort()
