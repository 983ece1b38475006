"""What the routes share."""

import asyncio
import time
from collections.abc import Callable
from typing import Annotated, Generic, TypeVar

from fastapi import Depends, Request
from pydantic import BaseModel, ConfigDict, Field

from ledger import Ledger
from ledger.aio import AsyncLedger, in_thread

T = TypeVar("T")

Name = Annotated[str, Field(min_length=1, max_length=255)]


class Body(BaseModel):
    """A misspelt `defer`, or the text "false" for it, must not be passed over."""

    model_config = ConfigDict(extra="forbid", strict=True)


class Parameters(BaseModel):
    """A query string. A misspelt `after` would replay the whole feed."""

    model_config = ConfigDict(extra="forbid")


async def _ledger(request: Request) -> AsyncLedger:
    ledger: Ledger = request.app.state.ledger
    return ledger.aio


# Routes and dependencies are all async. Plain ones would share 40 threads, which slow providers can fill.
Aio = Annotated[AsyncLedger, Depends(_ledger)]


class SharedRead(Generic[T]):
    """One read of the database at a time, however many requests ask, kept for `max_age` seconds."""

    def __init__(self, read: Callable[[], T], max_age: float = 0) -> None:
        self._read = read
        self._max_age = max_age
        self._task: asyncio.Task[T] | None = None
        self._began = 0.0

    async def get(self) -> T:
        if self._task is None or (self._task.done() and time.monotonic() - self._began >= self._max_age):
            self._task, self._began = asyncio.create_task(in_thread(self._read)), time.monotonic()
            # If all who waited have left, asyncio would log the exception with its text.
            self._task.add_done_callback(lambda task: task.cancelled() or task.exception())
        task = self._task
        await asyncio.wait([task])  # unlike a plain await, this leaves it running if one caller gives up
        return task.result()
