"""Queries that take deliveries out of their ordinary course: skipping due ones, and reviving dead ones."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass

import sqlalchemy as sa

from ledger.store import tables
from ledger.store.database import Transaction

_table = tables.deliveries
_c = _table.c
_DUE = sa.text(tables.IS_DUE)


@dataclass(frozen=True, slots=True)
class TopicEvent:
    """An event, and how it stands with one receiver."""

    position: int
    revision: int
    notify: bool
    corrects: int | None
    state: str | None  # of its delivery; None if it has none yet


def histories(tx: Transaction, receiver: str, topics: Collection[str]) -> dict[str, list[TopicEvent]]:
    """Each topic's events on the feed, oldest first."""
    e = tables.events.c
    facts = (e.data["revision"].as_integer(), e.data["notify"].as_boolean(), e.data["corrects"].as_integer())
    query = (
        sa.select(e.topic, e.position, *facts, _c.state)
        .outerjoin(_table, sa.and_(_c.receiver == receiver, _c.position == e.position))
        .where(e.topic.in_(topics))
    )
    found = defaultdict(list)
    for topic, *rest in sorted((row for row in tx.execute(query) if row.position), key=lambda row: row[1]):
        found[topic].append(TopicEvent(*rest))
    return found


def dead_by_topic(tx: Transaction, receiver: str) -> dict[str, int]:
    query = sa.select(_c.topic, sa.func.count()).where(_c.receiver == receiver, sa.text("state = 'dead'"))
    rows = tx.execute(query.group_by(_c.topic).order_by(sa.func.min(_c.position)))
    return {row[0]: row[1] for row in rows}


def lock_idle_topics(tx: Transaction, receiver: str, topics: Collection[str]) -> set[str]:
    """Holds off the next claim, and returns the topics of which no courier can be sending anything."""
    c = tables.receivers.c
    until = tx.execute(sa.select(c.lease_until).where(c.name == receiver).with_for_update()).scalar()
    if until is None or until <= tx.now:
        # A courier that outlived its lease must not write its results over ours.
        fence = sa.update(tables.receivers).where(c.name == receiver)
        tx.execute(fence.values(lease_token=c.lease_token + 1))
        return set(topics)
    # Not by `tx.now`, which may be from before the claim that this transaction waited for.
    claimed = (_c.at <= until) | (_c.running_until > tx.now)
    held = sa.select(_c.topic).where(_c.receiver == receiver, _c.topic.in_(topics), _DUE, claimed)
    return set(topics) - set(tx.values(held))


def skip_locked(tx: Transaction, receiver: str, positions: Collection[int]) -> None:
    statement = sa.update(_table).where(_c.receiver == receiver, _c.position == sa.bindparam("row"))
    tx.execute_each(statement, [{"row": each, "state": "skipped", "at": tx.now} for each in positions])


def revive_locked(
    tx: Transaction, receiver: str, positions: Collection[int], topics: Collection[str]
) -> None:
    """All that is due on their topics becomes due at one moment, which keeps it in order."""
    mine = sa.update(_table).where(_c.receiver == receiver)
    fresh = {"state": "due", "attempts": 0, "error": None, "in_doubt": None, "passed": None}
    tx.execute_each(mine.where(_c.position == sa.bindparam("row")), [fresh | {"row": p} for p in positions])
    tx.execute(mine.where(_c.topic.in_(topics), _DUE).values(at=tx.now))
