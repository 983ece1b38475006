"""Lets a request in to `/mcp/NAME`, bounds how many are open, and starts and stops the gateways."""

import asyncio
import contextlib
import ipaddress
from collections.abc import Coroutine, Sequence
from typing import Any
from urllib.parse import quote, urlsplit

from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from executors.mcp.wire import messages
from executors.mcp.wire.messages import BadMessage, Oversized
from executors.mcp.wire.pipes import Bounded
from ledger import Ledger
from ledger.actions import Json
from worker.gateway.gateway import servers_of
from worker.web import limits
from worker.web.access import Allow
from worker.web.connections import Room
from worker.web.mcp.calls import Client
from worker.web.mcp.children import Children
from worker.web.mcp.front import Front, guarded, id_of
from worker.web.mcp.proxy import Proxy
from worker.web.mcp.reply import Refusal, Reply, no_room

MAX_OPEN = 1000
_GRACE_SECONDS = 5
_STOPPING = "The gateway is stopping."
_BOT = Allow("bot", "operator")


class Endpoints:
    """It stands before `Limits`, whose bounds are those of the API, and so outside the OpenAPI document."""

    def __init__(self, ledger: Ledger) -> None:
        self._fronts: dict[str, Front] = {
            f"/mcp/{quote(each.name, safe='')}": (Proxy if each.settings.url else Children)(each, ledger)
            for each in servers_of(ledger)
        }
        # A stream keeps its connection, and perhaps one upstream. The rest of the API must still find room.
        self._room = min(MAX_OPEN, Room().size // 4)
        self._reading = 0
        self._open: set[asyncio.Task[None]] = set()
        self._listening: set[asyncio.Task[None]] = set()  # those that have no end of their own
        self._stopping = asyncio.Event()
        self._life: asyncio.Task[None] | None = None

    def around(self, app: ASGIApp) -> ASGIApp:
        async def route(scope: Scope, receive: Receive, send: Send) -> None:
            if scope["type"] == "lifespan":
                return await app(scope, lambda: self._follow(receive), send)
            if front := self._fronts.get(scope["path"]):
                return await self._serve(front, Request(scope, receive), send)
            return await app(scope, receive, send)

        return route

    def stop(self) -> None:
        """From any thread. Uvicorn tells the app only once every stream has ended."""
        if self._life:
            with contextlib.suppress(RuntimeError):  # the loop has closed
                self._life.get_loop().call_soon_threadsafe(self._stopping.set)

    async def _follow(self, receive: Receive) -> Message:
        message = await receive()
        if message["type"] == "lifespan.startup":
            for front in self._fronts.values():
                front.gateway.start()
            self._life = asyncio.create_task(self._close_when_stopped())
        elif self._life:
            self._stopping.set()
            await self._life
        return message

    async def _close_when_stopped(self) -> None:
        await self._stopping.wait()
        for task in self._listening:
            task.cancel()
        if self._open:
            await asyncio.wait(self._open, timeout=_GRACE_SECONDS)
        try:
            await asyncio.gather(*(front.gateway.finish() for front in self._fronts.values()))
        finally:
            if self._open:
                await asyncio.wait(self._open, timeout=0.1)  # a write that has just ended is being answered
            for task in self._open:
                task.cancel()
            await asyncio.gather(*self._open, return_exceptions=True)
            await asyncio.gather(*(front.close() for front in self._fronts.values()))

    async def _serve(self, front: Front, request: Request, send: Send) -> None:
        client = Client((await _BOT(request)).name, request.headers)
        reply = Reply()
        try:
            await self._begin(front, client, request, reply)
        except Refusal as refusal:
            reply.refuse(refusal)
        except BadMessage as bad:
            reply.answer(messages.dump(bad.answer()), 400)
        except ClientDisconnect:
            return
        await reply.pump(request.receive, send)

    async def _begin(self, front: Front, client: Client, request: Request, reply: Reply) -> None:
        if not all(_allowed(origin, front.origins) for origin in request.headers.getlist("origin")):
            raise Refusal(403, "This Origin is not allowed. The provider's `origins` setting can add it.")
        if len(self._open) + self._reading >= self._room:
            raise no_room("Too many MCP requests are open.")
        if request.method == "GET":
            return self._run(front.get(client, reply), reply, None, listens=True)
        if request.method == "DELETE":
            return self._run(front.delete(client, reply), reply, None, listens=False)
        if request.method != "POST":
            raise Refusal(405, "Use POST, GET or DELETE.", allow="POST, GET, DELETE")
        if isinstance(raw := await self._read(request), Oversized):
            return reply.answer(messages.dump(raw.refusal().answer()), 413)
        parsed = messages.parse(raw)
        listens = messages.part(parsed).get("method") == "subscriptions/listen"
        return self._run(front.take(client, parsed, raw, reply), reply, parsed, listens=listens)

    def _run(
        self, job: Coroutine[Any, Any, None], reply: Reply, parsed: Json | list[Json] | None, *, listens: bool
    ) -> None:
        """In a task of its own, since the work may outlast the connection."""
        if self._stopping.is_set() or (listens and len(self._listening) >= self._room // 2):
            job.close()
            text = _STOPPING if self._stopping.is_set() else "Too many MCP streams are open."
            return reply.refuse(no_room(text), id_of(parsed))

        def done(task: asyncio.Task[None]) -> None:
            job.close()  # a task that is cancelled before its first step has not started it
            self._open.discard(task)
            self._listening.discard(task)
            if not reply.ended:
                reply.refuse(no_room(_STOPPING), None if listens and reply.started else id_of(parsed))

        task = asyncio.create_task(guarded(job, reply, parsed))
        task.add_done_callback(done)
        reply.on_leave = task.cancel
        self._open.add(task)
        if listens:
            self._listening.add(task)
        return None

    async def _read(self, request: Request) -> bytes | Oversized:
        """Reads even an oversized body to its end, where its id may be, but keeps only a part."""
        body = Bounded()
        self._reading += 1
        try:
            async with asyncio.timeout(limits.BODY_SECONDS):
                async for chunk in request.stream():
                    body.add(chunk)
        except TimeoutError:
            text = f"The body did not arrive within {limits.BODY_SECONDS} seconds."
            raise Refusal(408, text, connection="close") from None
        finally:
            self._reading -= 1
        return body.take()


def _allowed(origin: str, listed: Sequence[str]) -> bool:
    if origin.lower() in (each.lower().removesuffix("/") for each in listed):
        return True
    try:
        host = urlsplit(origin).hostname or ""
        return host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False
