"""What a screen shows. Each view is one short read of the database, however large the ledger is."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Any

from ledger.admin.selection import Selection
from ledger.admin.status import Status, assess
from ledger.admin.stuck import Group, read_groups
from ledger.admin.timeline import Story, read_story
from ledger.model.acts import Act, Pause
from ledger.model.cards import CardState, StoredCard
from ledger.model.errors import NotFound
from ledger.model.operation import Operation
from ledger.model.settings import Settings
from ledger.operations import repeats
from ledger.operations.context import Context
from ledger.operations.request import is_key
from ledger.store import Transaction, acts, browsing, operations, overview
from ledger.store.browsing import ListPage

PAGE = 50
_ACTS = 30


@dataclass(frozen=True)
class View:
    now: datetime


@dataclass(frozen=True)
class Overview(View):
    status: Status  # its `states` counts only the unresolved ones
    groups: list[Group]
    backlog: Sequence[Any]  # a sample for each minute: `at`, `unresolved` and `stuck`


@dataclass(frozen=True)
class OperationList(View):
    page: ListPage[Operation]


@dataclass(frozen=True)
class CardList(View):
    page: ListPage[StoredCard]
    keys: dict[int, str]  # of the cards' operations, by id


@dataclass(frozen=True)
class OperationView(View):
    operation: Operation
    story: Story
    cards: list[str]
    no_resend: str | None  # why it cannot be sent again


@dataclass(frozen=True)
class Activity(View):
    pauses: Sequence[Pause]
    acts: list[tuple[str | None, Act]]  # newest first, each with its operation's key


def read_overview(context: Context, settings: Settings, over: timedelta) -> Overview:
    def read(tx: Transaction) -> Overview:
        status = assess(tx, settings, browsing.count_unresolved(tx))
        return Overview(tx.now, status, read_groups(tx, context), overview.backlog_since(tx, tx.now - over))

    return context.store.read(read)


def search_operations(tx: Transaction, selection: Selection, before: int | None) -> OperationList:
    """Newest first, by the selection's filters. `before` is the `older` of the last page."""
    if (text := selection.matching) and is_key(text) and (named := operations.find(tx, text)):
        selection = replace(selection, matching=named.key)  # the text may be an alias
    return OperationList(tx.now, browsing.page_of_operations(tx, selection, before, PAGE))


def search_cards(
    tx: Transaction, before: int | None, *, state: CardState | None, stuck: bool, matching: str
) -> CardList:
    page = browsing.page_of_cards(tx, before, PAGE, state=state, stuck=stuck, matching=matching)
    linked = operations.get(tx, [card.operation_id for card in page.rows if card.operation_id])
    return CardList(tx.now, page, {each.id: each.key for each in linked})


def read_operation(context: Context, settings: Settings, key: str) -> OperationView:
    def read(tx: Transaction) -> OperationView:
        if not (found := is_key(key) and operations.find(tx, key)):
            raise NotFound("No operation has this key.")
        story, cards = read_story(tx, found, settings), browsing.cards_of(tx, found)
        no_resend = repeats.why_not_repeat(found, context.rules(found, tx.now))
        return OperationView(tx.now, found, story, cards, no_resend)

    return context.store.read(read)


def read_activity(tx: Transaction) -> Activity:
    return Activity(tx.now, tx.pauses, acts.newest(tx, _ACTS))
