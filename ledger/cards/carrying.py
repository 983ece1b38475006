"""Carries cards out for a caller who is waiting. `lane` does the same in the worker."""

import asyncio
import contextlib
from collections.abc import Iterator, Sequence

from ledger.actions import runtime
from ledger.cards import execution, following
from ledger.cards.editor import CardEditor
from ledger.model.callers import Caller, Mode
from ledger.model.cards import CardState, StoredCard
from ledger.model.errors import DatabaseUnavailable, InvalidRequest, SettingsError, describe, log
from ledger.model.operation import Operation
from ledger.model.plans import has_steps
from ledger.model.states import Outcome
from ledger.operations import intake
from ledger.operations.context import Context
from ledger.operations.pace import Pace
from ledger.operations.send.sending import Sender
from ledger.store import Transaction, cards, operations, plans


async def carry_out(context: Context, card_ids: Sequence[int], *, by: str, mode: Mode = Mode.WAITING) -> None:
    """The answers are stored, so whatever is cut short here is finished by the worker."""
    decider = Caller(by, mode)

    async def one(card_id: int) -> None:
        card = await context.store.commit(advance, context, card_id, decider)
        sender = decider.towards_operation(card.approves)
        step = card.operation_id if card.state is CardState.EXECUTING else None
        while step:
            await _send_now(context, step, sender)
            operation = await start_next_step(context, step, sender)
            if not (card.approves or has_steps(card)):
                break
            step = await asyncio.to_thread(context.store.read, step_after, operation)

    with left_to_the_worker():
        await runtime.together([one(card_id) for card_id in card_ids])


async def start_next_step(
    context: Context, operation_id: int, by: Caller, *, retry: bool = False
) -> Operation:
    """Asks the operation's approver, or sends its follow-up, without waiting for the worker."""
    operation = await context.store.commit(catch_up, context, operation_id, by, retry=retry)
    if operation.follow_up and operation.follow_up["outcome"] == Outcome.QUEUED:
        await _send_now(context, operation.follow_up["id"], by)
        for each in (operation.follow_up["id"], operation_id):
            operation = await context.store.commit(catch_up, context, each, by)
    return operation


@contextlib.contextmanager
def left_to_the_worker() -> Iterator[None]:
    """Something may have been written by now, and an error would tell the caller that nothing was."""
    try:
        yield
    except DatabaseUnavailable:
        pass
    except Exception as error:  # noqa: BLE001 - the worker meets it again, and flags the card
        log.error("The rest is left to the worker: %s", describe(error))


def advance(tx: Transaction, context: Context, card_id: int, by: Caller) -> StoredCard:
    [card] = cards.lock(tx, [card_id])
    return execution.advance(CardEditor(tx, context, by), card)


def catch_up(
    tx: Transaction, context: Context, operation_id: int, by: Caller, *, retry: bool = False
) -> Operation:
    return following.catch_up(CardEditor(tx, context, by), operation_id, retry=retry)


def step_after(tx: Transaction, operation: Operation) -> int | None:
    """The operation of its card's present step, if the card has moved on from this one."""
    card = plans.card_of_step(tx, operation)
    return card.operation_id if card and card.operation_id != operation.id else None


async def _send_now(context: Context, operation_id: int, by: Caller) -> None:
    """If this process lacks the provider's code or secrets, the worker sends it."""
    [operation] = await asyncio.to_thread(context.store.read, operations.get, [operation_id])
    if operation.own_call:
        return
    try:
        await asyncio.to_thread(context.registry.require(operation.action).provider.prepare)
    except (InvalidRequest, SettingsError) as error:
        log.warning("key=%s: left to the worker: %s", operation.key, error)
        return
    taken = await context.store.commit(intake.lease_if_queued, context, operation_id)
    if taken.leased:
        await Sender(context, Pace(context, operation.provider, even_if_down=True), by).send(taken.operation)
