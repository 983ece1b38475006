"""Queries on listeners, and on the announcements that they have yet to take."""

from datetime import datetime
from typing import Any

import sqlalchemy as sa

from ledger.store import tables
from ledger.store.database import Transaction

_listeners, _table = tables.listeners, tables.announcements
_c = _table.c


def position(tx: Transaction, name: str) -> int | None:
    return tx.execute(sa.select(_listeners.c.position).where(_listeners.c.name == name)).scalar()


def advance(tx: Transaction, name: str, to: int, owed: list[dict[str, Any]]) -> None:
    tx.execute(tx.dialect.insert_if_absent(_listeners), {"name": name, "position": to})
    tx.execute(sa.update(_listeners).where(_listeners.c.name == name).values(position=to))
    tx.insert_rows(_table, [each | {"listener": name, "attempts": 0, "due_at": tx.now} for each in owed])


def first_due(tx: Transaction, name: str) -> sa.Row[Any] | None:
    query = sa.select(_table).where(_c.listener == name, _c.due_at <= tx.now)
    return tx.execute(query.order_by(_c.due_at, _c.position).limit(1)).first()


def attempts(tx: Transaction, name: str, announcement: str) -> int:
    return tx.execute(sa.select(_c.attempts).where(_c.listener == name, _c.id == announcement)).scalar() or 0


def put_off(tx: Transaction, name: str, announcement: str, until: datetime, *, attempts: int) -> None:
    statement = sa.update(_table).where(_c.listener == name, _c.id == announcement)
    tx.execute(statement.values(due_at=until, attempts=attempts))


def remove(tx: Transaction, name: str, announcement: str) -> None:
    tx.execute(sa.delete(_table).where(_c.listener == name, _c.id == announcement))
