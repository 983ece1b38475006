"""The one function that changes a card, and writes the change's event with it."""

from dataclasses import replace

from ledger.events.format import new_row, topic_of
from ledger.model.callers import Caller
from ledger.model.cards import CARD_TRANSITIONS, UNDECIDED, CardState, StoredCard
from ledger.model.operation import Operation
from ledger.receipts.cards import as_card_receipt, word_card
from ledger.store import Transaction, cards, events, operations
from trueup.cards import CardReceipt
from trueup.events import EventData


def operation_of(tx: Transaction, card: StoredCard) -> Operation | None:
    return operations.get(tx, [card.operation_id])[0] if card.operation_id else None


def receipt_of(tx: Transaction, card: StoredCard) -> CardReceipt:
    return as_card_receipt(card, operation_of(tx, card))


def transition(
    tx: Transaction, before: StoredCard | None, after: StoredCard, *, by: Caller, notify: bool = False
) -> StoredCard:
    """`before` is the card as locked in this transaction. `notify` is for news that no operation tells."""
    origin = before.state if before else None
    if after.state is not origin and after.state not in CARD_TRANSITIONS.get(origin, ()):
        raise RuntimeError(f"A card cannot go from {origin} to {after.state}.")
    operation = operation_of(tx, after)
    after = replace(after, sentence=word_card(after, operation))
    if after.state not in UNDECIDED:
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
                "receipt": as_card_receipt(after, operation),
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
    if before and after.stuck and not before.stuck and after.state is CardState.ANSWERED:
        announce("notice.stuck", None, notify=False)
    return after
