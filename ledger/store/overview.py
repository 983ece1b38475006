"""Queries on the ledger as a whole: counts, the last sweep, and the clock."""

from datetime import datetime, timedelta

import sqlalchemy as sa

from ledger.model.states import State, Stuck
from ledger.store import tables
from ledger.store.database import Transaction

_c = tables.operations.c


def count_by_state(tx: Transaction) -> dict[State, int]:
    counts = dict.fromkeys(State, 0)
    counts.update(
        (state, n) for state, n in tx.execute(sa.select(_c.state, sa.func.count()).group_by(_c.state))
    )
    return counts


def count_stuck(tx: Transaction) -> dict[Stuck, int]:
    query = sa.select(_c.stuck, sa.func.count()).where(_c.stuck.is_not(None)).group_by(_c.stuck)
    return {row[0]: row[1] for row in tx.execute(query)}


def oldest_unresolved(tx: Transaction) -> datetime | None:
    return tx.execute(sa.select(sa.func.min(_c.created_at)).where(sa.text(tables.IS_UNRESOLVED))).scalar()


def last_sweep(tx: Transaction) -> datetime | None:
    return tx.execute(sa.select(tables.ledger.c.swept_at)).scalar()


def mark_swept(tx: Transaction) -> None:
    tx.execute(sa.update(tables.ledger).values(swept_at=tx.now))


def move_clock(tx: Transaction, by: timedelta) -> None:
    """For tests: moves time for every process that uses this ledger."""
    offset = tables.ledger.c.clock_offset
    tx.execute(sa.update(tables.ledger).values(clock_offset=offset + by.total_seconds()))
