"""The gateway on our own stdin and stdout. What it does not touch passes byte for byte."""

import asyncio
import contextlib
import math
import os
import signal
import sys
from collections.abc import Callable, Coroutine
from typing import TYPE_CHECKING, Any

from executors.mcp import Mcp
from executors.mcp.wire import messages, pipes
from executors.mcp.wire.messages import BadMessage, Id, Oversized
from executors.mcp.wire.session import Cancel, Session, open_session
from ledger.actions import Call, Json, Trouble, runtime
from ledger.model.errors import TrueupError, describe, log
from ledger.model.settings import Settings
from worker import garbage
from worker.gateway.gateway import Gateway, Origin

if TYPE_CHECKING:
    from ledger import Ledger

_MOST_OPEN = 1000
_MOST_OPEN_BYTES = 4 * messages.MAX_MESSAGE
_FLUSH_SECONDS = 5


def serve(settings: Settings, provider: Mcp) -> bool:
    """Relays until stdin ends, stdout closes or a signal comes. False if a recipe does not fit."""
    relay = Relay(settings, provider, *_take_streams())
    loop = runtime.current().loop
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        if number := getattr(signal, name, None):
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(relay.stopping.set))
    return runtime.run(relay.run())


def _open_ledger(settings: Settings) -> "Ledger":
    """In the background. Both imports load the database's libraries, which takes most of a second."""
    from ledger import Ledger
    from worker import telemetry

    telemetry.start(settings, lazy=True)
    ledger = Ledger(settings)
    garbage.collect_regularly()
    return ledger


def _take_streams() -> tuple[int, int]:
    """A print in a user's module then goes to stderr, and nothing else can read the client's messages."""
    if sys.stdin is None or sys.stdout is None:
        raise TrueupError("The client speaks on stdin and stdout, and one of them is closed.")
    streams = os.dup(0), os.dup(1)
    os.dup2(nothing := os.open(os.devnull, os.O_RDWR), 0)
    os.dup2(2 if sys.stderr else nothing, 1)
    sys.stdout = sys.stderr
    return streams


class _Link:
    """The gateway's way to the server, for one request."""

    def __init__(self, session: Session, request: Json, raw: bytes, gone: Callable[[], bool]) -> None:
        self._session, self._request, self._raw, self._gone = session, request, raw, gone
        self._response: tuple[Json, bytes] | None = None

    @property
    def asks_client(self) -> bool:
        return self._session.asks_client

    @property
    def client_gone(self) -> bool:
        return self._gone()

    async def exchange(self, request: Json) -> Json:
        self._response = await self._session.exchange(
            request, self._raw if request is self._request else None
        )
        return self._response[0]

    async def ask(self, method: str, params: Json) -> Json:
        return await self._session.ask(method, params, like=self._request)

    def bytes_of(self, answer: Json) -> bytes:
        return self._response[1] if self._response and answer is self._response[0] else messages.dump(answer)


class Relay:
    def __init__(self, settings: Settings, provider: Mcp, stdin: int, stdout: int) -> None:
        self.stopping = asyncio.Event()
        self._input_ended = False
        self._provider, self._stdin = provider, stdin
        self._timeout = provider.settings.timeout.total_seconds()
        self._output = pipes.Writer(stdout)
        self._session = open_session(provider.upstream(), self._deliver)
        self._session.flowing = self._output.room
        provider.borrow(self._session)
        self._gateway = Gateway(provider, lambda: _open_ledger(settings))
        self._origin = Origin(environment=os.environ)
        self._tasks: dict[asyncio.Task[None], Json] = {}
        self._requests: dict[Id, asyncio.Task[None]] = {}
        self._open_bytes = 0
        self._freed = asyncio.Event()
        self._jammed = self._used = False

    async def run(self) -> bool:
        self._gateway.start()
        reading, stopped = asyncio.create_task(self._read()), asyncio.create_task(self.stopping.wait())
        try:
            await asyncio.wait([reading, stopped], return_when=asyncio.FIRST_COMPLETED)
            reading.cancel()
            await self._finish()
        finally:
            stopped.cancel()
            await self._session.close()
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self._output.flushed(), _FLUSH_SECONDS)
        if not reading.cancelled():
            reading.result()
        return not self._gateway.catalog.problems

    async def _read(self) -> None:
        async for line in pipes.read_lines(self._stdin):
            self._used = True
            await self._output.room.wait()
            try:
                if isinstance(line, Oversized):
                    raise line.refusal()
                parsed = messages.parse(line)
            except BadMessage as bad:
                self._write(messages.dump(bad.answer()))
                if bad.answers is not None:  # or the server would wait for it in vain
                    failed = messages.error(bad.answers, bad.code, str(bad))
                    await self._take(failed, messages.dump(failed), self._write)
                continue
            if isinstance(parsed, list):
                await self._take_batch(parsed)
            else:
                await self._take(parsed, line, self._write)
        self._input_ended = True
        self._session.lose_client()
        if not self._used and self._provider.settings.recipes():
            await self._check_recipes()
        # A subscription has no end to wait for.
        open_ = [task for task, each in self._tasks.items() if each.get("method") != "subscriptions/listen"]
        if open_:
            await asyncio.wait(open_, timeout=self._timeout)

    async def _check_recipes(self) -> None:
        """With no input at all, the command serves as a check."""
        try:
            await self._session.greet()
            tools = await self._provider.connection.list_tools(
                Call(lambda: asyncio.sleep(0), self._timeout, math.inf)
            )
        except Trouble as trouble:
            raise TrueupError(f"The MCP server did not list its tools ({trouble.reason}).") from None
        self._gateway.catalog.take(tools)

    async def _finish(self) -> None:
        self._session.lose_client()
        if not self._output.room.is_set():  # a client that does not read must not hold back a write's result
            self._output.close()
        await self._gateway.finish()
        if self._tasks:
            for key, task in self._requests.items():
                if task.cancel():
                    self._write(_failure(key, "Trueup stopped before the answer came."))
            await asyncio.wait(self._tasks, timeout=1)
            await self._gateway.finish()  # a call that was waiting for the ledger may have become a write

    async def _take_batch(self, batch: list[Json]) -> None:
        """Its members go on one by one, since later revisions have no batches."""
        answers: list[bytes] = []
        started = [await self._take(member, messages.dump(member), answers.append) for member in batch]

        async def answer() -> None:
            await asyncio.gather(*filter(None, started), return_exceptions=True)
            if answers:
                self._write(b"[" + b",".join(answers) + b"]")

        self._start(answer(), {}, 0)

    async def _take(
        self, message: Json, raw: bytes, reply: Callable[[bytes], None]
    ) -> asyncio.Task[None] | None:
        method = message.get("method")
        if messages.is_request(message):
            if await self._has_room():
                return self._start(self._answer(message, raw, reply), message, len(raw))
            reply(_failure(message["id"], "Too many requests are open. This one was not sent."))
        elif method is None:
            await asyncio.sleep(0)  # lets earlier messages go first
            await self._pass_on(message, raw)
        elif method == messages.CANCELLED:
            # It is never passed on as it is: its id may be that of a write, which has to finish.
            await asyncio.sleep(0)
            key = messages.part(message, "params").get("requestId")
            if messages.is_id(key) and (task := self._requests.pop(key, None)):
                task.cancel(Cancel(message, raw))
                await asyncio.sleep(0)
        elif method == "tools/call":
            log.warning("A tools/call with no id is dropped, since nobody could learn its outcome.")
        elif await self._has_room():
            self._start(self._pass_on(message, raw), message, len(raw))
        return None

    async def _has_room(self) -> bool:
        """Waits for room. If none comes, reading must go on, for the sake of cancels and of stdin's end."""
        while len(self._tasks) >= _MOST_OPEN or self._open_bytes >= _MOST_OPEN_BYTES:
            if self._jammed:
                return False
            self._freed.clear()
            self._jammed = True
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._freed.wait(), self._timeout)
        return True

    def _start(self, job: Coroutine[Any, Any, None], message: Json, size: int) -> asyncio.Task[None]:
        def end(task: asyncio.Task[None]) -> None:
            del self._tasks[task]
            if self._requests.get(message.get("id", "")) is task:
                del self._requests[message["id"]]
            self._open_bytes -= size
            self._jammed = False
            self._freed.set()

        task = asyncio.create_task(job)
        task.add_done_callback(end)
        self._tasks[task] = message
        self._open_bytes += size
        if "id" in message:
            self._requests[message["id"]] = task
        return task

    async def _answer(self, request: Json, raw: bytes, reply: Callable[[bytes], None]) -> None:
        try:
            if self._gateway.touches(request):
                link = _Link(self._session, request, raw, lambda: self._input_ended or self.stopping.is_set())
                answer = link.bytes_of(await self._gateway.answer(request, link, self._origin))
            else:
                _, answer = await self._session.exchange(request, raw)
        except Trouble as trouble:
            what = "gave no answer" if trouble.reached else "did not take the request"
            answer = _failure(request["id"], f"The MCP server {what} ({trouble.reason}).")
        except Exception as error:  # noqa: BLE001 - one request's fault must not leave its client waiting
            log.error("The gateway failed on a request: %s", describe(error))
            answer = _failure(request["id"], "Trueup failed on this request. See its log.")
        reply(answer)

    async def _pass_on(self, message: Json, raw: bytes) -> None:
        try:
            await self._session.send(message, raw)
        except Trouble as trouble:
            log.warning("A message did not reach the MCP server: %s.", trouble.reason)

    def _deliver(self, message: Json, raw: bytes) -> None:
        if "method" in message and "id" not in message:
            self._gateway.hear(message)
        self._write(raw)

    def _write(self, raw: bytes) -> None:
        if not self._output.write(messages.one_line(raw)):
            self.stopping.set()


def _failure(key: Id, text: str) -> bytes:
    return messages.dump(messages.error(key, messages.INTERNAL_ERROR, text))
