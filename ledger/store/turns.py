"""Queries on turns and their steps."""

from collections.abc import Collection
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from ledger.model.states import Outcome
from ledger.model.turns import StoredStep, StoredTurn
from ledger.store import tables
from ledger.store.database import Transaction

_turns, _steps = tables.turns, tables.steps


def _row(value: StoredTurn | StoredStep) -> dict[str, Any]:
    return {name: item for name, item in vars(value).items() if name != "id"}


def find(tx: Transaction, conversation: str, message_id: str) -> StoredTurn | None:
    query = sa.select(_turns).where(_turns.c.conversation == conversation, _turns.c.message_id == message_id)
    return next(iter(tx.load(StoredTurn, query)), None)


def add_if_absent(tx: Transaction, turn: StoredTurn) -> StoredTurn:
    tx.execute(tx.dialect.insert_if_absent(_turns), _row(turn))
    return find(tx, turn.conversation, turn.message_id) or turn


def get(tx: Transaction, turn_id: int, *, lock: bool = False) -> StoredTurn:
    query = sa.select(_turns).where(_turns.c.id == turn_id)
    return tx.load(StoredTurn, query.with_for_update(key_share=True) if lock else query)[0]


def start_of_next(tx: Transaction, turn: StoredTurn) -> datetime | None:
    later = (_turns.c.conversation == turn.conversation, _turns.c.id > turn.id)
    return tx.execute(sa.select(sa.func.min(_turns.c.created_at)).where(*later)).scalar()


def before(tx: Transaction, turn: StoredTurn, limit: int) -> list[StoredTurn]:
    """Newest first."""
    query = sa.select(_turns).where(_turns.c.conversation == turn.conversation, _turns.c.id < turn.id)
    return tx.load(StoredTurn, query.order_by(_turns.c.id.desc()).limit(limit))


def by_ids(tx: Transaction, ids: Collection[int]) -> list[StoredTurn]:
    return tx.load(StoredTurn, sa.select(_turns).where(_turns.c.id.in_(ids)))


def update_locked(tx: Transaction, turn: StoredTurn) -> None:
    tx.execute(sa.update(_turns).where(_turns.c.id == turn.id), _row(turn))


def page(
    tx: Transaction, *, after: int, limit: int, since: datetime, workspace: str | None
) -> list[StoredTurn]:
    query = sa.select(_turns).where(_turns.c.id > after, _turns.c.created_at >= since)
    if workspace is not None:
        query = query.where(_turns.c.workspace == workspace)
    return tx.load(StoredTurn, query.order_by(_turns.c.id).limit(limit))


def steps_of(tx: Transaction, turn_ids: Collection[int]) -> list[StoredStep]:
    return tx.load(StoredStep, sa.select(_steps).where(_steps.c.turn_id.in_(turn_ids)).order_by(_steps.c.id))


def newest_steps(tx: Transaction, conversation: str, limit: int, *, reads: bool) -> list[StoredStep]:
    """Oldest first. Reads are fetched apart, so that many of them cannot crowd out one write."""
    kinds = ["read"] if reads else ["operation", "tool", "client"]
    query = (
        sa.select(_steps).join(_turns).where(_turns.c.conversation == conversation, _steps.c.kind.in_(kinds))
    )
    return tx.load(StoredStep, query.order_by(_steps.c.id.desc()).limit(limit))[::-1]


def unconfirmed_before(tx: Transaction, turn: StoredTurn, limit: int) -> list[StoredStep]:
    """The newest observed writes of earlier turns that nothing has settled, oldest first."""
    earlier = (_turns.c.conversation == turn.conversation, _turns.c.id < turn.id)
    open_write = (_steps.c.kind == "tool", _steps.c.outcome == Outcome.UNCONFIRMED)
    query = sa.select(_steps).join(_turns).where(*earlier, *open_write)
    return tx.load(StoredStep, query.order_by(_steps.c.id.desc()).limit(limit))[::-1]


def add_step(tx: Transaction, step: StoredStep) -> int | None:
    """None if the turn has a step for that operation already."""
    return tx.execute(tx.dialect.insert_if_absent(_steps).returning(_steps.c.id), _row(step)).scalar()


def update_step(tx: Transaction, step: StoredStep) -> None:
    tx.execute(sa.update(_steps).where(_steps.c.id == step.id), _row(step))
