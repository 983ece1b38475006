"""The query for a delivery whose receiver is still at work after its timeout."""

from datetime import datetime

import sqlalchemy as sa

from ledger.store import tables
from ledger.store.database import Transaction


def make_topic_due_at(tx: Transaction, receiver: str, topic: str, at: datetime) -> None:
    """Moves all that the receiver is owed of one topic, which keeps its order. It needs no lease."""
    c = tables.deliveries.c
    owed = (c.receiver == receiver, c.topic == topic, sa.text(tables.IS_DUE))
    tx.execute(sa.update(tables.deliveries).where(*owed).values(at=at))
