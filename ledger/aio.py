"""`ledger.aio` in this process: the calls of `trueup.aio`, on the threads that the ledger keeps."""

import asyncio
import contextvars
import functools
from collections.abc import Callable
from typing import ParamSpec, TypeVar

from ledger.actions import runtime
from trueup import aio
from trueup.aio import AsyncTurn as AsyncTurn
from trueup.protocols import BotLedger

P = ParamSpec("P")
T = TypeVar("T")


async def in_thread(function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    """Awaits any other plain call. It never waits for a free thread, whatever else is slow."""
    job = functools.partial(function, *args, **kwargs)
    threads, context = runtime.current().threads, contextvars.copy_context()
    return await asyncio.get_running_loop().run_in_executor(threads, lambda: context.run(job))


class AsyncLedger(aio.AsyncLedger):
    def __init__(self, ledger: BotLedger) -> None:
        super().__init__(ledger, in_thread)
