"""What every job that leases operations shares: the size of a batch, pauses, and giving leases back."""

import contextlib
import math
from collections.abc import AsyncIterator, Sequence

from ledger.model.acts import name_of
from ledger.model.callers import WORKER
from ledger.model.errors import DatabaseUnavailable, NotAllowed
from ledger.model.operation import Operation
from ledger.model.settings import ProviderSettings
from ledger.model.states import State
from ledger.operations import judge, schedule
from ledger.operations.context import Context
from ledger.operations.schedule import holds
from ledger.operations.transition import Change, transition
from ledger.store import Transaction, operations

MAX_BATCH = 500


def require_running(tx: Transaction, *lanes: str) -> None:
    for lane in lanes:
        if found := tx.paused(lane):
            raise NotAllowed(f"{found.operator} has paused {name_of(found.lane)}. See `trueup resume`.")


def subject_lock(operation: Operation) -> str:
    return f"subject/{operation.subject}"  # whatever its provider is called, since that name may change


def batch_size(settings: ProviderSettings) -> int:
    """About two seconds of the rate limit, so that a batch fits its lease."""
    return min(MAX_BATCH, math.ceil(settings.rate_limit * 2)) or MAX_BATCH


def rescue(tx: Transaction, context: Context, stranded: Sequence[Operation], by: str) -> list[Operation]:
    changes = [Change(each, judge.stranded(each, context.rules(each, tx.now))) for each in stranded]
    return transition(tx, context, changes, by=by)


@contextlib.asynccontextmanager
async def leased(context: Context, batch: Sequence[Operation]) -> AsyncIterator[set[int]]:
    """Yields the ids still to do. However the block ends, those that are left fall due again at once."""
    left = {operation.id for operation in batch}
    try:
        yield left
    finally:
        if left:
            with contextlib.suppress(DatabaseUnavailable):
                await context.store.commit(_release, context, [each for each in batch if each.id in left])


def _release(tx: Transaction, context: Context, batch: Sequence[Operation]) -> None:
    claimed = {operation.id: operation for operation in batch}
    changes = [
        Change(current, schedule.release(current, tx.now))
        for current in operations.lock(tx, claimed)
        if holds(current, claimed[current.id]) and current.state is not State.SUBMITTING
    ]
    transition(tx, context, changes, by=WORKER)
