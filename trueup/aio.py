"""`ledger.aio`: the same calls, to await.

Each runs the plain call in a thread, so there is one code path. Cancelling the await does not stop that
thread: a send that has begun is still seen through and recorded.
"""

import asyncio
import functools
import inspect
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, ParamSpec, TypeAlias, TypeVar

from trueup import threads
from trueup.calling import Functions
from trueup.protocols import BotCards, BotCheckins, BotLedger, BotTurn
from trueup.receipts import Json
from trueup.turns import ToolResult

P = ParamSpec("P")
T = TypeVar("T")
InThread: TypeAlias = Callable[..., Awaitable[Any]]


class _Awaitables:
    """Makes of a plain call one to await, with the same signature."""

    def __init__(self, in_thread: InThread) -> None:
        self._in_thread = in_thread

    def __call__(self, function: Callable[P, T]) -> Callable[P, Coroutine[Any, Any, T]]:
        @functools.wraps(function)
        async def call(*args: P.args, **kwargs: P.kwargs) -> T:
            result: T = await self._in_thread(threads.for_this_loop(function), *args, **kwargs)
            return result

        return call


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
    def __init__(self, cards: BotCards, awaitable: _Awaitables) -> None:
        self.validate = awaitable(cards.validate)
        self.add = awaitable(cards.add)
        self.get = awaitable(cards.get)
        self.answer = awaitable(cards.answer)
        self.withdraw = awaitable(cards.withdraw)
        self.undo = awaitable(cards.undo)
        self.snooze = awaitable(cards.snooze)
        self.delegate = awaitable(cards.delegate)
        self.list = awaitable(cards.list)


class AsyncCheckins:
    def __init__(self, checkins: BotCheckins, awaitable: _Awaitables) -> None:
        self.create = awaitable(checkins.create)
        self.get = awaitable(checkins.get)
        self.for_reader = awaitable(checkins.for_reader)
        self.preview = awaitable(checkins.preview)
        self.reply = awaitable(checkins.reply)


class AsyncTurn:
    def __init__(self, turn: BotTurn, in_thread: InThread = threads.in_thread) -> None:
        self._turn = turn
        self._awaitable = awaitable = _Awaitables(in_thread)
        self.run = turn.run
        self.submit = awaitable(turn.submit)
        self.guard = turn.aguard
        self.begin_guard = awaitable(turn.begin_guard)
        self.report_guard = awaitable(turn.report_guard)
        self.stream = turn.astream
        self.begin = awaitable(turn.begin)
        self.observe = awaitable(turn.observe)
        self.ask_client = awaitable(turn.ask_client)
        self.acknowledge = awaitable(turn.acknowledge)
        self.fit = awaitable(turn.fit)
        self.for_claims = awaitable(turn.for_claims)
        self.check = awaitable(turn.check)
        self.reply = awaitable(turn.reply)
        self.saved = awaitable(turn.saved)

    async def call(self, name: str, arguments: object = None, *, own: Functions | None = None) -> ToolResult:
        return await self._awaitable(self._turn.call)(name, arguments, own=self._adapt(own))

    async def dispatch(self, call: object, *, own: Functions | None = None) -> Json:
        return await self._awaitable(self._turn.dispatch)(call, own=self._adapt(own))

    def _adapt(self, own: Functions | None) -> Functions:
        return {name: _on_this_loop(function) for name, function in (own or {}).items()}


class AsyncLedger:
    def __init__(self, ledger: BotLedger, in_thread: InThread = threads.in_thread) -> None:
        awaitable = _Awaitables(in_thread)
        self.cards = AsyncCards(ledger.cards, awaitable)
        self.checkins = AsyncCheckins(ledger.checkins, awaitable)
        self.tools = ledger.tools  # its calls are made once, at the start
        self.submit = awaitable(ledger.submit)
        self.begin_attempt = awaitable(ledger.begin_attempt)
        self.report_attempt = awaitable(ledger.report_attempt)
        self.receipt = awaitable(ledger.receipt)
        self.receipts = awaitable(ledger.receipts)
        self.events = awaitable(ledger.events)
        self.listen = ledger.alisten
        self.next_announcement = awaitable(ledger.next_announcement)
        self.digest = awaitable(ledger.digest)
        self.close = awaitable(ledger.close)
        self.attempt = _with_async_send(awaitable(ledger.attempt))
        self.turn = _giving_async_turn(awaitable(ledger.turn), in_thread)
        self.saved_turn = _giving_async_turn(awaitable(ledger.saved_turn), in_thread)


def _with_async_send(attempt: Callable[P, Awaitable[T]]) -> Callable[P, Coroutine[Any, Any, T]]:
    """`send` may be async. It then runs on the caller's loop."""

    @functools.wraps(attempt)
    async def call(*args: P.args, **kwargs: P.kwargs) -> T:
        if callable(send := kwargs.get("send")):
            kwargs["send"] = _on_this_loop(send)
        return await attempt(*args, **kwargs)

    return call


def _giving_async_turn(
    open_turn: Callable[P, Awaitable[BotTurn]], in_thread: InThread
) -> Callable[P, Coroutine[Any, Any, AsyncTurn]]:
    @functools.wraps(open_turn)
    async def call(*args: P.args, **kwargs: P.kwargs) -> AsyncTurn:
        return AsyncTurn(await open_turn(*args, **kwargs), in_thread)

    return call
