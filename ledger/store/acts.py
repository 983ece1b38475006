"""Queries on what operators did, and on the pauses that are in force."""

from collections.abc import Sequence
from dataclasses import asdict, fields

import sqlalchemy as sa
from pydantic_core import to_jsonable_python

from ledger.model.acts import Act, Pause
from ledger.store import tables
from ledger.store.database import Transaction, pauses_in_force

_c = tables.acts.c
_SELECT = sa.select(*(_c[field.name] for field in fields(Act)))


def add(tx: Transaction, entries: Sequence[tuple[int | None, Act]]) -> None:
    """Each act comes with its operation's id, or None if it concerns no single one."""
    tx.insert_rows(tables.acts, [asdict(act) | {"operation_id": owner} for owner, act in entries])


def on_operation(tx: Transaction, operation_id: int) -> list[Act]:
    return tx.load(Act, _SELECT.where(_c.operation_id == operation_id).order_by(_c.id))


def newest(tx: Transaction, limit: int) -> list[tuple[str | None, Act]]:
    """Newest first, each with its operation's key."""
    o = tables.operations.c
    query = _SELECT.add_columns(o.key).outerjoin(tables.operations, o.id == _c.operation_id)
    rows = [dict(row) for row in tx.execute(query.order_by(_c.id.desc()).limit(limit)).mappings()]
    return [(row.pop("key"), Act(**row)) for row in rows]


def lock_pauses(tx: Transaction) -> tuple[Pause, ...]:
    return pauses_in_force(tx.execute(sa.select(tables.ledger.c.pauses).with_for_update()).scalar(), tx.now)


def set_pauses_locked(tx: Transaction, pauses: Sequence[Pause]) -> None:
    tx.execute(sa.update(tables.ledger).values(pauses=to_jsonable_python(pauses) or None))
