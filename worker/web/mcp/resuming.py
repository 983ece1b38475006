"""Lets a legacy client resume the stream of a request that the gateway answers.

Its events get ids of ours, and we replay them. With the server's ids, the client could fetch the server's own
response as a second one.
"""

import asyncio
import secrets
from collections import deque

from worker.web.mcp.calls import LINGER_SECONDS, Call, Client
from worker.web.mcp.reply import Refusal, Reply

MAX_STREAMS = 200
_PREFIX = "trueup-"
_KEPT_BYTES = 1024 * 1024  # beside the last event


class Resumable(Reply):
    """Stands in for a call's reply, and writes to whichever connection the client has now."""

    def __init__(self, name: str, call: Call) -> None:
        super().__init__()
        self.started = True
        self.call = call
        self.name, self._count = name, 0
        self._kept: deque[tuple[int, bytes]] = deque()
        self._size = 0
        self.connection = call.reply
        self.connection.on_leave = call.linger

    def prime(self, retry: float | None) -> None:
        self.write(_retry(retry) + b"data: \n\n")

    def write(self, chunk: bytes) -> None:
        if self.ended:
            return
        while self._size > _KEPT_BYTES:
            self._size -= len(self._kept.popleft()[1])
        self._count += 1
        numbered = f"id: {self.name}.{self._count}\n".encode() + chunk
        self._kept.append((self._count, numbered))
        self._size += len(numbered)
        self.connection.write(numbered)

    def end(self) -> None:
        self.closed.set()
        self.connection.end()

    async def drained(self) -> None:
        await self.connection.drained()

    def pause(self, retry: float | None) -> None:
        """The server has closed its connection and wants to be polled, so we do the same."""
        if not self.connection.ended:
            self.connection.write(_retry(retry) + b"\n")
            self.connection.end()
            self.connection = Reply()  # that one was delivered, but held no answer
            self.connection.closed.set()
            self.call.linger()

    def resume(self, reply: Reply, after: int) -> None:
        self.connection.end()
        self.connection = reply
        self.call.stay()
        reply.stream()
        for number, chunk in self._kept:
            if number > after:
                reply.write(chunk)
        if self.ended:
            reply.end()


class Streams:
    def __init__(self) -> None:
        self._streams: dict[str, Resumable] = {}

    def keep(self, call: Call) -> Resumable | None:
        """None if there is no room. The stream then has no ids, so its client will not try to resume it."""
        self._streams = {name: each for name, each in self._streams.items() if not _answered(each)}
        if len(self._streams) >= MAX_STREAMS:
            return None
        name = _PREFIX + secrets.token_hex(16)
        stream = self._streams[name] = Resumable(name, call)
        return stream

    def forget_later(self, stream: Resumable) -> None:
        asyncio.get_running_loop().call_later(LINGER_SECONDS, self._streams.pop, stream.name, None)

    async def resume(self, client: Client, reply: Reply) -> bool:
        """False if the client names no event of ours."""
        name, _, after = client.headers.get("last-event-id", "").partition(".")
        if not name.startswith(_PREFIX):
            return False
        stream = self._streams.get(name)
        if not stream or stream.call.client.scope != client.scope or _answered(stream):
            raise Refusal(410, "This stream cannot be resumed. Its request was answered, or is forgotten.")
        stream.resume(reply, int(after) if after.isdecimal() and len(after) < 20 else 0)
        try:
            await reply.closed.wait()
        finally:
            if stream.connection is reply:
                stream.call.linger()
        return True


def _answered(stream: Resumable) -> bool:
    return stream.ended and stream.connection.delivered


def _retry(seconds: float | None) -> bytes:
    return b"" if seconds is None else b"retry: %d\n" % round(seconds * 1000)
