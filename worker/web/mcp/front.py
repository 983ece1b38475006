"""What both kinds of upstream share: reading a POST, taking a batch apart, and ending well."""

import abc
import asyncio
from collections.abc import Coroutine
from typing import Any

from executors.mcp import Mcp
from executors.mcp.wire import messages
from executors.mcp.wire.headers import Mirror
from ledger import Ledger
from ledger.actions import Json, Trouble
from ledger.model.errors import describe, log
from worker.gateway.gateway import Gateway
from worker.web.mcp.calls import Calls, Client, no_answer
from worker.web.mcp.reply import Member, Refusal, Reply


class Front(abc.ABC):
    """One provider's endpoint."""

    def __init__(self, provider: Mcp, ledger: Ledger) -> None:
        self.origins = provider.settings.origins
        self.upstream = provider.upstream()
        self.gateway = Gateway(provider, lambda: ledger)
        self.calls = Calls()
        self.mirror = Mirror()
        self._tasks: set[asyncio.Task[None]] = set()

    @abc.abstractmethod
    async def post(self, client: Client, message: Json, raw: bytes, reply: Reply) -> None: ...

    @abc.abstractmethod
    async def get(self, client: Client, reply: Reply) -> None: ...

    @abc.abstractmethod
    async def delete(self, client: Client, reply: Reply) -> None: ...

    @abc.abstractmethod
    async def _disconnect(self) -> None: ...

    async def take(self, client: Client, parsed: Json | list[Json], raw: bytes, reply: Reply) -> None:
        """A POST's body."""
        if isinstance(parsed, list):
            return await self._take_apart(client, parsed, reply)
        if parsed.get("method") == "tools/call" and "id" not in parsed:
            raise Refusal(400, "A tools/call needs an id. This one was not passed on.")
        cancels = parsed.get("method") == messages.CANCELLED and "id" not in parsed
        if cancels and self.calls.cancel(client, parsed, raw):
            return reply.answer(b"", 202)
        return await self.post(client, parsed, raw, reply)

    def hear(self, message: Json) -> None:
        if "method" in message and "id" not in message:
            self.gateway.hear(message)
            if message["method"] == "notifications/tools/list_changed":
                self.mirror = Mirror()

    def spawn(self, job: Coroutine[Any, Any, None]) -> None:
        """For what goes on after a reply. `close` cancels it."""
        task = asyncio.create_task(guarded(job, Reply(), None))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self._disconnect()

    async def _take_apart(self, client: Client, batch: list[Json], reply: Reply) -> None:
        """Each member goes upstream by itself, so that none gets round the gateway."""
        if any(messages.is_modern(each) or each.get("method") == "initialize" for each in batch):
            raise Refusal(400, "A batch cannot hold `initialize`, or a request of 2026-07-28 or later.")
        async with asyncio.TaskGroup() as group:
            for each in batch:
                member = Member(reply, id_of(each))
                group.create_task(guarded(self.take(client, each, messages.dump(each), member), member, each))
        if any(map(messages.is_request, batch)):
            return reply.end()
        return reply.answer(b"", 202)


def id_of(parsed: Json | list[Json] | None) -> messages.Id | None:
    return parsed["id"] if isinstance(parsed, dict) and messages.is_request(parsed) else None


async def guarded(job: Coroutine[Any, Any, None], reply: Reply, parsed: Json | list[Json] | None) -> None:
    """Answers for whatever the job raises."""
    try:
        await job
    except Refusal as refusal:
        reply.refuse(refusal, id_of(parsed))
    except Trouble as trouble:
        reply.refuse(no_answer(trouble, id_of(parsed)), id_of(parsed))
    except Exception as error:  # noqa: BLE001 - it is answered, and logged without its text
        log.error("An MCP request failed: %s", describe(error))
        fault = Refusal(500, "The gateway met a fault. Its log says where.", messages.INTERNAL_ERROR)
        reply.refuse(fault, id_of(parsed))
