"""Keeps work moving when the database's clock steps back, or has run fast for a while."""

import dataclasses
from datetime import datetime, timedelta

from ledger.model.acts import Pause
from ledger.model.callers import WORKER
from ledger.model.dates import CLOCK_SLACK
from ledger.model.errors import log
from ledger.model.operation import Operation, replace
from ledger.model.settings import ProviderSettings
from ledger.operations.context import Context
from ledger.operations.schedule import JITTER
from ledger.operations.transition import Change, transition
from ledger.store import Transaction, clock, overview, pauses, providers

_UNKNOWN_AGE = timedelta(days=1)


def has_stepped_back(swept: datetime | None, now: datetime) -> bool:
    return swept is not None and swept > now + CLOCK_SLACK


def mend(tx: Transaction, context: Context) -> None:
    """Workers call it every so often, and at once when the last sweep lies in the future."""
    tx.lock("clock")
    swept, step = overview.last_sweep(tx), timedelta(0)
    if swept and has_stepped_back(swept, tx.now):
        step = swept - tx.now
        log.warning(
            "The database's clock has stepped back by %d seconds. Open work is made due.",
            step.total_seconds(),
        )
        clock.mend_workers_marks(tx, step)
        pauses.set_locked(tx, [_shortened(each, tx.now, step) for each in pauses.lock(tx)])
        overview.mark_swept(tx)  # so that the next worker does not count the step again
    clock.mend_cards(tx, context.settings.cards.grace)
    # What is dated in the future was written since the last call, or that call would have mended it.
    earliest = swept - step - CLOCK_SLACK if swept else tx.now - _UNKNOWN_AGE
    for name, provider in context.registry.providers.items():
        settings = provider.settings
        longest = max(
            *settings.recheck_unknown, *settings.recheck_pending, settings.stuck_after, settings.lease
        )
        found = clock.lock_operations_from_the_future(
            tx, name, settings.lease, longest * (1 + JITTER), everything=bool(step)
        )
        changes = [Change(each, _mended(each, settings, tx.now, step, earliest)) for each in found]
        transition(tx, context, changes, by=WORKER)
    providers.end_waits_from_the_future(tx)


def _shortened(pause: Pause, now: datetime, step: timedelta) -> Pause:
    """Moves a pause back with the clock, so that it lasts as long as was asked."""
    if pause.until is None or abs(pause.at - now) <= CLOCK_SLACK:
        return pause
    return dataclasses.replace(pause, at=pause.at - step, until=pause.until - step)


def _mended(
    operation: Operation, settings: ProviderSettings, now: datetime, step: timedelta, earliest: datetime
) -> Operation:
    def past(moment: datetime | None) -> datetime | None:
        return moment and min(moment, now)

    def believable(moment: datetime | None) -> datetime | None:
        return earliest if moment and moment > now else moment

    lease_until = operation.lease_until and min(operation.lease_until, now + settings.lease)
    return replace(
        operation,
        since=min(operation.since, now),
        errors_since=past(operation.errors_since),
        last_sent_at=past(operation.last_sent_at),
        first_sent_at=believable(operation.first_sent_at and operation.first_sent_at - step),
        waiting_since=believable(operation.waiting_since),
        may_wake_until=operation.may_wake_until and operation.may_wake_until - step,
        send_until=operation.send_until and operation.send_until - step,
        lease_until=lease_until,
        next_check_at=lease_until or past(operation.next_check_at),
    )
