"""One client's session with a server. It outlives the server: a dead one is started and greeted again."""

import asyncio
import atexit
import contextlib
import os
import time
from concurrent import futures

from executors.mcp.wire import handshake, messages
from executors.mcp.wire.child import Child
from executors.mcp.wire.connection import Cancel as Cancel
from executors.mcp.wire.connection import Connection, Deliver, own_id
from executors.mcp.wire.connection import Upstream as Upstream
from executors.mcp.wire.messages import Id
from ledger.actions import Json, Trouble

_FREE_STARTS = 5  # in a row, of a server that answers nothing but the handshake
_LONGEST_BRAKE_SECONDS = 30
_MOST_QUESTIONS = 1000
_EXIT_SECONDS = 8

_open: set["Session"] = set()


def open_session(upstream: Upstream, deliver: Deliver) -> "Session":
    """It connects at first use. `deliver` gets all that is no response to an exchange."""
    return Session(upstream, deliver)


class Session:
    def __init__(self, upstream: Upstream, deliver: Deliver) -> None:
        self.flowing = asyncio.Event()  # clear it, and nothing more is read from the server until it is set
        self.flowing.set()
        self._upstream = upstream
        self._deliver = deliver
        self._handshake = handshake.Handshake()
        self._connection: Connection | None = None
        self._retiring: dict[Connection, asyncio.Task[None]] = {}
        self._opening: asyncio.Task[Trouble | None] | None = None
        self._turn, self._greeting = asyncio.Lock(), asyncio.Lock()
        self._starts, self._started = 0, 0.0
        self._questions: dict[Id, tuple[Connection, Id]] = {}  # the server's, by the id that the client saw
        self._has_client = True
        self._closed = False

    @property
    def asks_client(self) -> bool:
        return any(connection.alive for connection, _ in self._questions.values())

    async def exchange(self, request: Json, raw: bytes | None = None) -> tuple[Json, bytes]:
        """The response, or `Trouble`. Cancelling this cancels the request upstream."""
        connection = await self._connect(request)
        response, text = await connection.exchange(request, raw)
        self._handshake.note(request, response)
        if request["method"] not in handshake.METHODS:
            self._starts = 0
        return response, text

    async def send(self, message: Json, raw: bytes | None = None) -> None:
        """A notification, or a response to the server. It may raise `Trouble`."""
        if "method" in message:
            await (await self._connect(message)).send(message, raw or messages.dump(message))
            self._handshake.note(message, {})
            return
        # It takes no turn, since the server may ask in the middle of a repeated handshake.
        seen = message.get("id", "")
        connection, asked = self._questions.pop(seen, (self._connection, seen))
        if asked != seen:
            message, raw = message | {"id": asked}, None
        if connection and connection.alive:
            await connection.send(message, raw or messages.dump(message))

    async def ask(self, method: str, params: Json, like: Json | None = None) -> Json:
        """A request of our own, in the revision of the client's request `like`, or else of the session."""
        reached = False
        try:
            async with asyncio.timeout(self._upstream.timeout):
                if like is None:
                    await self._handshake.done.wait()
                version = self._handshake.version if like is None else messages.version_of(like)
                request = handshake.request(method, params, version)
                await self._connect(request)
                reached = True
                return (await self.exchange(request))[0]
        except TimeoutError:
            raise Trouble("timeout", reached=reached, outage=reached) from None

    async def greet(self) -> None:
        """Shakes hands for a session that has no client. The server's requests are then declined."""
        self._has_client = False
        async with self._greeting:
            if not self._handshake.done.is_set():
                await handshake.greet(self.exchange, self.send, self._upstream.timeout)

    def lose_client(self) -> None:
        """Declines what the server has asked and will ask, so that no call waits for an answer in vain."""
        self._has_client = False
        while self._questions:
            connection, asked = self._questions.popitem()[1]
            connection.spawn(connection.offer(handshake.decline({"id": asked, "method": ""})))

    async def close(self) -> None:
        self._closed = True
        self._handshake.done.set()
        self.flowing.set()
        await asyncio.gather(*(each.close() for each in (self._connection, *self._retiring) if each))
        _open.discard(self)

    async def _connect(self, message: Json) -> Connection:
        async with self._turn:  # a lock is fair, so messages keep their order across a restart
            if self._closed:
                raise Trouble("session_closed", reached=False)
            if not self._connection or not self._connection.alive:
                self._connection = self._start()
                if self._handshake.hello and message["method"] != "initialize":
                    self._opening = asyncio.create_task(self._shake_hands_again(self._connection))
            # Shielded, since a caller who gives up must not leave the server half greeted.
            if (
                self._opening
                and not self._opening.done()
                and (trouble := await asyncio.shield(self._opening))
            ):
                raise trouble
            return self._connection

    def _start(self) -> Connection:
        excess, now = self._starts - _FREE_STARTS, time.monotonic()
        if excess >= 0 and now < self._started + min(2 ** min(excess, 10), _LONGEST_BRAKE_SECONDS):
            raise Trouble("server_keeps_failing", reached=False, outage=True)
        self._starts, self._started = self._starts + 1, now
        if self._connection:
            self._retire(self._connection)
        self._connection = self._opening = None
        kind: type[Connection] = Child
        if self._upstream.url:
            from executors.mcp.wire.remote import Remote as kind  # aiohttp is slow to import
        connection: Connection = kind(
            self._upstream, lambda message, raw: self._hear(connection, message, raw), self.flowing
        )
        self._loop = asyncio.get_running_loop()
        _open.add(self)
        return connection

    def _retire(self, connection: Connection) -> None:
        if connection not in self._retiring:
            self._retiring[connection] = task = asyncio.create_task(connection.retire())
            task.add_done_callback(lambda _: self._retiring.pop(connection))

    async def _shake_hands_again(self, connection: Connection) -> Trouble | None:
        try:
            async with asyncio.timeout(self._upstream.timeout):
                await self._handshake.repeat(connection)
        except (Trouble, TimeoutError) as error:
            await connection.close()
            reason = error.reason if isinstance(error, Trouble) else "timeout"
            return Trouble(reason, reached=False, outage=True)
        return None

    def _hear(self, connection: Connection, message: Json, raw: bytes) -> None:
        if messages.is_request(message):
            asked = message["id"]
            if not self._has_client:
                connection.spawn(connection.offer(handshake.decline(message)))
                return
            if asked in self._questions:  # the client may yet answer what a dead server asked under this id
                raw = messages.dump(message := message | {"id": own_id()})
            self._questions[message["id"]] = connection, asked
            if len(self._questions) > _MOST_QUESTIONS:
                del self._questions[next(iter(self._questions))]
        elif message.get("method") == messages.CANCELLED:
            withdrawn = connection, messages.part(message, "params").get("requestId")
            self._questions = {seen: open_ for seen, open_ in self._questions.items() if open_ != withdrawn}
        self._deliver(message, raw)


@atexit.register
def _close_all() -> None:
    """A process that only made a lookup never closes. Where the loop has stopped, the child's guard acts."""
    running = [session for session in list(_open) if session._loop.is_running()]
    with contextlib.suppress(RuntimeError):
        closing = [asyncio.run_coroutine_threadsafe(session.close(), session._loop) for session in running]
        futures.wait(closing, _EXIT_SECONDS)


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_open.clear)
