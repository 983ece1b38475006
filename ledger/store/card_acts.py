"""Queries on what operators did to cards. Such an act has no operation, and names its card in its detail."""

from dataclasses import fields

import sqlalchemy as sa

from ledger.model.acts import Act
from ledger.store import tables
from ledger.store.database import Transaction

_c = tables.acts.c


def _on(key: str) -> sa.ColumnElement[bool]:
    return sa.and_(_c.operation_id.is_(None), _c.detail["card"].as_string() == key)


def newest(tx: Transaction, key: str, limit: int) -> list[Act]:
    """The last `limit` of them, oldest first."""
    query = sa.select(*(_c[field.name] for field in fields(Act))).where(_on(key))
    return tx.load(Act, query.order_by(_c.id.desc()).limit(limit))[::-1]


def rows(tx: Transaction, key: str) -> list[sa.Row[tuple[object, ...]]]:
    """For `forget`, which rewrites their reasons."""
    return list(tx.execute(sa.select(tables.acts).where(_on(key))))
