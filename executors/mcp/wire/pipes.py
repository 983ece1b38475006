"""Lines in and out of a pipe, a socket or a file, without blocking the loop.

The loop's own transports take no files, write late, and so cannot tell that a message never left.
"""

import asyncio
import contextlib
import os
import select
import stat
import sys
from collections.abc import AsyncIterator

from executors.mcp.wire.messages import MAX_MESSAGE, Oversized

_CHUNK = 64 * 1024
_ENDS = 1024
_BACKLOG = 1024 * 1024
_LOOK_AGAIN_SECONDS = 5  # uvloop wakes no reader when a socket is reset


class Bounded:
    """Gathers one message. Of one that grows too long, it keeps only the ends."""

    def __init__(self, limit: int = MAX_MESSAGE) -> None:
        self._limit = limit
        self._held = bytearray()
        self._head: bytes | None = None

    @property
    def overflowed(self) -> bool:
        return self._head is not None

    def add(self, piece: bytes) -> None:
        self._held += piece
        if self._head is None and len(self._held) > self._limit:
            self._head = bytes(self._held[:_ENDS])
        if self._head is not None:
            self._held = self._held[-_ENDS:]

    def take(self) -> bytes | Oversized:
        head, held = self._head, bytes(self._held)
        self._head, self._held = None, bytearray()
        return held if head is None else Oversized(head, held)


async def read_lines(fd: int) -> AsyncIterator[bytes | Oversized]:
    """Each line that is not blank, until the end. Nothing is read while the caller is busy with one."""
    line, watched = Bounded(), _unblock(fd)
    while True:
        chunk = await _read(fd, watched)
        *whole, rest = (chunk or b"\n").split(b"\n")
        for piece in whole:
            line.add(piece)
            if isinstance(taken := line.take(), Oversized):
                yield taken
            elif taken and not taken.isspace():
                yield taken.removesuffix(b"\r")
        if not chunk:
            return
        line.add(rest)


class Writer:
    """Writes lines in order. What does not fit at once is left to a thread."""

    def __init__(self, fd: int) -> None:
        _unblock(fd)
        self.broken = False
        self.room = asyncio.Event()  # whoever could write without end waits for this
        self.room.set()
        self._fd = fd
        self._backlog = bytearray()
        self._flushing: asyncio.Task[None] | None = None
        self._closed = False

    def write(self, line: bytes) -> bool:
        """False if the other end has gone, and none of the line was written."""
        if self.broken or self._closed:
            return False
        data = line + b"\n"
        if not self._flushing and sys.platform != "win32":
            try:
                data = data[os.write(self._fd, data) :]
            except BlockingIOError:
                pass
            except OSError:
                self.broken = True
                return False
        if data:
            self._backlog += data
            self._flushing = self._flushing or asyncio.create_task(self._flush())
            if len(self._backlog) > _BACKLOG:
                self.room.clear()
        return True

    async def flushed(self) -> None:
        if self._flushing:
            await asyncio.shield(self._flushing)

    def close(self) -> None:
        """Takes effect after what was written."""
        if not self._closed and not self._flushing:
            os.close(self._fd)
        self._closed = True
        self.room.set()

    async def _flush(self) -> None:
        try:
            while self._backlog:
                del self._backlog[: await asyncio.to_thread(_write, self._fd, self._backlog[:_BACKLOG])]
                if len(self._backlog) <= _BACKLOG:
                    self.room.set()
        except OSError:
            self.broken = True
            self._backlog.clear()
            self.room.set()
        self._flushing = None
        if self._closed:
            os.close(self._fd)


def _unblock(fd: int) -> bool:
    """Whether the loop can watch it. A terminal is left as it is, since the shell shares it."""
    mode = os.fstat(fd).st_mode
    if watched := sys.platform != "win32" and (stat.S_ISFIFO(mode) or stat.S_ISSOCK(mode)):
        os.set_blocking(fd, False)
    return watched


async def _read(fd: int, watched: bool) -> bytes:
    loop = asyncio.get_running_loop()
    with contextlib.suppress(OSError):
        while watched:
            readable = asyncio.Event()
            loop.add_reader(fd, readable.set)
            timer = loop.call_later(_LOOK_AGAIN_SECONDS, readable.set)
            try:
                await readable.wait()
            finally:
                timer.cancel()
                loop.remove_reader(fd)
            with contextlib.suppress(BlockingIOError):
                return os.read(fd, _CHUNK)
        return await asyncio.to_thread(os.read, fd, _CHUNK)
    return b""


def _write(fd: int, data: bytearray) -> int:
    while True:
        try:
            return os.write(fd, data)
        except BlockingIOError:
            poller = select.poll()
            poller.register(fd, select.POLLOUT)
            poller.poll()
