"""Runs a plain call beside an event loop. It never waits for a free thread, whatever else is slow."""

import asyncio
import contextvars
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


def start(function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
    """The call cannot be cancelled, so a write that has begun is seen through."""
    future: Future[T] = Future()
    future.set_running_or_notify_cancel()

    def run() -> None:
        try:
            future.set_result(function(*args, **kwargs))
        except StopIteration as error:  # a loop's future would refuse it, and never end
            future.set_exception(RuntimeError(type(error).__name__))
        except BaseException as error:  # noqa: BLE001 - handed to whoever waits
            future.set_exception(error)

    threading.Thread(
        target=contextvars.copy_context().run, args=[run], name="trueup-call", daemon=True
    ).start()
    return future


async def in_thread(function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    return await asyncio.wrap_future(start(function, *args, **kwargs))
