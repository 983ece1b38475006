"""Who carries cards out: the worker's sweep, or a caller who is waiting."""

import asyncio
import contextlib
import logging
import threading
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from ledger.actions import runtime
from ledger.cards import execution, following, recovery
from ledger.cards.editor import CardEditor
from ledger.model.cards import CardState, StoredCard
from ledger.model.errors import DatabaseUnavailable, describe
from ledger.model.operation import Operation
from ledger.model.states import Outcome, Stuck
from ledger.operations.context import Context
from ledger.operations.leases import WORKER
from ledger.operations.request import Request
from ledger.operations.submit import Link, Submission, send_now
from ledger.store import Transaction, cards, operations

log = logging.getLogger("trueup")

LANE = "cards"
_BATCH = 100
_AFTER_A_FAULT = timedelta(minutes=1)


def has_work(tx: Transaction) -> bool:
    return bool(cards.due(tx, tx.now, 1) or operations.unseen(tx, 0, 1))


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
                await recovery.look_before_closing(context, ending, by=WORKER)
                ending = set()
            try:
                await store.commit(_advance, context, card_id, WORKER, False)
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
                await store.commit(_catch_up, context, last, WORKER, False, False)
                done = True
            except DatabaseUnavailable:
                raise
            except Exception as error:  # noqa: BLE001 - as above
                log.error("operation=%s: its followers cannot catch up: %s", last, describe(error))
                await store.commit(_flag_followers, last)
    return done


async def carry_out(context: Context, card_ids: Sequence[int], *, by: str) -> None:
    """For a caller who is waiting. The answers are stored, so whatever is cut short here, the sweep ends."""

    async def one(card_id: int) -> None:
        card = await context.store.commit(_advance, context, card_id, by, True)
        if card.state is CardState.EXECUTING and card.operation_id:
            # An approver is handed the card. The requester has still to be told of the operation.
            await send_now(context, card.operation_id, by=by, inline=not card.approves)
            await see_through(context, card.operation_id, by=by, inline=not card.approves)

    with _left_to_the_sweep():
        await runtime.together([one(card_id) for card_id in card_ids])


async def see_through(
    context: Context, operation_id: int, *, by: str, inline: bool, retry: bool = False
) -> Operation:
    """Asks the operation's approver, or sends its follow-up, without waiting for a sweep."""
    operation = await context.store.commit(_catch_up, context, operation_id, by, inline, retry)
    if operation.follow_up and operation.follow_up["outcome"] == Outcome.QUEUED:
        await send_now(context, operation.follow_up["id"], by=by, inline=inline)
        for each in (operation.follow_up["id"], operation_id):
            operation = await context.store.commit(_catch_up, context, each, by, inline, False)
    return operation


def submit_and_see_through(context: Context, request: Request, link: Link | None = None) -> Operation:
    submission = Submission(context, request, link)
    operation = runtime.run(submission.run())
    return operation if request.defer else finish(context, operation, retry=submission.repeat)


def finish(context: Context, operation: Operation, *, retry: bool) -> Operation:
    if operation.watched:
        with _left_to_the_sweep():
            return runtime.run(
                see_through(context, operation.id, by=operation.actor, inline=True, retry=retry)
            )
    return operation


@contextlib.contextmanager
def _left_to_the_sweep() -> Iterator[None]:
    """Something may have been written by now, and an error would tell the caller that nothing was."""
    try:
        yield
    except DatabaseUnavailable:
        pass
    except Exception as error:  # noqa: BLE001 - the sweep meets it again, and flags the card
        log.error("The rest is left to the worker: %s", describe(error))


def _advance(tx: Transaction, context: Context, card_id: int, by: str, inline: bool) -> StoredCard:
    [card] = cards.lock(tx, [card_id])
    return execution.advance(CardEditor(tx, context, by, inline), card)


def _catch_up(
    tx: Transaction, context: Context, operation_id: int, by: str, inline: bool, retry: bool
) -> Operation:
    return following.catch_up(CardEditor(tx, context, by, inline), operation_id, retry=retry)


def _put_off(tx: Transaction, card_id: int) -> None:
    cards.put_off(tx, card_id, tx.now + _AFTER_A_FAULT, Stuck.NO_EXECUTOR)


def _flag_followers(tx: Transaction, operation_id: int) -> None:
    """The flag comes down when the card catches up."""
    [operation] = operations.lock(tx, [operation_id])
    for card in cards.lock_following(tx, operation):
        if card.state is CardState.EXECUTING and not card.stuck:
            cards.update_locked(tx, replace(card, stuck=Stuck.NO_EXECUTOR))
