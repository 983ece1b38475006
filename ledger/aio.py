"""`ledger.aio`: the same calls, to await.

Each runs the plain call in a thread, so there is one code path. Cancelling the await does not stop that
thread: a send that has begun is still seen through and recorded.
"""

import asyncio
import contextvars
import functools
import inspect
from collections.abc import Awaitable, Callable, Coroutine, Mapping
from typing import Any, ParamSpec, TypeVar

from ledger.actions import runtime
from ledger.calls import BotCalls
from ledger.cards.cards import Cards
from ledger.cards.checkins import Checkins
from ledger.model.operation import Json
from ledger.turns.turn import Turn
from trueup.turns import ToolResult

P = ParamSpec("P")
T = TypeVar("T")
Functions = Mapping[str, Callable[..., Any]]


def _awaitable(function: Callable[P, T]) -> Callable[P, Coroutine[Any, Any, T]]:
    @functools.wraps(function)
    async def call(*args: P.args, **kwargs: P.kwargs) -> T:
        job = functools.partial(function, *args, **kwargs)
        threads, context = runtime.current().threads, contextvars.copy_context()
        return await asyncio.get_running_loop().run_in_executor(threads, lambda: context.run(job))

    return call


async def in_thread(function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    """Awaits any other plain call. It never waits for a free thread, whatever else is slow."""
    return await _awaitable(function)(*args, **kwargs)


def _on_this_loop(function: Callable[..., Any]) -> Callable[..., Any]:
    """Lets a thread call the host's function, whose coroutine then runs on the host's own loop."""
    loop = asyncio.get_running_loop()

    def call(*args: Any, **kwargs: Any) -> Any:
        result = function(*args, **kwargs)
        if not inspect.isawaitable(result):
            return result
        # It takes only a coroutine, and `wait_for` makes one of any awaitable.
        return asyncio.run_coroutine_threadsafe(asyncio.wait_for(result, None), loop).result()

    call.__wrapped__ = function  # type: ignore[attr-defined]  # for its signature
    return call


class AsyncCards:
    def __init__(self, cards: Cards) -> None:
        self.validate = _awaitable(cards.validate)
        self.add = _awaitable(cards.add)
        self.get = _awaitable(cards.get)
        self.answer = _awaitable(cards.answer)
        self.withdraw = _awaitable(cards.withdraw)


class AsyncCheckins:
    def __init__(self, checkins: Checkins) -> None:
        self.create = _awaitable(checkins.create)
        self.get = _awaitable(checkins.get)
        self.preview = _awaitable(checkins.preview)
        self.reply = _awaitable(checkins.reply)


class AsyncTurn:
    def __init__(self, turn: Turn) -> None:
        self._turn = turn
        self.run = turn.run
        self.submit = _awaitable(turn.submit)
        self.guard = turn.aguard
        self.begin_guard = _awaitable(turn.begin_guard)
        self.report_guard = _awaitable(turn.report_guard)
        self.stream = turn.astream
        self.begin = _awaitable(turn.begin)
        self.observe = _awaitable(turn.observe)
        self.ask_client = _awaitable(turn.ask_client)
        self.acknowledge = _awaitable(turn.acknowledge)
        self.fit = _awaitable(turn.fit)
        self.check = _awaitable(turn.check)
        self.reply = _awaitable(turn.reply)
        self.saved = _awaitable(turn.saved)

    async def call(self, name: str, arguments: object = None, *, own: Functions | None = None) -> ToolResult:
        return await _awaitable(self._turn.call)(name, arguments, own=self._adapt(own))

    async def dispatch(self, call: object, *, own: Functions | None = None) -> Json:
        return await _awaitable(self._turn.dispatch)(call, own=self._adapt(own))

    def _adapt(self, own: Functions | None) -> Functions:
        return {name: _on_this_loop(function) for name, function in (own or {}).items()}


class AsyncLedger:
    def __init__(self, ledger: BotCalls) -> None:
        self.cards = AsyncCards(ledger.cards)
        self.checkins = AsyncCheckins(ledger.checkins)
        self.tools = ledger.tools  # it does no I/O
        self.submit = _awaitable(ledger.submit)
        self.begin_attempt = _awaitable(ledger.begin_attempt)
        self.report_attempt = _awaitable(ledger.report_attempt)
        self.receipt = _awaitable(ledger.receipt)
        self.receipts = _awaitable(ledger.receipts)
        self.events = _awaitable(ledger.events)
        self.listen = ledger.alisten
        self.next_announcement = _awaitable(ledger.next_announcement)
        self.digest = _awaitable(ledger.digest)
        self.close = _awaitable(ledger.close)
        self.attempt = _with_async_send(_awaitable(ledger.attempt))
        self.turn = _giving_async_turn(_awaitable(ledger.turn))
        self.saved_turn = _giving_async_turn(_awaitable(ledger.saved_turn))


def _with_async_send(attempt: Callable[P, Awaitable[T]]) -> Callable[P, Coroutine[Any, Any, T]]:
    """`send` may be async. It then runs on the caller's loop."""

    @functools.wraps(attempt)
    async def call(*args: P.args, **kwargs: P.kwargs) -> T:
        if callable(send := kwargs.get("send")):
            kwargs["send"] = _on_this_loop(send)
        return await attempt(*args, **kwargs)

    return call


def _giving_async_turn(
    open_turn: Callable[P, Awaitable[Turn]],
) -> Callable[P, Coroutine[Any, Any, AsyncTurn]]:
    @functools.wraps(open_turn)
    async def call(*args: P.args, **kwargs: P.kwargs) -> AsyncTurn:
        return AsyncTurn(await open_turn(*args, **kwargs))

    return call
