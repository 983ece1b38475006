"""The worker's lane for cards: due answers, expiries, reminders, and cards whose operation has news."""

import asyncio
import threading
from dataclasses import replace
from datetime import datetime, timedelta

from ledger.cards import recovery, reminders
from ledger.cards.carrying import advance, catch_up
from ledger.model.callers import WORKER
from ledger.model.cards import CardState
from ledger.model.errors import DatabaseUnavailable, describe, log
from ledger.model.states import Stuck
from ledger.operations.context import Context
from ledger.store import Transaction, cards, operations

LANE = "cards"
_BATCH = 100
_AFTER_A_FAULT = timedelta(minutes=1)


def has_work(tx: Transaction) -> bool:
    return bool(cards.due(tx, tx.now, 1) or operations.unseen(tx, 0, 1) or cards.to_remind(tx, tx.now, 1))


async def drain(context: Context, due_by: datetime | None, stop: threading.Event) -> bool:
    """Queues operations, and their own lanes send them. It asks a provider only before it ends a request.

    Returns whether it did anything.
    """
    store, done = context.store, False
    while not stop.is_set() and (
        due := await store.commit(lambda tx: cards.due(tx, due_by or tx.now, _BATCH))
    ):
        ending = await asyncio.to_thread(store.read, cards.ending_a_request, due)
        for card_id in sorted(due, key=ending.__contains__):  # so that no provider holds up the others
            if card_id in ending:
                await recovery.look_before_closing(context, ending, by=WORKER.name)
                ending = set()
            try:
                await store.commit(advance, context, card_id, WORKER)
                done = True
            except DatabaseUnavailable:
                raise
            except Exception as error:  # noqa: BLE001 - one poisoned card must not block the rest
                log.error("card=%s: it cannot be carried out: %s", card_id, describe(error))
                await store.commit(_put_off, card_id)
    last = 0
    while not stop.is_set() and (unseen := await store.commit(operations.unseen, last, _BATCH)):
        for last in unseen:
            try:
                await store.commit(catch_up, context, last, WORKER)
                done = True
            except DatabaseUnavailable:
                raise
            except Exception as error:  # noqa: BLE001 - as above
                log.error("operation=%s: its followers cannot catch up: %s", last, describe(error))
                await store.commit(_flag_followers, last)
    return await _remind(context, due_by, stop) or done


async def _remind(context: Context, due_by: datetime | None, stop: threading.Event) -> bool:
    """It gives way to an answer that has fallen due. The lane is then drained again."""
    store, done = context.store, False

    def next_batch(tx: Transaction) -> list[int]:
        by = min(due_by or tx.now, tx.now)
        return [] if done and cards.due(tx, tx.now, 1) else cards.to_remind(tx, by, _BATCH)

    while not stop.is_set() and (due := await store.commit(next_batch)):
        for card_id in due:
            try:
                await store.commit(reminders.remind, context, card_id)
            except DatabaseUnavailable:
                raise
            except Exception as error:  # noqa: BLE001 - as above
                log.error("card=%s: its reminder cannot be made: %s", card_id, describe(error))
                await store.commit(_put_off_reminder, card_id)
        done = True
    return done


def _put_off_reminder(tx: Transaction, card_id: int) -> None:
    cards.put_off_reminder(tx, card_id, tx.now + _AFTER_A_FAULT)


def _put_off(tx: Transaction, card_id: int) -> None:
    cards.put_off(tx, card_id, tx.now + _AFTER_A_FAULT, Stuck.NO_EXECUTOR)


def _flag_followers(tx: Transaction, operation_id: int) -> None:
    """The flag comes down when the card catches up."""
    [operation] = operations.lock(tx, [operation_id])
    for card in cards.lock_following(tx, operation):
        if card.state is CardState.EXECUTING and not card.stuck:
            cards.update_locked(tx, replace(card, stuck=Stuck.NO_EXECUTOR))
