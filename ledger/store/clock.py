"""Queries that mend the schedule after the database's clock has stepped back.

What was written before the step, or while the clock ran fast, lies in the future and would be waited for.
Looking early does no harm, so it is made due. The age of a key is only ever overestimated.
"""

from datetime import timedelta

import sqlalchemy as sa

from ledger.model.cards import CardState
from ledger.model.dates import CLOCK_SLACK
from ledger.model.operation import Operation
from ledger.model.states import State
from ledger.store import operations, tables
from ledger.store.database import Transaction

_UNRESOLVED = sa.text(tables.IS_UNRESOLVED)
_NEWEST = 10_000


def lock_operations_from_the_future(
    tx: Transaction, provider: str, lease: timedelta, longest_wait: timedelta, *, everything: bool
) -> list[Operation]:
    """Open work that holds a time which this clock cannot have written."""
    c, limit = tables.operations.c, tx.now + CLOCK_SLACK
    impossible = sa.or_(
        *(column > limit for column in (c.since, c.last_sent_at, c.errors_since, c.waiting_since)),
        c.lease_until > limit + lease,
        c.next_check_at > limit + longest_wait,
    )
    # An import spaces its first lookups out over any length of time.
    spaced = sa.and_(c.imported, c.lease_token == 0, c.since <= limit)
    chosen = sa.select(c.id).where(c.provider == provider, _UNRESOLVED)
    # A failure may still have a lookup coming. Unless the step is known, only the newest are read.
    newest = sa.select(sa.func.max(c.id) - _NEWEST).scalar_subquery()
    failed = sa.select(c.id).where(
        c.state == State.FAILED, c.provider == provider, c.next_check_at.is_not(None)
    )
    if not everything:
        chosen, failed = chosen.where(impossible, ~spaced), failed.where(c.id > newest, c.since > limit)
    ids = [found for query in (chosen, failed) for found in tx.values(query)]
    return operations.lock(tx, ids) if ids else []


def mend_cards(tx: Transaction, grace: timedelta) -> None:
    c = tables.cards.c
    waiting = sa.update(tables.cards).where(
        c.next_check_at > tx.now + CLOCK_SLACK + grace, c.state == CardState.ANSWERED
    )
    tx.execute(waiting.values(next_check_at=tx.now + grace))


def mend_workers_marks(tx: Transaction, step: timedelta) -> None:
    """Deliveries, receivers and alerts. Only workers write these, so the last sweep shows the step."""
    deliveries, receivers, alerts = tables.deliveries, tables.receivers, tables.alerts
    later = (sa.text(tables.IS_DUE), deliveries.c.at > tx.now)  # one moment for all keeps each topic in order
    tx.execute(sa.update(deliveries).where(*later).values(at=tx.now))
    marks = [(receivers, "lease_until"), (receivers, "next_try"), (receivers, "since"), (alerts, "raised_at")]
    for table, column in marks:
        ahead = sa.select(table.c.name, table.c[column]).where(table.c[column] > tx.now + CLOCK_SLACK)
        tx.update_rows(table, [{"name": name, column: at - step} for name, at in tx.execute(ahead).all()])
