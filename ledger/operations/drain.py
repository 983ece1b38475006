"""Works through one lane's due operations, in leased batches."""

import asyncio
import contextlib
import logging
import math
import threading
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from ledger.actions import runtime
from ledger.model.errors import DatabaseUnavailable, describe
from ledger.model.operation import Operation
from ledger.model.settings import ProviderSettings
from ledger.model.states import State, Stuck
from ledger.operations import judge, lookups, schedule
from ledger.operations.context import Context
from ledger.operations.pace import Access, Pace, admit, lease_probe
from ledger.operations.sending import Sender, holds
from ledger.operations.transition import Change, transition
from ledger.store import Transaction, operations

log = logging.getLogger("trueup")

MAX_BATCH = 500
WORKER = "worker"


def batch_size(settings: ProviderSettings) -> int:
    """About two seconds of the rate limit, so that a batch fits its lease."""
    return min(MAX_BATCH, math.ceil(settings.rate_limit * 2)) or MAX_BATCH


def rescue(tx: Transaction, context: Context, stranded: Sequence[Operation], by: str) -> list[Operation]:
    changes = [Change(each, judge.stranded(each, context.rules(each, tx.now))) for each in stranded]
    return transition(tx, context, changes, by=by)


@contextlib.asynccontextmanager
async def leased(context: Context, batch: Sequence[Operation]) -> AsyncIterator[set[int]]:
    """Yields the ids still to do. However the block ends, those that are left fall due again at once."""
    left = {operation.id for operation in batch}
    try:
        yield left
    finally:
        if left:
            with contextlib.suppress(DatabaseUnavailable):
                await context.store.commit(_release, context, [each for each in batch if each.id in left])


def _release(tx: Transaction, context: Context, batch: Sequence[Operation]) -> None:
    claimed = {operation.id: operation for operation in batch}
    changes = [
        Change(current, schedule.release(current, tx.now))
        for current in operations.lock(tx, claimed)
        if holds(current, claimed[current.id]) and current.state is not State.SUBMITTING
    ]
    transition(tx, context, changes, by=WORKER)


@dataclass
class Drain:
    """With `due_by`, it takes only what was due by then, so it ends whatever the schedule is."""

    context: Context
    lane: str
    due_by: datetime | None = None
    stop: threading.Event = field(default_factory=threading.Event)
    on_done: Callable[[Operation], None] = lambda operation: None
    by: str = WORKER
    resend: lookups.Resend = judge.may_resend

    async def run(self) -> None:
        work, _, provider = self.lane.partition(":")
        while not self.stop.is_set():
            if work == "rescue":
                if not await self.context.store.commit(self._rescue):
                    return
                continue
            access, batch = await self.context.store.commit(self._claim, work, provider)
            if access is None:
                continue
            pace = Pace(self.context, provider, insist=access is Access.PROBE, stop=self.stop)
            if batch:
                await self.work(batch, pace)
            if pace.held or not batch:
                return

    async def work(self, batch: list[Operation], pace: Pace) -> None:
        """Sees a leased batch through."""
        async with leased(self.context, batch) as left:
            await (self._look_up if self.lane.startswith("lookup:") else self._send)(batch, pace, left)

    def _rescue(self, tx: Transaction) -> list[Operation]:
        return rescue(tx, self.context, operations.lock_due(tx, self.lane, tx.now, MAX_BATCH), WORKER)

    def _claim(self, tx: Transaction, work: str, provider: str) -> tuple[Access | None, list[Operation]]:
        settings = self.context.registry.settings_of(provider)
        paused = tx.paused(self.lane)
        access = Access.CLOSED if paused else admit(tx, provider)
        if access is not Access.OPEN:
            # These will get no turn while the provider is closed, and must reach a person all the same.
            reason = Stuck.LOOKUP_ERRORS if work == "lookup" and not paused else Stuck.OVERDUE
            old = operations.lock_unflagged_older_than(
                tx, provider, self.lane, tx.now - settings.stuck_after, MAX_BATCH
            )
            flagged = transition(
                tx, self.context, [Change(o, schedule.flag(o, reason)) for o in old], by=WORKER
            )
            if len(old) == MAX_BATCH and any(operation.stuck for operation in flagged):
                return None, []  # there may be more to flag, and an alert should count them all
        if access is Access.CLOSED:
            return access, []
        if access is Access.PROBE:
            return access, lease_probe(tx, provider, self.lane, self.due_by or tx.now, settings.lease)
        size = batch_size(settings) if work == "lookup" else min(settings.concurrency, batch_size(settings))
        return access, operations.lease_due(tx, self.lane, self.due_by or tx.now, size, settings.lease)

    async def _look_up(self, batch: list[Operation], pace: Pace, left: set[int]) -> None:
        claimed = {operation.id: operation for operation in batch}
        again: list[Operation] = []

        async def take(answers: list[lookups.Answer]) -> None:
            for operation in await lookups.record(self.context, answers, by=self.by, resend=self.resend):
                if holds(operation, claimed[operation.id]):
                    again.append(operation)
                else:
                    self._done(operation, left)

        await lookups.look_up(self.context, batch, pace, take)
        await self._send(again, pace, left)

    async def _send(self, batch: list[Operation], pace: Pace, left: set[int]) -> None:
        sender = Sender(self.context, pace, by=self.by)
        room = asyncio.Semaphore(pace.settings.concurrency)
        by_subject: dict[str, list[Operation]] = defaultdict(list)
        for operation in batch:
            by_subject[operation.subject].append(operation)

        async def in_turn(group: list[Operation]) -> None:
            async with room:
                for operation in group:
                    if pace.held or self.stop.is_set():
                        return
                    try:
                        self._done(await sender.send(operation), left)
                    except DatabaseUnavailable:
                        raise
                    except Exception as error:  # noqa: BLE001 - one poisoned row must not end the batch
                        log.error("key=%s: left until its lease ends: %s", operation.key, describe(error))
                        left.discard(operation.id)

        await runtime.together([in_turn(group) for group in by_subject.values()])

    def _done(self, operation: Operation, left: set[int]) -> None:
        left.discard(operation.id)
        self.on_done(operation)
