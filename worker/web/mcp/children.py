"""The endpoint of a server that is a command. Here we are the Streamable HTTP server."""

import asyncio
import contextlib
import time

from executors.mcp import Mcp
from executors.mcp.wire import headers, messages
from ledger import Ledger
from ledger.actions import Json, Trouble
from worker.web.mcp import mirrored
from worker.web.mcp.calls import Client
from worker.web.mcp.front import Front
from worker.web.mcp.reply import EVENTS, Refusal, Reply, no_room
from worker.web.mcp.sessions import ClientSession, SessionCall
from worker.web.mcp.shared import SharedCall, SharedChild

MAX_SESSIONS = 32
IDLE_SECONDS = 1800.0
_LISTING_SECONDS = 0.5
_LEGACY = ("2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25")
_CAPABILITIES = "io.modelcontextprotocol/clientCapabilities"
_INVALID_PARAMS = -32602


class Children(Front):
    def __init__(self, provider: Mcp, ledger: Ledger) -> None:
        super().__init__(provider, ledger)
        self._shared = SharedChild(self)
        self._sessions: dict[str, ClientSession] = {}
        self._ending: set[ClientSession] = set()
        self._expiring = False

    async def post(self, client: Client, message: Json, raw: bytes, reply: Reply) -> None:
        if client.headers.get("content-type", "").partition(";")[0].strip().lower() != "application/json":
            raise Refusal(415, "Send the body with Content-Type: application/json.")
        _require_accepted(client, "application/json", EVENTS)
        version = client.headers.get(headers.VERSION, _LEGACY[0])
        opens = message.get("method") == "initialize" and "id" in message
        if messages.is_modern(message) or not (version in _LEGACY or client.session):
            return await self._post_modern(client, message, raw, reply)
        if opens and not client.session:
            return await self._open(client, message, raw, reply)
        session = self._session_of(client)
        if not messages.is_request(message):
            await session.child.send(message, raw)
            return reply.answer(b"", 202)
        call = SessionCall(session, client, message, raw, reply)
        reply.on_leave = call.linger
        session.open(reply)
        return await call.run(self.gateway)

    async def get(self, client: Client, reply: Reply) -> None:
        session = self._session_of(client, only_for_sessions=True)
        _require_accepted(client, EVENTS)
        await session.listen(reply)

    async def delete(self, client: Client, reply: Reply) -> None:
        self._end(self._session_of(client, only_for_sessions=True))
        reply.answer(b"")

    async def _disconnect(self) -> None:
        everyone: list[SharedChild | ClientSession] = [self._shared, *self._sessions.values(), *self._ending]
        await asyncio.gather(*(each.child.close() for each in everyone))

    async def _post_modern(self, client: Client, request: Json, raw: bytes, reply: Reply) -> None:
        if "method" not in request:
            raise Refusal(400, "Since 2026-07-28 a client sends no responses.")
        if "id" not in request:  # none is defined, and a shared child could take it for another client's
            return reply.answer(b"", 202)
        meta = messages.part(request, "params", "_meta")
        if not messages.is_modern(request) or not isinstance(meta.get(_CAPABILITIES), dict):
            text = f"The request's _meta needs {messages.VERSION_KEY} and {_CAPABILITIES}."
            raise Refusal(400, text, _INVALID_PARAMS)
        call = SharedCall(self._shared, client, request, raw, reply)
        with contextlib.suppress(Trouble, TimeoutError):  # a slow list must not use up a write's time
            await asyncio.wait_for(mirrored.learn(self.mirror, request, call.ask), _LISTING_SECONDS)
        mirrored.check(self.mirror, request, client.headers)
        if request["method"] == "initialize":  # it would turn the child into a legacy server, for everyone
            raise Refusal(404, "Since 2026-07-28 there is no `initialize`.", messages.METHOD_NOT_FOUND)
        return await call.run(self.gateway)

    async def _open(self, client: Client, request: Json, raw: bytes, reply: Reply) -> None:
        self._make_room()
        session = ClientSession(self, client.token)
        self._sessions[session.id] = session
        if not self._expiring:
            self._expiring = True
            self.spawn(self._expire())
        call = SessionCall(session, client, request, raw, reply)
        try:
            await call.run(self.gateway)
        finally:
            if not call.welcomed:
                self._end(session)

    def _make_room(self) -> None:
        """Many clients never end their sessions. One whose session is ended for it opens another."""
        if len(self._sessions) < MAX_SESSIONS and len(self._ending) < MAX_SESSIONS:
            return
        idle = [session for session in self._sessions.values() if not session.busy]
        if not idle or len(self._ending) >= MAX_SESSIONS:
            raise no_room(f"All {MAX_SESSIONS} sessions of this MCP server are in use.")
        self._end(min(idle, key=lambda session: session.used))

    def _session_of(self, client: Client, *, only_for_sessions: bool = False) -> ClientSession:
        if not client.session:
            if only_for_sessions:
                raise Refusal(405, "Without a session, use POST.", allow="POST")
            raise Refusal(400, f"Send `initialize` first, and then its {headers.SESSION} with each request.")
        session = self._sessions.get(client.session)
        if not session or session.scope != client.scope:
            raise Refusal(404, "There is no such session. Send `initialize` for a new one.")
        if client.headers.get(headers.VERSION, session.version) not in (*_LEGACY, session.version):
            raise Refusal(400, f"This session does not speak that {headers.VERSION}.")
        session.used = time.monotonic()
        return session

    async def _expire(self) -> None:
        while True:
            await asyncio.sleep(IDLE_SECONDS / 10)
            for session in list(self._sessions.values()):
                if not session.busy and time.monotonic() - session.used > IDLE_SECONDS:
                    self._end(session)

    def _end(self, session: ClientSession) -> None:
        if self._sessions.pop(session.id, None):
            session.stop_listening()
            self._ending.add(session)
            self.spawn(self._close(session))

    async def _close(self, session: ClientSession) -> None:
        await self.calls.ended(session.scope)  # the child's end would stop a write half way
        await session.child.close()
        self._ending.discard(session)


def _require_accepted(client: Client, *kinds: str) -> None:
    listed = ",".join(client.headers.getlist("accept")).lower() or "*/*"
    accepted = {each.partition(";")[0].strip() for each in listed.split(",")}
    if not all(accepted & {kind, f"{kind.partition('/')[0]}/*", "*/*"} for kind in kinds):
        raise Refusal(406, f"The Accept header must list {' and '.join(kinds)}.")
