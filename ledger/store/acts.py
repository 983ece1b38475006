"""Queries on what operators did."""

import itertools
from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass, fields
from datetime import timedelta

import sqlalchemy as sa

from ledger.model.acts import Act
from ledger.store import tables
from ledger.store.browsing import ListPage
from ledger.store.database import Transaction
from ledger.store.dialects import InList, to_json

_table = tables.acts
_c = _table.c
_SELECT = sa.select(*(_c[field.name] for field in fields(Act)))
_KEYS = (tables.operations.c.key, tables.cards.c.key.label("card"))
_WITH_KEYS = _table.outerjoin(tables.operations, tables.operations.c.id == _c.operation_id).outerjoin(
    tables.cards, tables.cards.c.id == _c.card_id
)
_OWNED = _c.operation_id.is_not(None) | _c.card_id.is_not(None)
_LARGEST_ID = 2**63 - 1
_LONGEST_COMMAND = timedelta(hours=1)  # a script that keeps one `Who` gets a new entry after this


@dataclass(frozen=True, kw_only=True)
class Entry:
    """A row of the history: all that one command, request, form or job did."""

    id: int
    act: Act  # the first
    operations: int
    cards: int
    key: str | None  # of its first operation
    card: str | None  # the key of its first card
    job: int | None


def add(tx: Transaction, entries: Sequence[tuple[int | None, Act]]) -> None:
    """Each act comes with its operation's id, or None if it concerns no single one."""
    _add(tx, "operation_id", entries)


def add_on_cards(tx: Transaction, entries: Sequence[tuple[int, Act]]) -> None:
    _add(tx, "card_id", entries)


def _add(tx: Transaction, column: str, entries: Sequence[tuple[int | None, Act]]) -> None:
    for (batch, kind), some in itertools.groupby(entries, lambda each: (each[1].batch, each[1].kind)):
        group = list(some)
        first, owners = group[0][1], [owner for owner, _ in group if owner]
        entry = _open_entry(tx, first) if owners else None
        # A job comes back to a row after an outage or a crash, and that is still one act.
        recorded = made_by(tx, batch, kind, owners) if batch and first.job else ()
        rows = [asdict(act) | {column: owner} for owner, act in group if owner not in recorded]
        # A job's entry is opened when it starts, so the lookups of its preview have none.
        if entry is None and not (first.job and owners):
            entry = tx.execute(sa.insert(_table).returning(_c.id), rows.pop(0)).scalar_one()
            tx.execute(sa.update(_table).where(_c.id == entry).values(entry=entry))
        tx.insert_rows(_table, [row | {"entry": entry} for row in rows])


def _open_entry(tx: Transaction, act: Act) -> int | None:
    if act.batch is None:
        return None
    query = sa.select(_c.entry).where(_c.batch == act.batch, _c.kind == act.kind).order_by(_c.id.desc())
    entry: int | None = tx.execute(query.limit(1)).scalar()
    if entry is None or act.job:
        return entry
    recent = sa.select(_c.id).where(_c.id == entry, _c.at > tx.now - _LONGEST_COMMAND)
    return entry if tx.values(recent) else None


def made_by(tx: Transaction, batch: str, kind: str, operation_ids: Collection[int]) -> set[int]:
    """Those of the operations that have an act of this batch and kind."""
    # Tested here, or a planner might read the whole batch by its index for each few operations.
    query = sa.select(_c.operation_id, _c.batch, _c.kind).where(InList(_c.operation_id, "ids"))
    found = tx.execute(query, {"ids": to_json(list(operation_ids))})
    return {row.operation_id for row in found if (row.batch, row.kind) == (batch, kind)}


def history(tx: Transaction, before: int | None = None, limit: int = 50) -> ListPage[Entry]:
    """Newest first. Each entry is found by one probe of an index, however many acts the last one has."""
    below, ids = sa.select(sa.func.max(_c.entry)).where(_c.entry < sa.bindparam("last")), list[int]()
    last: int | None = min(before or _LARGEST_ID, _LARGEST_ID)
    while len(ids) <= limit and (last := tx.execute(below, {"last": last}).scalar()):
        ids.append(last)
    return ListPage(_entries(tx, ids[:limit]), ids[limit - 1] if ids[limit:] else None)


def _entries(tx: Transaction, ids: Sequence[int]) -> list[Entry]:
    counts = (sa.func.count(_c.operation_id), sa.func.count(_c.card_id), sa.func.min(_c.id))
    members = sa.select(_c.entry, *counts).where(_c.entry.in_(ids), _OWNED).group_by(_c.entry)
    sizes = {entry: rest for entry, *rest in tx.execute(members)}
    firsts = _c.id.in_([first for *_, first in sizes.values()])
    keys = {
        e: rest for e, *rest in tx.execute(sa.select(_c.entry, *_KEYS).select_from(_WITH_KEYS).where(firsts))
    }
    heads, entries = tx.load(Act, _SELECT.where(_c.id.in_(ids)).order_by(_c.id.desc())), []
    for entry, act in zip(ids, heads, strict=True):
        (operations, cards, _), (key, card) = sizes.get(entry, (0, 0, 0)), keys.get(entry, (None, None))
        entries.append(
            Entry(id=entry, act=act, operations=operations, cards=cards, key=key, card=card, job=act.job)
        )
    return entries


def acted_on(
    tx: Transaction, entry: int, after: int = 0, limit: int = 100
) -> list[tuple[int, str | None, str | None]]:
    """An entry's acts: the id of each, and the key of its operation or of its card."""
    query = sa.select(_c.id, *_KEYS).select_from(_WITH_KEYS).where(_c.entry == entry, _c.id > after, _OWNED)
    return [(row.id, row.key, row.card) for row in tx.execute(query.order_by(_c.id).limit(limit))]


def on_card(tx: Transaction, card_id: int) -> list[Act]:
    return tx.load(Act, _SELECT.where(_c.card_id == card_id).order_by(_c.id))


def on_operation(tx: Transaction, operation_id: int) -> list[Act]:
    return tx.load(Act, _SELECT.where(_c.operation_id == operation_id).order_by(_c.id))


def newest(tx: Transaction, limit: int) -> list[tuple[str | None, Act]]:
    """Newest first, each with its operation's key."""
    o = tables.operations.c
    query = _SELECT.add_columns(o.key).outerjoin(tables.operations, o.id == _c.operation_id)
    rows = [dict(row) for row in tx.execute(query.order_by(_c.id.desc()).limit(limit)).mappings()]
    return [(row.pop("key"), Act(**row)) for row in rows]
