"""One step's talk with a provider: paced, held to a deadline, and written down."""

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from ledger.model.errors import describe, log
from ledger.model.operation import Json

T = TypeVar("T")

UNAUTHORISED = "unauthorised"  # as the reason of a call's trouble, it shows in `trueup status`
_GRAIN = 0.002  # of the loop's timers, which may fire that much before their time


class Trouble(Exception):
    """A request got no usable answer. `reason` is a code, free of anyone's text."""

    def __init__(
        self, reason: str, *, reached: bool = True, outage: bool = False, retry_after: float | None = None
    ) -> None:
        super().__init__(reason)
        self.reason = reason
        self.reached = reached  # false only if the provider provably did not act on the request
        self.outage = outage  # it counts towards treating the provider as down
        self.retry_after = retry_after  # seconds in which no process may call the provider


@dataclass
class Exchange:
    """One request, as the evidence keeps it. Put in `answer` what matters, and no secret."""

    request: str
    params: Json | None = None
    status: int | None = None
    answer: Any = None
    error: str | None = None


class Call:
    def __init__(self, take_slot: Callable[[], Awaitable[None]], timeout: float, until: float) -> None:
        self.timeout = timeout
        self.exchanges: list[Exchange] = []
        self.trouble: Trouble | None = None
        self.began = time.monotonic()
        self.admitted = False  # the rate limit has let at least one request through
        self._take_slot = take_slot
        self._until = until  # on the loop's clock: when the lease is about to end
        self._deadline: asyncio.Timeout | None = None
        self._prepaid = False
        self._loop = asyncio.get_running_loop()

    @contextlib.asynccontextmanager
    async def request(self, description: str, params: Json | None = None) -> AsyncIterator[Exchange]:
        """Wrap each request in this. It waits for the rate limit, then allows the request `timeout`."""
        await self.prepay()
        self._prepaid = False
        self._set_deadline(self.timeout)
        self.exchanges.append(exchange := Exchange(description, params))
        try:
            yield exchange
        except Trouble as trouble:
            exchange.error = trouble.reason
            self.trouble = trouble
            raise
        except asyncio.CancelledError:
            exchange.error = "timeout" if self._deadline and self._deadline.expired() else "interrupted"
            raise

    async def prepay(self) -> None:
        """Waits for the next request's slot now."""
        if not self._prepaid:
            self._set_deadline(None)
            await self._take_slot()
            self._prepaid = self.admitted = True
            self._set_deadline(self.timeout)

    def extend(self, until: float) -> None:
        """Goes on after time that was spent outside, with a new slot for the next request."""
        self._until, self._prepaid = until, False

    @property
    def out_of_time(self) -> bool:
        return self._loop.time() >= self._until - _GRAIN

    async def run(self, step: Callable[[], Awaitable[T]]) -> T | Trouble:
        """Runs an executor's code. Whatever goes wrong in it comes back as a value."""
        try:
            async with asyncio.timeout(None) as self._deadline:
                self._set_deadline(self.timeout)
                return await step()
        except TimeoutError:
            # The end of a lease, or a slow policy, is no sign that the provider is down.
            asking = self._prepaid or any(exchange.error == "timeout" for exchange in self.exchanges)
            self.trouble = Trouble("out_of_time") if self.out_of_time else Trouble("timeout", outage=asking)
        except Trouble as trouble:
            self.trouble = trouble
        except (Exception, SystemExit, asyncio.CancelledError) as error:
            if isinstance(error, asyncio.CancelledError) and _is_cancelled():
                raise
            # One executor's fault must not end the batch.
            log.error("An executor or a policy raised: %s", describe(error))
            self.exchanges.append(Exchange("executor", error=describe(error)))
            self.trouble = Trouble("executor_fault")
        finally:
            self._deadline = None
        return self.trouble

    def _set_deadline(self, seconds: float | None) -> None:
        """So many seconds from now, and never later than the end of the lease."""
        if self._deadline and not self._deadline.expired():
            due = self._until if seconds is None else min(self._until, self._loop.time() + seconds)
            self._deadline.reschedule(due)


def _is_cancelled() -> bool:
    """Whether this task was asked to stop. Awaiting any future that was cancelled raises the same error."""
    task = asyncio.current_task()
    return task is None or task.cancelling() > 0
