"""`ledger.aio`: the same calls, to await.

Each runs the plain call in a thread, so there is one code path. Cancelling the await does not stop that
thread: a send that has begun is still seen through and recorded.
"""

import asyncio
import contextvars
import functools
import inspect
from collections.abc import Awaitable, Callable, Coroutine, Mapping
from typing import TYPE_CHECKING, Any, ParamSpec, TypeVar

from ledger.actions import runtime
from ledger.cards.cards import Cards
from ledger.cards.checkins import Checkins
from ledger.model.operation import Json
from ledger.receipts import Receipt
from ledger.turns.tools import ToolResult
from ledger.turns.turn import Turn

if TYPE_CHECKING:
    from ledger.client import Ledger, Parameters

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

    async def finish(result: Awaitable[Any]) -> Any:
        return await result

    def call(*args: Any, **kwargs: Any) -> Any:
        result = function(*args, **kwargs)
        return (
            asyncio.run_coroutine_threadsafe(finish(result), loop).result()
            if inspect.isawaitable(result)
            else result
        )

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
    def __init__(self, ledger: "Ledger") -> None:
        self._ledger = ledger
        self.cards = AsyncCards(ledger.cards)
        self.checkins = AsyncCheckins(ledger.checkins)
        self.tools = ledger.tools  # it does no I/O
        self.submit = _awaitable(ledger.submit)
        self.begin_attempt = _awaitable(ledger.begin_attempt)
        self.report_attempt = _awaitable(ledger.report_attempt)
        self.receipt = _awaitable(ledger.receipt)
        self.events = _awaitable(ledger.events)
        self.digest = _awaitable(ledger.digest)
        self.close = _awaitable(ledger.close)

    async def attempt(
        self,
        action: str,
        params: "Parameters",
        *,
        send: Callable[[str], object],
        key: str,
        actor: str,
        conversation: str,
        asked: str | None = None,
        confirmation: str | None = None,
        distinct: bool = False,
    ) -> Receipt:
        """`send` may be async. It then runs on the caller's loop."""
        adapted = _on_this_loop(send) if callable(send) else send
        return await _awaitable(self._ledger.attempt)(
            action,
            params,
            send=adapted,
            key=key,
            actor=actor,
            conversation=conversation,
            asked=asked,
            confirmation=confirmation,
            distinct=distinct,
        )

    async def turn(
        self, *, conversation: str, message_id: str, actor: str, text: str, workspace: str = "default"
    ) -> AsyncTurn:
        open_turn = _awaitable(self._ledger.turn)
        return AsyncTurn(
            await open_turn(
                conversation=conversation, message_id=message_id, actor=actor, text=text, workspace=workspace
            )
        )

    async def saved_turn(self, conversation: str, message_id: str, *, run: str | None = None) -> AsyncTurn:
        return AsyncTurn(await _awaitable(self._ledger.saved_turn)(conversation, message_id, run=run))
