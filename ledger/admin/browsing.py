"""What a screen shows. Each view is one short read of the database, however large the ledger is."""

from dataclasses import replace
from datetime import timedelta
from typing import Any

from ledger.admin.selection import Selection
from ledger.admin.status import assess
from ledger.admin.stuck import read_groups
from ledger.model.cards import CardState
from ledger.operations.context import Context
from ledger.operations.request import is_key
from ledger.store import Transaction, acts, browsing, operations, overview

View = dict[str, Any]  # the values that one template reads, by name

PAGE = 50
_ACTS = 30


def read_overview(tx: Transaction, context: Context, over: timedelta) -> View:
    return {
        "now": tx.now,
        "status": assess(tx, context.settings, overview.count_by_state(tx, only_unresolved=True)),
        "groups": read_groups(tx, context),
        "backlog": overview.backlog_since(tx, tx.now - over),
    }


def search_operations(tx: Transaction, selection: Selection, before: int | None) -> View:
    """Newest first, by the selection's filters. `before` is the `older` of the last page."""
    if (text := selection.matching) and is_key(text) and (named := operations.find(tx, text)):
        selection = replace(selection, matching=named.key)  # the text may be an alias
    return {"now": tx.now, "page": browsing.page_of_operations(tx, selection, before, PAGE)}


def search_cards(
    tx: Transaction, before: int | None, *, state: CardState | None, stuck: bool, matching: str
) -> View:
    """`keys` holds those of the cards' operations, by id."""
    page = browsing.page_of_cards(tx, before, PAGE, state=state, stuck=stuck, matching=matching)
    linked = operations.get(tx, [card.operation_id for card in page.rows if card.operation_id])
    return {"now": tx.now, "page": page, "keys": {each.id: each.key for each in linked}}


def read_activity(tx: Transaction) -> View:
    return {"now": tx.now, "pauses": tx.pauses, "acts": acts.newest(tx, _ACTS)}
