"""Queries on pauses, and on the writes that have waited under one.

A pause that has ended stays stored until the next of its lane, since it tells which writes waited under it.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

import sqlalchemy as sa
from pydantic import TypeAdapter
from pydantic_core import to_jsonable_python

from ledger.model.acts import Pause
from ledger.model.operation import Operation
from ledger.model.states import Outcome
from ledger.store import operations, tables
from ledger.store.database import Transaction
from trueup.states import PAUSED_BY_BOT

CATCHING_UP = timedelta(hours=1)  # what grows too old so soon after a pause does so because of it
_c = tables.operations.c
_STORED = sa.select(tables.ledger.c.pauses)
_PAUSES = TypeAdapter(list[Pause])


def stored(tx: Transaction) -> list[Pause]:
    return _PAUSES.validate_python(tx.execute(_STORED).scalar() or [])


def lock(tx: Transaction) -> list[Pause]:
    return _PAUSES.validate_python(tx.execute(_STORED.with_for_update()).scalar() or [])


def set_locked(tx: Transaction, pauses: Sequence[Pause]) -> None:
    tx.execute(sa.update(tables.ledger).values(pauses=to_jsonable_python(pauses) or None))


@dataclass(frozen=True)
class Queue:
    """A provider's queued writes that have waited under a pause."""

    provider: str
    send_within: timedelta
    own_calls_within: timedelta
    ended_at: datetime | None  # None while the pause is in force

    def waiting(self) -> sa.ColumnElement[bool]:
        queued = sa.and_(
            _c.provider == self.provider, sa.text(tables.IS_UNRESOLVED), _c.outcome == Outcome.QUEUED
        )
        if self.ended_at is None:
            return queued
        undecided = _c.send_until.is_(None) | (_c.send_until < self.ended_at)
        return sa.and_(queued, _c.since <= self.ended_at, undecided)

    def lapsed(self, at: datetime) -> sa.ColumnElement[bool]:
        """No operator can have these sent: the decision has expired, or only the bot can make the call."""
        patient = _c.approver.is_not(None) | (sa.func.coalesce(_c.reason, "") == PAUSED_BY_BOT)
        given_up = (_c.since <= at - self.send_within) | (~patient & (_c.since <= at - self.own_calls_within))
        return (_c.not_after.is_not(None) & (_c.not_after <= at)) | (_c.own_call & given_up)

    def too_old(self, at: datetime) -> sa.ColumnElement[bool]:
        end = at if self.ended_at is None else min(at, self.ended_at + CATCHING_UP)
        past = sa.func.coalesce(_c.send_until <= end, _c.since <= end - self.send_within)
        return sa.and_(past, ~_c.own_call)


def sums(tx: Transaction, queue: Queue, at: datetime) -> list[tuple[str, str | None, int, int]]:
    """Rows of a kind (`lapsed`, `too_old` at that moment, or `young`), a currency, a count and an amount."""
    kind = sa.case((queue.lapsed(tx.now), "lapsed"), (queue.too_old(at), "too_old"), else_="young")
    each = sa.select(kind.label("kind"), _c.currency, _c.amount).where(queue.waiting()).subquery().c
    query = sa.select(each.kind, each.currency, sa.func.count(), sa.func.sum(each.amount))
    rows = tx.execute(query.group_by(each.kind, each.currency))
    return [(row[0], row[1], row[2], int(row[3] or 0)) for row in rows]


def next_too_old_at(tx: Transaction, queue: Queue) -> datetime | None:
    young = (queue.waiting(), ~queue.too_old(tx.now), ~queue.lapsed(tx.now), ~_c.own_call)
    since = sa.func.min(sa.case((_c.send_until.is_(None), _c.since)))
    oldest, *ends = tx.execute(
        sa.select(since, sa.func.min(_c.send_until), sa.func.min(_c.not_after)).where(*young)
    ).one()
    return min(filter(None, (oldest and oldest + queue.send_within, *ends)), default=None)


def is_too_old(tx: Transaction, queue: Queue, operation: Operation) -> bool:
    tests = (queue.waiting(), queue.too_old(tx.now), ~queue.lapsed(tx.now))
    return bool(tx.values(sa.select(_c.id).where(_c.id == operation.id, *tests)))


def lock_too_old(tx: Transaction, queue: Queue, at: datetime, after: int, limit: int) -> list[Operation]:
    """A page of those that are too old at that moment."""
    tests = (queue.waiting(), queue.too_old(at), ~queue.lapsed(tx.now), _c.id > after)
    query = operations.SELECT.where(*tests).order_by(_c.id).limit(limit)
    return operations.load(tx, query.with_for_update(key_share=True))
