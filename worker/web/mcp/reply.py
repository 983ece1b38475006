"""The answer to one HTTP request. Writing to it never waits and never fails, even if the client has gone."""

import asyncio
from collections import deque
from collections.abc import Callable, Mapping

from starlette.types import Message, Receive, Send

from executors.mcp.wire import messages, sse
from executors.mcp.wire.messages import MAX_MESSAGE, Id

EVENTS = "text/event-stream"
MAX_UNREAD = 2 * MAX_MESSAGE
_KEEP_ALIVE_SECONDS = 15
_STREAM = {"content-type": EVENTS, "cache-control": "no-cache, no-transform", "x-accel-buffering": "no"}


class Refusal(Exception):
    """A JSON-RPC error with an HTTP status, for a request that goes no further."""

    def __init__(self, status: int, text: str, code: int = messages.INVALID_REQUEST, **headers: str) -> None:
        super().__init__(text)
        self.status, self.code, self.headers = status, code, headers


def no_room(text: str) -> Refusal:
    return Refusal(503, text, messages.INTERNAL_ERROR, **{"retry-after": "1"})


class Reply:
    def __init__(self) -> None:
        self.started = False
        self.closed = asyncio.Event()  # it has been ended, or the client has gone
        self.delivered = False  # all of it was handed to a connection that was still open
        self.on_leave: Callable[[], object] = lambda: None  # the client went before the end
        self._queue: deque[Message] = deque()
        self._unread = 0
        self._between_events = False
        self._news, self._drained = asyncio.Event(), asyncio.Event()

    @property
    def ended(self) -> bool:
        return self.closed.is_set()

    @property
    def deserted(self) -> bool:
        """What is written now reaches nobody."""
        return self.ended

    def stream(self, headers: Mapping[str, str] | None = None) -> None:
        if not self.started:
            self._start(200, {**(headers or {}), **_STREAM})

    def write(self, chunk: bytes) -> None:
        """Adds bytes to the stream."""
        self.stream()
        if self._unread > MAX_UNREAD:
            self._leave()
        if not self.ended:
            self._unread += len(chunk)
            self._drained.clear()
            self._put({"type": "http.response.body", "body": chunk, "more_body": True})

    def event(self, raw: bytes) -> None:
        self.write(sse.event(raw))

    def answer(self, raw: bytes, status: int = 200, headers: Mapping[str, str] | None = None) -> None:
        """Ends the reply with this body, or with this event if it has become a stream."""
        if self.started:
            self.event(raw)
            return self.end()
        given = {"content-type": "application/json"} if raw else {}
        given |= {} if status in (204, 304) else {"content-length": str(len(raw))}
        self._start(status, given | dict(headers or {}))
        return self._finish(raw)

    def refuse(self, refusal: Refusal, request_id: Id | None = None) -> None:
        if request_id is None and self.started:
            return self.end()
        error = messages.error(request_id, refusal.code, str(refusal))
        return self.answer(messages.dump(error), refusal.status, refusal.headers)

    def end(self) -> None:
        self.stream()
        self._finish(b"")

    async def drained(self) -> None:
        """For a writer that can make its own source wait."""
        if self._unread and not self.ended:
            await self._drained.wait()

    async def pump(self, receive: Receive, send: Send) -> None:
        """Sends what is written, until the end or until the client goes."""
        watch = asyncio.create_task(self._watch(receive))
        try:
            while not self.ended or self._queue:
                if not self._queue:
                    await self._wait()
                    continue
                message = self._queue.popleft()
                body = message.get("body", b"")
                self.delivered = "body" in message and not message["more_body"]
                self._between_events = body.endswith((b"\n\n", b"\r\n\r\n")) if body else True
                await send(message)
                self._unread -= len(body)
        finally:
            watch.cancel()
            self._leave()

    async def _wait(self) -> None:
        self._drained.set()
        self._news.clear()
        try:
            async with asyncio.timeout(_KEEP_ALIVE_SECONDS):
                await self._news.wait()
        except TimeoutError:
            if self._between_events:  # proxies close a quiet stream, and only a write finds a dead client
                self.write(b":\n\n")

    async def _watch(self, receive: Receive) -> None:
        while (await receive())["type"] != "http.disconnect":
            pass
        self._leave()

    def _leave(self) -> None:
        early = not self.ended
        self.closed.set()
        self._queue.clear()
        self._news.set()
        self._drained.set()
        if early:
            self.on_leave()

    def _start(self, status: int, headers: Mapping[str, str]) -> None:
        self.started = True
        pairs = [(name.encode(), value.encode(errors="surrogateescape")) for name, value in headers.items()]
        self._put({"type": "http.response.start", "status": status, "headers": pairs})

    def _finish(self, body: bytes) -> None:
        self._put({"type": "http.response.body", "body": body, "more_body": False})
        self.closed.set()
        self._drained.set()

    def _put(self, message: Message) -> None:
        if not self.ended:
            self._queue.append(message)
            self._news.set()


class Member(Reply):
    """The reply to one message of a batch. All of them share one stream."""

    def __init__(self, batch: Reply, request_id: Id | None) -> None:
        super().__init__()
        self._batch, self._id = batch, request_id

    @property
    def deserted(self) -> bool:
        return self.ended or self._batch.ended

    def stream(self, headers: Mapping[str, str] | None = None) -> None:
        """The batch's stream opens with its first event, so that a status can still refuse all of it."""

    def write(self, chunk: bytes) -> None:
        self._batch.write(chunk)

    def answer(self, raw: bytes, status: int = 200, headers: Mapping[str, str] | None = None) -> None:
        if status == 404 and not self._batch.started:  # the session has ended
            self._batch.answer(raw, status, headers)
        elif self._id is not None and not self.ended:
            self.event(raw if self._answers(raw) else self._refused(status))
        self.end()

    def end(self) -> None:
        self.closed.set()

    def _answers(self, raw: bytes) -> bool:
        try:
            return messages.part(messages.parse_from_server(raw)).get("id") == self._id
        except messages.BadMessage:
            return False

    def _refused(self, status: int) -> bytes:
        text = f"The MCP server answered with the status {status}."
        return messages.dump(messages.error(self._id, messages.INTERNAL_ERROR, text))
