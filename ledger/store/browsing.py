"""Queries for a screen, newest first. None costs more as settled rows pile up."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Generic, TypeVar

import sqlalchemy as sa

from ledger.model.cards import CardState, StoredCard
from ledger.model.operation import Operation
from ledger.model.states import UNRESOLVED
from ledger.store import cards, operations, search, tables
from ledger.store.cards import CardChoice
from ledger.store.database import Transaction
from ledger.store.operations import Choice
from ledger.store.tables.of_conversations import IS_UNEXECUTED, UNEXECUTED

T = TypeVar("T")
Test = sa.ColumnElement[bool] | sa.TextClause

WINDOW = 20_000  # the most rows that one page reads, when no index holds what it looks for
FAR_WINDOW = 1_000_000  # the same, once the reader has asked for more and will wait
_SPLIT = 10**9  # amounts are summed in two parts, since SQLite's sums end at 2**63


@dataclass(frozen=True)
class ListPage(Generic[T]):
    """A page can be short, even empty, and still have `older`: its window held no more."""

    rows: list[T]
    older: int | None  # the `before` of the next page


@dataclass(frozen=True)
class Stopped:
    """How far a page looked, when its window ended before it was full."""

    read: int
    back_to: datetime  # when the last row that it read was made


@dataclass(frozen=True)
class Listing(ListPage[T]):
    stopped: Stopped | None
    beyond: list[T]  # older matches of a search that stopped: those named in full, open or flagged


@dataclass
class Totals:
    complete: bool  # if not, older rows were not read, and each figure is a least value
    count: int = 0
    states: dict[str, int] = field(default_factory=dict)
    money: dict[str, int] = field(default_factory=dict)  # what was asked for, in minor units by currency

    def add(self, state: str, count: int, currency: str | None = None, amount: int | None = None) -> None:
        self.count += count
        self.states[state] = self.states.get(state, 0) + count
        if currency and amount:
            self.money[currency] = self.money.get(currency, 0) + amount


@dataclass(frozen=True)
class _Query:
    table: sa.Table
    tests: Sequence[Test]
    indexed: bool  # an index holds just the rows to test, and they are not the settled ones
    shortcuts: Sequence[Test] = ()  # each is served by an index, and names rows to test at any age


def page_of_operations(
    tx: Transaction, choice: Choice, before: int | None, limit: int, *, far: bool = False
) -> Listing[Operation]:
    return _page(tx, _operations(choice), operations.get, before, limit, far)


def page_of_cards(
    tx: Transaction, choice: CardChoice, before: int | None, limit: int, *, far: bool = False
) -> Listing[StoredCard]:
    return _page(tx, _cards(choice), cards.get, before, limit, far)


def total_of_operations(tx: Transaction, choice: Choice, *, far: bool = False) -> Totals:
    c, by_state = tables.operations.c, operations.UNINDEXED_STATE
    sums = (sa.func.sum(c.amount // _SPLIT), sa.func.sum(c.amount % _SPLIT))
    select = sa.select(by_state, sa.func.count(), c.currency, *sums).group_by(by_state, c.currency)
    totals, rows = _count(tx, _operations(choice), select, far)
    for state, count, currency, high, low in rows:
        totals.add(state, count, currency, int(high or 0) * _SPLIT + int(low or 0))
    return totals


def total_of_cards(tx: Transaction, choice: CardChoice, *, far: bool = False) -> Totals:
    state = tables.cards.c.state
    totals, rows = _count(tx, _cards(choice), sa.select(state, sa.func.count()).group_by(state), far)
    for row in rows:
        totals.add(*row)
    return totals


def conversations_like(
    tx: Transaction, text: str, limit: int, *, far: bool = False
) -> tuple[list[str], bool]:
    """Of those with a turn or a check-in: the ones named in full, and then the newest that hold the text.

    It also returns whether it left older ones unread.
    """
    whole, part, stopped = [], [], False
    for table in (tables.turns, tables.checkins):
        name, floor = table.c.conversation, _floor(tx, table, None, far)
        whole += tx.values(sa.select(name).where(name.in_(search.spellings(text))).distinct())
        newest = sa.select(name).where(table.c.id >= floor, search.contains(text, name)).group_by(name)
        part += tx.values(newest.order_by(sa.func.max(table.c.id).desc()).limit(limit))
        stopped |= bool(floor)
    return list(dict.fromkeys(whole + part))[:limit], stopped


def _operations(choice: Choice) -> _Query:
    open_only = choice.states and set(choice.states) <= set(UNRESOLVED)
    named = choice.matching is not None or choice.conversation is not None
    shortcuts: list[Test] = []
    if text := (choice.search or "").strip():
        flagged = tables.operations.c.stuck.is_not(None)
        shortcuts = [operations.named(search.spellings(text)), sa.text(tables.IS_UNRESOLVED), flagged]
    return _Query(
        tables.operations, list(choice.tests()), bool(open_only or choice.stuck or named), shortcuts
    )


def _cards(choice: CardChoice) -> _Query:
    c, states = tables.cards.c, set(choice.states)
    open_only = states == {CardState.OPEN} or (states and states <= set(UNEXECUTED))
    shortcuts: list[Test] = []
    if text := (choice.search or "").strip():
        shortcuts = [column.in_(search.spellings(text)) for column in (c.key, c.conversation)]
        shortcuts += [sa.text("state = 'open'"), sa.text(IS_UNEXECUTED), c.stuck.is_not(None)]
    return _Query(tables.cards, list(choice.tests()), bool(open_only or choice.stuck), shortcuts)


def _page(
    tx: Transaction,
    query: _Query,
    load: Callable[[Transaction, Collection[int]], list[T]],
    before: int | None,
    limit: int,
    far: bool,
) -> Listing[T]:
    c = query.table.c
    # The sum hides the primary key, or a planner would walk it past every settled row to save a sort.
    hidden = c.id + sa.literal_column("0")

    def newest(order: sa.ColumnElement[int], below: int | None, *more: Test) -> list[int]:
        select = sa.select(c.id).where(*query.tests, *more, *([order < below] if below else []))
        return tx.values(select.order_by(order.desc()).limit(limit + 1))

    if query.indexed:
        floor, ids = 0, newest(hidden, before)
    else:
        floor = _floor(tx, query.table, before, far)
        ids = newest(c.id, before, c.id >= floor)
    rows = load(tx, ids[:limit])[::-1]
    if len(ids) > limit or not floor:
        return Listing(rows, ids[limit - 1] if ids[limit:] else None, None, [])
    beyond = sorted({each for shortcut in query.shortcuts for each in newest(hidden, floor, shortcut)})
    back_to = tx.execute(sa.select(c.created_at).where(c.id >= floor).order_by(c.id).limit(1)).scalar()
    return Listing(rows, floor, Stopped(_window(far), back_to or tx.now), load(tx, beyond[-limit:])[::-1])


def _count(
    tx: Transaction, query: _Query, select: "sa.Select[*tuple[Any, ...]]", far: bool
) -> tuple[Totals, Sequence[Any]]:
    floor = 0 if query.indexed else _floor(tx, query.table, None, far)
    window = [query.table.c.id >= floor] if floor else []
    return Totals(complete=not floor), tx.execute(select.where(*query.tests, *window)).all()


def _floor(tx: Transaction, table: sa.Table, before: int | None, far: bool) -> int:
    """The lowest id in the window, or 0 if nothing is older. Ids have gaps, so it counts rows."""
    ids = sa.select(table.c.id).where(*([table.c.id < before] if before else [])).order_by(table.c.id.desc())
    edge = tx.values(ids.offset(_window(far) - 1).limit(2))
    return int(edge[0]) if edge[1:] else 0


def _window(far: bool) -> int:
    return FAR_WINDOW if far else WINDOW
