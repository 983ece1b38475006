"""Queries on receivers and what is owed to them.

Among the due deliveries of one topic, `at` never falls as the position rises. Reading in order of
(at, position) therefore yields each topic's events in order, with no search for earlier ones.
"""

from collections.abc import Sequence
from datetime import datetime, timedelta

import sqlalchemy as sa

from ledger.model.peers import Delivery
from ledger.store import events, tables
from ledger.store.columns import Time
from ledger.store.database import Transaction

_receivers = tables.receivers
_table = tables.deliveries
_c = _table.c
_DUE = sa.text(tables.IS_DUE)


def has_work(tx: Transaction, receiver: str) -> bool:
    row = tx.execute(sa.select(_receivers).where(_receivers.c.name == receiver)).first()
    if row is None:
        return True
    if row.lease_until and row.lease_until > tx.now:
        return False
    return row.position < events.last_position(tx) or bool(due(tx, receiver, tx.now, 1))


def lease_receiver_if_free(tx: Transaction, receiver: str, lease: timedelta, *, from_end: bool) -> int | None:
    """Returns the fencing token. One holder at a time is what keeps each topic in order."""
    start = events.last_position(tx) if from_end else 0
    tx.execute(
        tx.dialect.insert_if_absent(_receivers), {"name": receiver, "position": start, "lease_token": 0}
    )
    c = _receivers.c
    statement = (
        sa.update(_receivers)
        .where(c.name == receiver, sa.or_(c.lease_until.is_(None), c.lease_until <= tx.now))
        .values(lease_until=tx.now + lease, lease_token=c.lease_token + 1)
    )
    return tx.execute(statement.returning(c.lease_token)).scalar()


def enqueue_new_events(tx: Transaction, receiver: str, due_at: datetime, limit: int) -> None:
    """For the lease holder: makes a delivery of each event past the receiver's position."""
    e = tables.events.c
    is_receiver = _receivers.c.name == receiver
    first = tx.execute(sa.select(_receivers.c.position).where(is_receiver)).scalar_one()
    # Counted in rows, since pruning leaves gaps between positions.
    ahead = sa.select(e.position).where(e.position > first).order_by(e.position).limit(limit).subquery()
    end = events.last_position(tx)
    last = tx.execute(sa.select(sa.func.max(ahead.c.position))).scalar() or end
    if last <= first:
        return
    behind = sa.select(sa.func.max(_c.at)).where(_c.receiver == receiver, _c.topic == e.topic, _DUE)
    at = sa.func.coalesce(behind.scalar_subquery(), sa.literal(due_at, Time))
    new = sa.select(sa.literal(receiver), e.position, e.topic, sa.literal("due"), sa.literal(0), at)
    columns = ["receiver", "position", "topic", "state", "attempts", "at"]
    tx.execute(sa.insert(_table).from_select(columns, new.where(e.position > first, e.position <= last)))
    tx.execute(sa.update(_receivers).where(is_receiver).values(position=last))


def due(tx: Transaction, receiver: str, due_by: datetime, limit: int) -> list[Delivery]:
    query = sa.select(_table).where(_c.receiver == receiver, _DUE, _c.at <= due_by)
    return tx.load(Delivery, query.order_by(_c.at, _c.position).limit(limit))


def finish_if_lease_held(tx: Transaction, receiver: str, token: int, tried: Sequence[Delivery]) -> None:
    """Records the attempts and frees the receiver. A retry holds back the rest of its topic."""
    c = _receivers.c
    release = sa.update(_receivers).where(c.name == receiver, c.lease_token == token).values(lease_until=None)
    if not tx.execute(release).rowcount:
        return
    tx.update_rows(_table, [vars(each) for each in tried])
    tx.execute_each(
        sa.update(_table).where(_c.receiver == receiver, _c.topic == sa.bindparam("held"), _DUE),
        [{"held": d.topic, "at": d.at} for d in tried if d.state == "due"],
    )


def make_topic_due_at(tx: Transaction, receiver: str, topic: str, at: datetime) -> None:
    """Moves all that the receiver is owed of one topic, which keeps its order. It needs no lease."""
    tx.execute(sa.update(_table).where(_c.receiver == receiver, _c.topic == topic, _DUE).values(at=at))


def of_events(
    tx: Transaction, receivers: Sequence[str], positions: Sequence[int]
) -> dict[tuple[str, int], Delivery]:
    query = sa.select(_table).where(_c.receiver.in_(receivers), _c.position.in_(positions))
    return {(each.receiver, each.position): each for each in tx.load(Delivery, query)}


def dead(tx: Transaction, after: int, limit: int) -> list[int]:
    """The positions of events that some receiver never took."""
    query = sa.select(_c.position).distinct().where(sa.text("state = 'dead'"), _c.position > after)
    return tx.values(query.order_by(_c.position).limit(limit))


def backlog(tx: Transaction, receiver: str) -> tuple[int, int, str | None]:
    """How many events the receiver is owed, how many are dead, and the error that holds one up."""
    position = tx.execute(sa.select(_receivers.c.position).where(_receivers.c.name == receiver)).scalar() or 0
    count = sa.select(sa.func.count(), sa.func.max(_c.error)).where(_c.receiver == receiver)
    waiting, error = tx.execute(count.where(_DUE)).one()
    lost, last_error = tx.execute(count.where(sa.text("state = 'dead'"))).one()
    ahead = tx.execute(sa.select(sa.func.count()).where(tables.events.c.position > position)).scalar_one()
    return waiting + ahead, lost, error or last_error
