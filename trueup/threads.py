"""Runs a plain call beside an event loop. It never waits for a free thread, whatever else is slow."""

import asyncio
import contextvars
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

_caller = threading.local()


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
    return await asyncio.wrap_future(start(for_this_loop(function), *args, **kwargs))


def for_this_loop(function: Callable[P, T]) -> Callable[P, T]:
    """The function, for a thread to run. Meanwhile `waiting_loop` there gives the loop that awaits it."""
    loop = asyncio.get_running_loop()

    def call(*args: P.args, **kwargs: P.kwargs) -> T:
        _caller.loop = loop
        try:
            return function(*args, **kwargs)
        finally:
            _caller.loop = None

    return call


def waiting_loop() -> asyncio.AbstractEventLoop | None:
    """The bot's async functions must run there, since their clients belong to it."""
    return getattr(_caller, "loop", None)
