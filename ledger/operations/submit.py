"""A caller's way in: `submit`, and the two halves of `attempt`."""

import asyncio
import logging
from collections.abc import Callable

from ledger.actions import Exchange
from ledger.model.errors import DatabaseUnavailable, InvalidRequest, SettingsError, describe
from ledger.model.operation import Operation
from ledger.model.states import Outcome, State
from ledger.operations import intake
from ledger.operations.context import Context
from ledger.operations.pace import Pace
from ledger.operations.request import Request
from ledger.operations.send.sending import OWN_CALL, ReadySend, Sender
from ledger.store import Transaction, operations

log = logging.getLogger("trueup")

Link = Callable[[Transaction, Operation], None]  # runs in the transaction that records the operation

_OVERLAP_SECONDS = 2.0  # how long a repeat waits for the first caller's answer
_POLL_SECONDS = 0.05


async def send_now(context: Context, operation_id: int, *, by: str, inline: bool) -> None:
    """Sends a queued operation for a caller who is waiting. If this process cannot, the worker will."""
    [operation] = await asyncio.to_thread(context.store.read, operations.get, [operation_id])
    try:
        await asyncio.to_thread(context.registry.require(operation.action).provider.prepare)
    except (InvalidRequest, SettingsError) as error:
        log.warning("key=%s: left to the worker: %s", operation.key, error)
        return
    taken = await context.store.commit(intake.lease_if_queued, context, operation_id)
    if taken.leased:
        await Sender(context, Pace(context, operation.provider, even_if_down=True), by, inline).send(
            taken.operation
        )


class Submission:
    """One call of `submit` or `attempt`. Making it checks the arguments, on the caller's thread."""

    def __init__(self, context: Context, request: Request, link: Link | None = None) -> None:
        self._context = context
        self._link = link
        self._request = request
        self.repeat = False
        self._draft = request.draft(context.registry)
        if not request.defer:
            context.registry.require(request.action).provider.prepare()
        pace = Pace(context, self._draft.provider, even_if_down=True)
        self._sender = Sender(context, pace, by=request.actor, inline=True, own_call=request.own_call)

    async def run(self) -> Operation:
        permit = await self.begin()
        return await self._sender.use(permit) if isinstance(permit, ReadySend) else permit

    async def begin(self) -> ReadySend | Operation:
        taken = await self._context.store.commit(self._take)
        self.repeat = not taken.leased
        try:
            if taken.leased:
                return await self._sender.permit(taken.operation)
            return taken.operation if self._request.defer else await self._await_sender(taken.operation)
        except DatabaseUnavailable as error:
            # It is recorded, so the worker will go on with it. An error would say that nothing will happen.
            log.warning("key=%s: left to the worker: %s", taken.operation.key, error)
            return taken.operation

    async def returned(self, permit: ReadySend, answer: object) -> Operation:
        permit.call.exchanges.append(Exchange(OWN_CALL, answer=type(answer).__name__))
        return await self._sender.report_own(permit, answer)

    async def raised(self, permit: ReadySend, error: BaseException) -> Operation:
        permit.call.exchanges.append(Exchange(OWN_CALL, error=describe(error)))
        return await self._sender.report_own(permit, error)

    def _take(self, tx: Transaction) -> intake.Taken:
        taken = intake.take(tx, self._context, self._request, self._draft)
        if self._link:
            self._link(tx, taken.operation)
        if taken.operation.holds_subject and taken.leased:
            self._sender.pace.reserve_in(tx)
        return taken

    async def _await_sender(self, operation: Operation) -> Operation:
        for _ in range(int(_OVERLAP_SECONDS / _POLL_SECONDS)):
            about_to_go = operation.outcome is Outcome.QUEUED and operation.lease_until
            if not (about_to_go or operation.state is State.SUBMITTING):
                break
            await asyncio.sleep(_POLL_SECONDS)
            [operation] = await asyncio.to_thread(self._context.store.read, operations.get, [operation.id])
        return operation
