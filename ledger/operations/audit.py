"""Reads settled operations back, and compares what was said with what the provider holds."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from ledger.actions import Trouble, runtime
from ledger.model.cleaning import clean
from ledger.model.operation import Operation
from ledger.model.states import State, Stuck
from ledger.operations.context import Context
from ledger.operations.pace import Pace
from ledger.operations.reconcile import Reconciled, Reconciler
from ledger.operations.request import is_key
from ledger.store import Transaction, operations

_SCAN_SECONDS = 3600


class Tally(StrEnum):
    MATCH = "match"
    MISMATCH = "mismatch"
    CHANGED_SINCE = "changed_since"
    RECORD_UNCHANGED = "said_done_record_unchanged"
    UNREADABLE = "unreadable"
    NOT_IN_LEDGER = "not_in_ledger"


@dataclass(frozen=True)
class Audited:
    key: str | None
    action: str
    tally: Tally
    said: str | None
    now: str
    reference: str | None = None


async def audit(context: Context, batch: Sequence[Operation]) -> list[Audited]:
    """The lookups are ordinary ones, so a contradiction is read twice, corrected and announced."""
    looked = await Reconciler(context).run(batch)
    pace = Pace(context, batch[0].provider, insist=True)
    room = asyncio.Semaphore(pace.settings.concurrency)

    async def one(result: Reconciled) -> Audited:
        async with room:
            tally, now = _by_lookup(result) or await _by_record(context, result.before, pace)
        said = result.before
        return Audited(said.key, said.action, tally, said.text, now, result.after.reference)

    return await runtime.together([one(result) for result in looked])


async def strangers(context: Context, action: str, since: datetime) -> list[Audited]:
    """The provider's records that carry a key which the ledger lacks, as after a restored backup."""
    configured = context.registry.actions[action]
    until = asyncio.get_running_loop().time() + _SCAN_SECONDS
    call = Pace(context, configured.provider.name, insist=True).call(until)
    found = await call.run(lambda: configured.action.keys_since(since, call))
    if isinstance(found, Trouble):
        return [
            Audited(None, action, Tally.UNREADABLE, None, f"Its records cannot be listed: {found.reason}.")
        ]

    def lacking(tx: Transaction) -> list[tuple[str, str]]:
        return [
            (key, reference) for key, reference in found if not (is_key(key) and operations.find(tx, key))
        ]

    return [
        Audited(clean(key), action, Tally.NOT_IN_LEDGER, None, "The provider holds it.", clean(reference))
        for key, reference in await asyncio.to_thread(context.store.read, lacking)
    ]


def _by_lookup(result: Reconciled) -> tuple[Tally, str] | None:
    before, after = result.before, result.after
    if after.outcome is not before.outcome:
        return Tally.MISMATCH, after.text
    if after.stuck in (Stuck.MISMATCH, Stuck.DUPLICATE, Stuck.UNRECOGNISED_STATUS):
        return Tally.MISMATCH, f"It is flagged {after.stuck}."
    if result.finding == "absent" and before.state is State.SUCCEEDED:
        return Tally.RECORD_UNCHANGED, "The provider has no such record."
    if result.finding in (None, "inconclusive"):
        return Tally.UNREADABLE, "The provider gave no usable answer."
    return None


async def _by_record(context: Context, operation: Operation, pace: Pace) -> tuple[Tally, str]:
    """Only reported, never corrected: the record alone cannot tell a lost write from a person's edit."""
    action, before, after = context.action_of(operation), operation.before, operation.after
    if not (action and before and after and operation.state is State.SUCCEEDED):
        return Tally.MATCH, operation.text
    call = pace.call()
    now = await call.run(lambda: action.snapshot(action.intent(operation).params, call))
    if isinstance(now, Trouble):
        return Tally.UNREADABLE, f"The record cannot be read: {now.reason}."
    written = [name for name in after if after[name] != before.get(name)]
    if now is None or (now and all(now.get(name) == after[name] for name in written)):
        return Tally.MATCH, operation.text
    if not now:
        return Tally.CHANGED_SINCE, "The record is gone."
    change = f"Since then, {action.changes(None, after, now)}."
    as_before = all(now.get(name) == before.get(name) for name in written)
    if as_before and not await asyncio.to_thread(
        context.store.read, operations.followed_on_subject, operation
    ):
        return Tally.RECORD_UNCHANGED, "The record is as it was before the write."
    return Tally.CHANGED_SINCE, change
