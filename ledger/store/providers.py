"""Queries on what all processes share about a provider: its rate limit, and whether it is down."""

from dataclasses import replace
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from ledger.model.dates import CLOCK_SLACK
from ledger.model.operation import Json
from ledger.model.peers import ProviderState
from ledger.store import tables
from ledger.store.database import Transaction

_table = tables.providers
_GET = sa.select(_table).where(_table.c.name == sa.bindparam("name"))
_LOCK = _GET.with_for_update()


def get(tx: Transaction, name: str) -> ProviderState:
    row = tx.execute(_GET, {"name": name}).mappings().first()
    return _load(tx, row) if row else ProviderState(name)


def lock(tx: Transaction, name: str) -> ProviderState:
    if not (row := tx.execute(_LOCK, {"name": name}).mappings().first()):
        tx.execute(tx.dialect.insert_if_absent(_table), vars(ProviderState(name)))
        row = tx.execute(_LOCK, {"name": name}).mappings().one()
    return _load(tx, row)


def update_locked(tx: Transaction, known: ProviderState, **changes: Any) -> ProviderState:
    changed = replace(known, **changes)
    tx.update_rows(_table, [vars(changed) | {"written_at": tx.now}])
    return changed


def end_waits_from_the_future(tx: Transaction) -> None:
    """Stores what `_load` reads. Otherwise these waits would return when the clock has caught up."""
    for name in tx.values(sa.select(_table.c.name).where(_table.c.written_at > tx.now + CLOCK_SLACK)):
        update_locked(tx, lock(tx, name))


def _load(tx: Transaction, row: sa.RowMapping) -> ProviderState:
    """Waits that were set under a clock which was ahead are over."""
    if not row["written_at"] or row["written_at"] <= tx.now + CLOCK_SLACK:
        return ProviderState(**row)
    over: Json = {name: min(value, tx.now) for name, value in row.items() if isinstance(value, datetime)}
    return ProviderState(**{**row, **over})
