"""Queries on what all processes share about a provider: its rate limit, and whether it is down."""

from dataclasses import asdict, dataclass, field
from datetime import datetime

import sqlalchemy as sa

from ledger.store import tables
from ledger.store.database import Transaction

_table = tables.providers


@dataclass(frozen=True, slots=True)
class Standing:
    name: str
    free_at: datetime | None = None  # the first moment that no request has reserved
    throttled_until: datetime | None = None  # from Retry-After
    down_until: datetime | None = None  # null unless it counts as down; then, the time of the next probe
    suspects_until: datetime | None = None  # the next probe by a row that has erred before
    failing: list[int] = field(default_factory=list)  # operations that met an outage since its last answer
    probes: int = 0
    denied: bool = False  # its last answer turned our credentials away
    down_since: datetime | None = None
    error: str | None = None  # the code of its last outage


def get(tx: Transaction, name: str) -> Standing:
    row = tx.execute(sa.select(_table).where(_table.c.name == name)).mappings().first()
    return Standing(**row) if row else Standing(name)


def lock(tx: Transaction, name: str) -> Standing:
    query = sa.select(_table).where(_table.c.name == name).with_for_update()
    if not (row := tx.execute(query).mappings().first()):
        tx.execute(tx.dialect.insert_if_absent(_table), asdict(Standing(name)))
        row = tx.execute(query).mappings().one()
    return Standing(**row)


def update_locked(tx: Transaction, standing: Standing) -> None:
    tx.execute(sa.update(_table).where(_table.c.name == standing.name).values(asdict(standing)))
