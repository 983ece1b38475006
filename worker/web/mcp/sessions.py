"""A legacy client's session, with a child of its own."""

import secrets
import time
from collections import deque

from executors.mcp.wire import headers, messages
from executors.mcp.wire.session import open_session
from ledger.actions import Json
from worker.web.mcp.calls import Call, Client
from worker.web.mcp.front import Front
from worker.web.mcp.reply import Reply

_BACKLOG_BYTES = 1024 * 1024
_BELONG_TO_A_REQUEST = ("notifications/message", messages.CANCELLED)


class ClientSession:
    def __init__(self, front: Front, token: str) -> None:
        self.id = secrets.token_hex(24)
        self.scope = token, self.id
        self.child = open_session(front.upstream, self._deliver)
        self.used = time.monotonic()
        self.version: object = None
        self.front = front
        self._listener: Reply | None = None
        self._backlog: deque[bytes] = deque()  # what came while the client had no stream open
        self._backlog_size = 0

    @property
    def busy(self) -> bool:
        return bool(self._listener or self.front.calls.of(self.scope))

    async def listen(self, reply: Reply) -> None:
        """A new stream replaces the old one, whose client may have gone without our knowing."""
        self.stop_listening()
        self._listener = reply
        try:
            self.open(reply)
            await reply.closed.wait()
        finally:
            self.used = time.monotonic()
            if self._listener is reply:
                self._listener = None

    def stop_listening(self) -> None:
        if self._listener:
            self._listener.end()

    def open(self, reply: Reply) -> None:
        reply.stream()
        while self._backlog:
            reply.event(self._backlog.popleft())
        self._backlog_size = 0

    def _deliver(self, message: Json, raw: bytes) -> None:
        self.front.hear(message)
        if "method" not in message:
            return
        calls = [call for call in self.front.calls.of(self.scope) if not call.reply.ended]
        replies = [call.reply for call in calls if call.request["method"] != "initialize"]
        listening = [self._listener] if self._listener and not self._listener.ended else []
        if message["method"] == "notifications/progress":
            token = messages.part(message, "params").get("progressToken")
            # A task's progress goes on after its request has been answered.
            replies = [call.reply for call in calls if progress_token(call.request) == token] + listening
        elif "id" in message or message["method"] in _BELONG_TO_A_REQUEST:
            # On stdio nothing says which request it belongs to. A client acts on it from any stream.
            replies = replies + listening if len(replies) == 1 else listening + replies[::-1]
        else:
            replies = listening + replies
        if replies:
            replies[0].event(raw)
        elif message["method"] != "notifications/progress":
            self._keep(raw)

    def _keep(self, raw: bytes) -> None:
        while self._backlog_size > _BACKLOG_BYTES:
            self._backlog_size -= len(self._backlog.popleft())
        self._backlog.append(raw)
        self._backlog_size += len(raw)


class SessionCall(Call):
    def __init__(
        self, session: ClientSession, client: Client, request: Json, raw: bytes, reply: Reply
    ) -> None:
        super().__init__(session.front.calls, client, request, raw, reply)
        self.scope = session.scope
        self.welcomed = False
        self._session = session

    @property
    def asks_client(self) -> bool:
        return self._session.child.asks_client

    async def ask(self, method: str, params: Json) -> Json:
        return await self._session.child.ask(method, params, like=self.request)

    async def _exchange(self, request: Json, raw: bytes | None) -> tuple[Json, bytes]:
        try:
            return await self._session.child.exchange(request, raw)
        finally:
            self._session.used = time.monotonic()

    def _answer(self, response: Json, raw: bytes, *, unchanged: bool) -> None:
        self.welcomed = self.request["method"] == "initialize" and "result" in response
        if self.welcomed:
            self._session.version = messages.part(response, "result").get("protocolVersion")
        self.reply.answer(raw, 200, {headers.SESSION.lower(): self._session.id} if self.welcomed else None)


def progress_token(request: Json) -> object:
    return messages.part(request, "params", "_meta").get("progressToken")
