"""Queries for a screen, newest first. None costs more as settled rows pile up."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

import sqlalchemy as sa

from ledger.model.cards import CardState, StoredCard
from ledger.model.operation import Operation
from ledger.model.states import UNRESOLVED
from ledger.store import cards, operations, tables
from ledger.store.database import Transaction
from ledger.store.operations import Choice

T = TypeVar("T")
Test = sa.ColumnElement[bool] | sa.TextClause

WINDOW = 20_000  # the most rows that one page reads, when no index holds what it looks for


@dataclass(frozen=True)
class ListPage(Generic[T]):
    """A page can be short, even empty, and still have `older`: its window held no more."""

    rows: list[T]
    older: int | None  # the `before` of the next page


def page_of_operations(
    tx: Transaction, choice: Choice, before: int | None, limit: int
) -> ListPage[Operation]:
    open_only = choice.states and set(choice.states) <= set(UNRESOLVED)
    indexed = bool(open_only or choice.stuck or choice.matching is not None)
    ids, older = _newest(tx, tables.operations, list(choice.tests()), before, limit, indexed=indexed)
    return ListPage(operations.get(tx, ids)[::-1], older)


def page_of_cards(
    tx: Transaction, before: int | None, limit: int, *, state: CardState | None, stuck: bool, matching: str
) -> ListPage[StoredCard]:
    """`matching` is a key or a decider."""
    c, is_open = tables.cards.c, state is CardState.OPEN
    tests: list[Test] = [
        *([sa.text("state = 'open'") if is_open else c.state == state] if state else []),
        *([c.stuck.is_not(None)] if stuck else []),
    ]
    if matching:
        by_key = cards.find(tx, matching) is not None
        tests.append((c.key if by_key else c.decider) == matching)
    indexed = is_open or stuck or bool(matching and by_key)
    ids, older = _newest(tx, tables.cards, tests, before, limit, indexed=indexed)
    return ListPage(cards.get(tx, ids)[::-1], older)


def cards_of(tx: Transaction, operation: Operation) -> list[str]:
    c = tables.cards.c
    return tx.values(sa.select(c.key).where(c.operation_id == operation.id).order_by(c.id))


def _newest(
    tx: Transaction, table: sa.Table, tests: Sequence[Test], before: int | None, limit: int, *, indexed: bool
) -> tuple[Sequence[int], int | None]:
    before = before or (tx.execute(sa.select(sa.func.max(table.c.id))).scalar() or 0) + 1
    query = sa.select(table.c.id).where(*tests).limit(limit + 1)
    if indexed:
        # The sum hides the primary key, or a planner would walk it past every settled row to save a sort.
        floor, order = 0, table.c.id + sa.literal_column("0")
    else:
        floor, order = before - WINDOW, table.c.id
    ids = tx.values(query.where(order < before, order >= floor).order_by(order.desc()))
    if len(ids) > limit:
        return ids[:limit], ids[limit - 1]
    return ids, floor if floor > 1 else None
