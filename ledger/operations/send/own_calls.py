"""An attempt whose two halves are separate calls, which may reach separate processes.

The ticket names the revision at which the bot was told to send. All else is read from the database again.
"""

import asyncio
import hashlib
import re
from dataclasses import replace

from ledger.actions import Call, Exchange
from ledger.model.callers import Caller, Mode
from ledger.model.errors import DatabaseUnavailable, NotFound
from ledger.model.operation import Operation
from ledger.model.states import Outcome, State
from ledger.operations.context import Context
from ledger.operations.pace import Pace
from ledger.operations.send.sending import OWN_CALL, ReadySend, Sender
from ledger.receipts import as_receipt
from ledger.store import Transaction, operations
from trueup.receipts import Leave

_TICKET = re.compile(r"([0-9]{1,18})-([0-9]{1,9})-[0-9a-f]{24}")


def as_leave(ready: ReadySend | Operation) -> Leave:
    if isinstance(ready, Operation):
        return Leave(send=False, receipt=as_receipt(ready))
    sent = ready.operation
    return Leave(
        send=True,
        attempt=_ticket(sent, sent.revision),
        report_within=ready.configured.provider.settings.lease.total_seconds(),
        receipt=as_receipt(sent),
    )


async def report(context: Context, ticket: str, answer: object) -> Operation:
    """Only an attempt's first report counts. A later one could turn "it may have gone" into a second send."""
    current, revision = await asyncio.to_thread(context.store.read, _find, ticket)
    mark = {"revision": revision}

    def reported(tx: Transaction) -> bool:
        exchanges = (each for entry in operations.evidence_of(tx, current) for each in entry.exchanges)
        return any((each.get("request"), each.get("params")) == (OWN_CALL, mark) for each in exchanges)

    if not current.own_call or await asyncio.to_thread(context.store.read, reported):
        # Read again: the first report may have been stored only just now.
        return (await asyncio.to_thread(context.store.read, _find, ticket))[0]
    pace = Pace(context, current.provider, even_if_down=True)
    sender = Sender(context, pace, Caller(current.actor, Mode.OWN_CALL), reported=reported)
    ready = ReadySend(_as_sent(current, revision), context.registry.of(current), pace.call())
    ready.call.exchanges.append(Exchange(OWN_CALL, mark, answer=type(answer).__name__))
    stored = await sender.report_own(ready, answer)
    if stored is ready.operation:
        raise DatabaseUnavailable("The report could not be stored. Repeat it.")
    return stored


def repeated_leave(context: Context, operation: Operation, nonce: str | None, call: Call) -> ReadySend | None:
    """A request that was told to send, and whose answer was lost, is told so again."""
    if nonce is None or operation.nonce != nonce or operation.state is not State.SUBMITTING:
        return None
    return ReadySend(operation, context.registry.of(operation), call)


def _ticket(operation: Operation, revision: int) -> str:
    """The digest keeps a mistyped ticket, or another ledger's, from reporting on the wrong operation."""
    facts = f"{operation.key}/{operation.created_at.timestamp()}/{revision}"
    return f"{operation.id}-{revision}-{hashlib.sha256(facts.encode()).hexdigest()[:24]}"


def _find(tx: Transaction, ticket: str) -> tuple[Operation, int]:
    if parts := _TICKET.fullmatch(ticket):
        for operation in operations.get(tx, [int(parts[1])]):
            if ticket == _ticket(operation, revision := int(parts[2])):
                return operation, revision
    raise NotFound("There is no such attempt. Pass the `attempt` that `begin_attempt` gave.")


def _as_sent(current: Operation, revision: int) -> Operation:
    """The operation as it was when the bot was told to send, in all that a late report is judged by."""
    if current.revision == revision:
        return current
    queued_at = current.authorised_at if current.approvals else None
    return replace(
        current,
        state=State.SUBMITTING,
        outcome=Outcome.UNCONFIRMED,
        revision=revision,
        attempts=max(1, current.attempts),
        since=queued_at or current.created_at,
    )
