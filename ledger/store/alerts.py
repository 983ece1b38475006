"""Queries on what Sentry has been told, which all workers share."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

import sqlalchemy as sa

from ledger.store import tables
from ledger.store.database import Transaction

_table = tables.alerts
_NEWEST = 10_000  # evidence has no index by time, so only its end is read


@dataclass(frozen=True, slots=True)
class Mark:
    at: datetime
    count: int = 0


def lock(tx: Transaction) -> dict[str, Mark]:
    """Every mark, by name. No other worker reads them until the transaction ends."""
    tx.lock("alerts")
    return {name: Mark(at, count) for name, at, count in tx.execute(sa.select(_table))}


def put(tx: Transaction, name: str, mark: Mark) -> None:
    values = {"raised_at": mark.at, "count": mark.count}
    if not tx.execute(sa.update(_table).where(_table.c.name == name).values(values)).rowcount:
        tx.execute(tx.dialect.insert_if_absent(_table), {"name": name, **values})


def remove(tx: Transaction, names: Collection[str]) -> None:
    if names:
        tx.execute(sa.delete(_table).where(_table.c.name.in_(names)))


def count_lookups(tx: Transaction, since: datetime) -> tuple[int, int]:
    """How many recent lookups got an answer, and how many failed and have had none since."""
    e, o = tables.evidence.c, tables.operations.c
    last = tx.execute(sa.select(sa.func.max(e.id))).scalar() or 0
    unusable = e.finding == "inconclusive"
    query = sa.select(
        sa.func.count().filter(~unusable), sa.func.count().filter(unusable, o.errors_since.is_not(None))
    ).where(e.id > last - _NEWEST, e.step == "lookup", e.at >= since)
    answered, failed = tx.execute(query.join_from(tables.evidence, tables.operations)).one()
    return answered, failed
