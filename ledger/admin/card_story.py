"""One card's story: what was asked and of whom, the answer, and what became of it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from ledger.admin import card_levers, entries, telling
from ledger.admin.entries import TimelineEntry
from ledger.admin.readable import Field, Reader
from ledger.admin.timeline import reader_for
from ledger.cards.transition import operation_of
from ledger.events.format import topic_of
from ledger.model.cards import UNDECIDED, CardState, StoredCard
from ledger.model.checkins import StoredCheckin
from ledger.model.errors import NotFound
from ledger.operations.context import Context
from ledger.operations.request import is_key
from ledger.receipts.cards import as_card_receipt, word_answer
from ledger.store import Transaction, cards, checkins, events, stories
from trueup.cards import Option

_MOST_SEARCHED = 50  # of its decider's check-ins
_MOST_LISTED = 5


@dataclass(frozen=True)
class Offer:
    option: Option
    values: list[Field]
    chosen: bool


def read_card(tx: Transaction, context: Context, key: str) -> dict[str, Any]:
    if not (card := is_key(key) and cards.find(tx, key)):
        raise NotFound("No card has this key.")
    levers, operation = card_levers.read(tx, key), operation_of(tx, card)
    rows = events.on_topic(tx, topic_of(card))
    listed = list(_listed_in(tx, card, rows))[:_MOST_LISTED]
    history = [
        *(
            entries.plain(
                each.created_at, "asked back" if each.root_id else "listed", f"number {n} of {each.name}"
            )
            for n, each in listed
        ),
        *_answered(card),
        *(entries.of_act(replace(act, detail={})) for act in levers.acts),
        *entries.of_events(rows, telling.of_events(tx, context.settings, rows)),
    ]
    chosen = card.answer and card.option_for(card.answer)
    waits = card.state in (CardState.ANSWERED, CardState.EXECUTING) and not (operation and operation.attempts)
    provider = operation.provider if operation else chosen and (chosen.action or "").partition(".")[0]
    reader = reader_for(context, next((each.action for each in card.options if each.action), None))
    receipt = as_card_receipt(card, operation)
    return {
        "now": tx.now,
        "card": card,
        "operation": operation,
        # The receipt's, since the card's own sentence may lag behind its operation.
        "outcome": receipt.text.removeprefix(f"{receipt.question} — ") if card.sentence else None,
        "offers": [Offer(each, _values(context, each), each == chosen) for each in card.options],
        "records": reader.fields(card.shown or card.written),
        "metadata": Reader().fields(card.metadata),
        "listed": listed,
        "timeline": entries.fold(history),
        "held_by": tx.paused(f"send:{provider}") if waits and provider else None,
        "levers": levers,
    }


def _values(context: Context, option: Option) -> list[Field]:
    people = {"people": list(option.people.values())} if option.people else {}
    return reader_for(context, option.action).fields(option.params | people)


def _listed_in(tx: Transaction, card: StoredCard, rows: list[Any]) -> Iterator[tuple[int, StoredCheckin]]:
    """Its number on each check-in that held it, newest first."""
    closed = card.answered_at or (rows[-1].time if rows and card.state not in UNDECIDED else tx.now)
    for each in stories.checkins_since(tx, card, closed, _MOST_SEARCHED):
        if checkin := checkins.get(tx, each):
            yield from ((entry.number, checkin) for entry in checkin.entries if entry.card_id == card.id)


def _answered(card: StoredCard) -> Iterator[TimelineEntry]:
    if card.answer and card.answered_at:
        yield entries.plain(card.answered_at, "answered", word_answer(card, card.answer), card.decider)
