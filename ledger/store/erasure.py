"""Queries that find a conversation's words, and the only ones that rewrite history."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Any

import sqlalchemy as sa

from ledger.model.operation import Json
from ledger.store import tables
from ledger.store.database import Transaction

Rows = Sequence[sa.Row[Any]]

_CHUNK = 500


def rows_where(
    tx: Transaction, table: str, column: str, values: Collection[Any], *, lock: bool = False
) -> Rows:
    source, ordered = tables.metadata.tables[table], sorted(set(values))
    query = sa.select(source).order_by(*source.primary_key)
    query = query.with_for_update(key_share=True) if lock else query
    chunks = (ordered[start : start + _CHUNK] for start in range(0, len(ordered), _CHUNK))
    return [row for chunk in chunks for row in tx.execute(query.where(source.c[column].in_(chunk)))]


@dataclass
class Rewrites:
    """Changes that are gathered first, so that a dry run can count them."""

    _changes: dict[tuple[str, tuple[Any, ...]], Json] = field(default_factory=dict)

    def set(self, table: str, row: object, **values: Any) -> bool:
        """`row` has the columns as attributes. Returns whether any value differs."""
        changed = {name: value for name, value in values.items() if value != getattr(row, name)}
        if changed:
            identity = tuple(getattr(row, each.name) for each in tables.metadata.tables[table].primary_key)
            self._changes.setdefault((table, identity), {}).update(changed)
        return bool(changed)

    def counts(self) -> dict[str, int]:
        return dict(Counter(table for table, _ in self._changes))

    def write(self, tx: Transaction) -> None:
        for (name, identity), values in self._changes.items():
            table = tables.metadata.tables[name]
            same = (column == value for column, value in zip(table.primary_key, identity, strict=True))
            tx.execute(sa.update(table).where(*same), values)
