"""The one function that changes a card, and writes the change's event with it."""

from collections.abc import Sequence
from dataclasses import replace

from ledger.events.format import new_row, topic_of
from ledger.model.callers import Caller
from ledger.model.cards import CARD_TRANSITIONS, UNDECIDED, CardState, StoredCard
from ledger.model.operation import Operation
from ledger.model.plans import step_ids
from ledger.model.states import Stuck
from ledger.receipts.cards import as_card_receipt, card_lines, word_card
from ledger.store import Transaction, cards, events, operations
from trueup.cards import CardReceipt
from trueup.events import EventData


def operation_of(tx: Transaction, card: StoredCard) -> Operation | None:
    return operations.get(tx, [card.operation_id])[0] if card.operation_id else None


def operations_of(tx: Transaction, card: StoredCard) -> list[Operation]:
    """Those of the steps that have been started, in order."""
    return _in_order(card, _linked(tx, [card]))


def receipt_of(tx: Transaction, card: StoredCard) -> CardReceipt:
    return receipts_of(tx, [card])[0]


def receipts_of(tx: Transaction, chosen: Sequence[StoredCard]) -> list[CardReceipt]:
    linked = _linked(tx, chosen)
    return [_receipt(card, _in_order(card, linked)) for card in chosen]


def lines_of(tx: Transaction, card: StoredCard) -> list[str]:
    """A text for each change that its answer asks for."""
    return card_lines(card, operations_of(tx, card))


def _linked(tx: Transaction, chosen: Sequence[StoredCard]) -> dict[int, Operation]:
    ids = {each for card in chosen for each in step_ids(card)}
    return {each.id: each for each in operations.get(tx, ids)} if ids else {}


def _in_order(card: StoredCard, linked: dict[int, Operation]) -> list[Operation]:
    return [linked[each] for each in step_ids(card)]


def _receipt(card: StoredCard, steps: Sequence[Operation]) -> CardReceipt:
    return as_card_receipt(card, steps[-1] if steps else None, steps[:-1])


def transition(
    tx: Transaction, before: StoredCard | None, after: StoredCard, *, by: Caller, notify: bool = False
) -> StoredCard:
    """`before` is the card as locked in this transaction. `notify` is for news that no operation tells."""
    origin = before.state if before else None
    if after.state is not origin and after.state not in CARD_TRANSITIONS.get(origin, ()):
        raise RuntimeError(f"A card cannot go from {origin} to {after.state}.")
    steps = operations_of(tx, after)
    after = replace(after, sentence=word_card(after, steps))
    if not _is_scheduled(after):
        after = replace(after, next_check_at=None, awaits_release=False)
    revised = before is None or (before.state, before.sentence) != (after.state, after.sentence)
    after = replace(after, revision=after.revision + revised)
    if before is None:
        after = replace(after, id=cards.insert(tx, after))
    elif after != before:
        cards.update_locked(tx, after)

    def announce(kind: str, revision: int | None, *, notify: bool) -> None:
        data = EventData.model_validate(
            {
                "conversation": after.conversation,
                "revision": after.revision,
                "from": origin,
                "to": after.state,
                "by": by.name,
                "receipt": _receipt(after, steps),
                "notify": notify,
                "inline": by.waits,
                "metadata": after.metadata,
            }
        )
        row = new_row(
            kind, topic=topic_of(after), subject=after.key, data=data, now=tx.now, revision=revision
        )
        events.add(tx, [row])

    if revised:
        announce(
            "notice.updated" if after.state is origin else f"card.{after.state}",
            after.revision,
            notify=notify,
        )
    # A flag that came from the operation has had its notice.
    if (
        before
        and after.stuck
        and not before.stuck
        and after.state is not CardState.OPEN
        and after.next_check_at
    ):
        announce("notice.stuck", None, notify=False)
    return after


def _is_scheduled(card: StoredCard) -> bool:
    """Once it has an operation, a card is due only while its next step waits for an executor."""
    return card.state in UNDECIDED or (card.state is CardState.EXECUTING and card.stuck is Stuck.NO_EXECUTOR)
