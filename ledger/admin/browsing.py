"""What a screen shows. Each view is one short read of the database, however large the ledger is."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from ledger.admin import selection
from ledger.admin.status import assess
from ledger.cards.transition import receipts_of
from ledger.model.cards import StoredCard
from ledger.model.operation import Operation
from ledger.model.states import UNRESOLVED
from ledger.operations.context import Context
from ledger.operations.request import is_key
from ledger.operations.schedule import awaits_approver
from ledger.store import Transaction, browsing, cards, operations, overview
from ledger.store.acts import Entry as Entry
from ledger.store.browsing import Stopped as Stopped
from ledger.store.browsing import Totals as Totals
from ledger.store.cards import CardChoice as CardChoice
from ledger.store.operations import Choice
from trueup.cards import CardReceipt

View = dict[str, Any]  # the values that one template reads, by name

PAGE = 50
_OFFERS = 5


@dataclass(frozen=True)
class Offers:
    """A few keys and names of each kind, newest first."""

    operations: list[str]
    cards: list[str]
    conversations: list[str]
    stopped: bool  # older ones were left unread, and may match too


def read_overview(tx: Transaction, context: Context, over: timedelta) -> View:
    return {
        "now": tx.now,
        "status": assess(tx, context),
        "backlog": overview.backlog_since(tx, tx.now - over),
    }


def search_operations(tx: Transaction, choice: Choice, before: int | None, *, far: bool = False) -> View:
    """Newest first. `before` is the `older` of the last page, and only the first page has `totals`.

    `paused` says, by id, what is paused that an operation waits for.
    """
    page, totals = browsing.page_of_operations(tx, choice, before, PAGE, far=far), None
    shown = page.rows + page.beyond
    if not before and page.older and not page.stopped:
        totals = browsing.total_of_operations(tx, choice, far=far)
    elif not before:  # it holds all that was found, so nothing need be read twice
        totals = Totals(complete=not page.stopped)
        for each in shown:
            totals.add(each.state, 1, each.currency, each.amount)
    waiting = (each for each in shown if each.state in UNRESOLVED and not awaits_approver(each))
    paused = {each.id: pause.what for each in waiting if (pause := tx.paused(each.lane))}
    return {"now": tx.now, "page": page, "totals": totals, "paused": paused}


def search_cards(tx: Transaction, choice: CardChoice, before: int | None, *, far: bool = False) -> View:
    """As `search_operations`. `operations` and `receipts` hold those of the cards, by id."""
    page, totals = browsing.page_of_cards(tx, choice, before, PAGE, far=far), None
    shown = page.rows + page.beyond
    if not before and page.older and not page.stopped:
        totals = browsing.total_of_cards(tx, choice, far=far)
    elif not before:
        totals = Totals(complete=not page.stopped)
        for each in shown:
            totals.add(each.state, 1)
    linked = operations.get(tx, [card.operation_id for card in shown if card.operation_id])
    return {
        "now": tx.now,
        "page": page,
        "totals": totals,
        "operations": {each.id: each for each in linked},
        "receipts": _receipts(tx, shown),
    }


def search_around(
    tx: Transaction, text: str, shown: Sequence[Operation | StoredCard], *, of_cards: bool, far: bool = False
) -> Offers:
    """What else a search matches, beside the rows of a list of operations or of cards."""
    # A whole key may be far down its own list, behind longer keys that hold it.
    whole = is_key(text)
    operation, card = whole and operations.find(tx, text), whole and cards.find(tx, text)
    found_operations, found_cards = [operation] if operation else [], [card] if card else []
    names, stopped = browsing.conversations_like(tx, text, _OFFERS, far=far)
    if of_cards:
        others = browsing.page_of_operations(tx, Choice(search=text), None, _OFFERS, far=far)
        found_operations += others.rows + others.beyond
        stopped |= bool(others.stopped)
    else:
        asked = browsing.page_of_cards(tx, CardChoice(search=text), None, _OFFERS, far=far)
        found_cards += asked.rows + asked.beyond
        stopped |= bool(asked.stopped)
    every: list[Operation | StoredCard] = [*shown, *found_operations, *found_cards]
    names += [name for each in every if (name := each.conversation) and text.casefold() in name.casefold()]

    def few(keys: Iterable[str], *, listed: bool) -> list[str]:
        seen = {each.key for each in shown} if listed else ()
        return [key for key in dict.fromkeys(keys) if key not in seen][:_OFFERS]

    return Offers(
        operations=few((each.key for each in found_operations), listed=not of_cards),
        cards=few((each.key for each in found_cards), listed=of_cards),
        conversations=few(names, listed=False),
        stopped=stopped,
    )


def card_receipts(context: Context, /, **filters: Any) -> Iterator[list[CardReceipt]]:
    """Pages of them, oldest first, by the fields of `CardChoice`."""

    def page(tx: Transaction, after: int) -> dict[int, CardReceipt]:
        return _receipts(tx, cards.page(tx, after, selection.PAGE, **filters))

    last = 0
    while receipts := context.store.read(page, last):
        yield list(receipts.values())
        last = max(receipts)


def _receipts(tx: Transaction, chosen: Sequence[StoredCard]) -> dict[int, CardReceipt]:
    return {card.id: each for card, each in zip(chosen, receipts_of(tx, chosen), strict=True)}


def read_activity(tx: Transaction) -> View:
    return {"now": tx.now, "pauses": tx.pauses}
