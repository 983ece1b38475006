"""Queries on the sends and lookups that evidence records. Each reads a bounded stretch of one index."""

import sqlalchemy as sa

from ledger.model.states import State
from ledger.model.tries import Try
from ledger.store import tables
from ledger.store.database import Transaction

_e, _o = tables.evidence.c, tables.operations.c
_MOST_NAMES = 2000
_UNANSWERED = {
    "send": _o.state.in_((State.REQUESTED, State.SUBMITTING, State.UNKNOWN)),
    "lookup": _o.errors_since.is_not(None),
}


def names(tx: Transaction) -> list[str]:
    """Each value of `tried`. It reads one index entry for each."""
    following = sa.select(_e.tried).where(_e.tried > sa.bindparam("last")).order_by(_e.tried).limit(1)
    found = [""]
    while len(found) <= _MOST_NAMES and (name := tx.execute(following, {"last": found[-1]}).scalar()):
        found.append(name)
    return found[1:]


def newest_answers(tx: Transaction, tried: str, limit: int) -> list[Try]:
    query = sa.select(_e.id, _e.at, _e.operation_id).where(_e.tried == tried, _e.failed == sa.false())
    return [
        Try(row.id, row.at, row.operation_id, failed=False)
        for row in tx.execute(query.order_by(*_order(newest=True)).limit(limit))
    ]


def failures(tx: Transaction, tried: str, limit: int, *, after: int | None = None) -> list[Try]:
    """The newest, or with `after` the first that follow that id."""
    chosen = (
        sa.select(_e.id, _e.at, _e.operation_id)
        .where(_e.tried == tried, _e.failed == sa.true(), _e.id > (after or 0))
        .order_by(*_order(newest=after is None))
        .limit(limit)
        .subquery()
    )
    awake = sa.or_(_o.snoozed_until.is_(None), _o.snoozed_until <= tx.now)
    waiting = sa.and_(_UNANSWERED[tried.partition(":")[0]], awake)
    query = sa.select(chosen, waiting).join_from(chosen, tables.operations, _o.id == chosen.c.operation_id)
    rows = tx.execute(query.order_by(chosen.c.id))
    return [Try(row[0], row[1], row[2], failed=True, waiting=bool(row[3])) for row in rows]


def reason_of(tx: Transaction, failure: Try) -> str | None:
    detail = tx.execute(sa.select(_e.detail).where(_e.id == failure.id)).scalar()
    return detail.get("reason") if isinstance(detail, dict) else None


def _order(*, newest: bool) -> list[sa.UnaryExpression[object]]:
    """The whole of the index, or PostgreSQL may walk the primary key in search of a rare failure."""
    return [column.desc() if newest else column.asc() for column in (_e.tried, _e.failed, _e.id)]
