"""Works through what one receiver is owed."""

import asyncio
import threading
from collections import defaultdict
from collections.abc import Awaitable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from functools import partial

from ledger import DatabaseUnavailable, Event
from ledger.actions import Trouble, runtime
from ledger.actions.user_calls import UserCall
from ledger.events import feed
from ledger.model.errors import describe, log
from ledger.model.peers import Delivery
from ledger.operations.context import Context
from ledger.operations.schedule import JITTER
from ledger.store import Transaction, deliveries, events, replays
from ledger.store.replays import TopicEvent
from worker.delivery.receivers import Function, Gone, Overran, Receiver, Stream, WebhookReceiver

_BATCH = 500
_SPARE = timedelta(seconds=5)
# While a function overruns, its event is put off by this much, again and again, so no process retries it.
_HOLD = timedelta(seconds=30)
_RENEW_SECONDS = 10.0
_POLL_SECONDS = 0.1


@dataclass(frozen=True)
class _Try:
    error: str | None = None
    wait: float = 0  # the receiver's Retry-After
    final: bool = False
    overran: UserCall | None = None


_Tries = list[tuple[Delivery, _Try]]


@dataclass
class Courier:
    context: Context
    name: str
    receiver: Receiver
    due_by: datetime | None = None
    stop: threading.Event = field(default_factory=threading.Event)

    async def run(self) -> None:
        while not self.stop.is_set():
            # No send starts later than this, so each one ends inside the lease.
            last_start = asyncio.get_running_loop().time() + _SPARE.total_seconds()
            token, batch, any_due = await self.context.store.commit(self._claim)
            if token is None:
                return
            tries: _Tries = []
            try:
                await self._deliver(batch, tries, last_start)
            finally:
                await self.context.store.commit(self._finish, token, tries)
            if not any_due:
                return

    def _claim(self, tx: Transaction) -> tuple[int | None, list[tuple[Delivery, Event]], bool]:
        """The lease's token, what to send, and whether anything was due, even if it was all skipped."""
        if tx.paused(f"announce:{self.name}"):
            return None, [], False
        settings, due_by = self.receiver.settings, self.due_by or tx.now
        lease = settings.timeout + 2 * _SPARE
        token = deliveries.lease_receiver_if_free(tx, self.name, lease, from_end=settings.start == "end")
        if token is None:
            return None, [], False
        deliveries.enqueue_new_events(tx, self.name, due_by, _BATCH)
        due = deliveries.due(tx, self.name, due_by, _BATCH)
        rows = {row.position: row for row in events.at(tx, [each.position for each in due])}
        # A prune whose settings lacked this receiver may have taken an event as it was being enqueued.
        skipped = {each.position for each in due} - rows.keys()
        if settings.skip_superseded:
            for history in replays.histories(tx, self.name, {each.topic for each in due}).values():
                skipped |= _superseded(history) & rows.keys()
        replays.skip_locked(tx, self.name, skipped)
        kept = [each for each in due if each.position not in skipped]
        owed = feed.as_events(tx, [rows[each.position] for each in kept])
        return token, list(zip(kept, owed, strict=True)), bool(due)

    async def _deliver(self, batch: list[tuple[Delivery, Event]], tries: _Tries, last_start: float) -> None:
        by_topic: dict[str, list[tuple[Delivery, Event]]] = defaultdict(list)
        for delivery, event in batch:
            by_topic[delivery.topic].append((delivery, event))

        async def in_order(receiver: WebhookReceiver | Function, chain: list[tuple[Delivery, Event]]) -> None:
            for delivery, event in chain:
                if self.stop.is_set() or asyncio.get_running_loop().time() > last_start:
                    return
                tries.append((delivery, tried := await self._try(receiver.deliver(event))))
                if tried.overran:
                    tried.overran.keep_overdue_until(
                        asyncio.create_task(self._see_out(delivery, tried.overran))
                    )
                if tried.error:
                    log.warning("key=%s: not delivered to %s: %s", event.subject, self.name, tried.error)
                    return

        if not isinstance(self.receiver, Stream):
            send = partial(in_order, self.receiver)
            await runtime.each(by_topic.values(), send, at_once=self.receiver.settings.concurrency)
        elif batch:
            tried = await self._try(self.receiver.deliver_all([event for _, event in batch]))
            if tried.error:
                log.warning("%s events were not delivered to %s: %s", len(batch), self.name, tried.error)
                batch = [chain[0] for chain in by_topic.values()]  # the rest wait behind these
            tries += [(delivery, tried) for delivery, _ in batch]

    async def _try(self, sending: Awaitable[None]) -> _Try:
        try:
            await sending
        except Overran as overran:
            return _Try("timeout", _HOLD.total_seconds(), overran=overran.call)
        except Gone:
            return _Try("http_410", final=True)
        except Trouble as trouble:
            return _Try(trouble.reason, trouble.retry_after or 0)
        except TimeoutError:
            return _Try("timeout")
        except Exception as error:  # noqa: BLE001 - a receiver's fault is a failed delivery
            return _Try(describe(error))
        return _Try()

    async def _see_out(self, delivery: Delivery, call: UserCall) -> None:
        """Holds the event back while a function overruns, and then records how that ended."""
        store, loop = self.context.store, asyncio.get_running_loop()
        renewed = loop.time()
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            try:
                if loop.time() - renewed >= _RENEW_SECONDS:
                    await store.commit(self._hold, delivery)
                    renewed = loop.time()
                if not call.running and await store.commit(self._finish_late, delivery, call.returned):
                    return
            except DatabaseUnavailable:
                await asyncio.sleep(_RENEW_SECONDS)

    def _hold(self, tx: Transaction, delivery: Delivery) -> None:
        deliveries.make_topic_due_at(tx, self.name, delivery.topic, tx.now + _HOLD)

    def _finish_late(self, tx: Transaction, delivery: Delivery, taken: bool) -> bool:
        """Returns false while a courier has the lease, since that one may have claimed the same event."""
        token = deliveries.lease_receiver_if_free(tx, self.name, _SPARE, from_end=False)
        if token is None:
            return False
        deliveries.make_topic_due_at(tx, self.name, delivery.topic, tx.now)
        stored = deliveries.of_events(tx, [self.name], [delivery.position]).values()
        tried = _Try(None if taken else "timeout")
        self._finish(tx, token, [(delivery, tried) for each in stored if taken or each.state == "due"])
        return True

    def _finish(self, tx: Transaction, token: int, tries: _Tries) -> None:
        deliveries.finish_if_lease_held(tx, self.name, token, [self._judge(*each, tx.now) for each in tries])

    def _judge(self, delivery: Delivery, tried: _Try, now: datetime) -> Delivery:
        retries, earlier = self.receiver.settings.retries, delivery.attempts
        if tried.error is None:
            return replace(delivery, state="delivered", attempts=earlier + 1, at=now, error=None)
        delivery = replace(delivery, attempts=earlier + 1, at=now, error=tried.error)
        if tried.final or earlier >= len(retries):
            return replace(delivery, state="dead")
        wait = retries[earlier] * (1 + JITTER * self.context.random())
        return replace(delivery, at=now + max(wait, timedelta(seconds=tried.wait)))


def _superseded(history: Sequence[TopicEvent]) -> set[int]:
    """Due events that a later message for the person replaces. A correction stays, with what it corrects."""
    news = [each for each in history if each.notify]
    coming = max((each.revision for each in news if each.state in ("due", None)), default=0)
    needed = set()
    for correction in history:
        if correction.corrects is not None:
            # The revision that it names may have been silent, as when a provider bears out an operator.
            told = [each for each in news if each.revision <= correction.corrects]
            needed |= {correction, *told[-1:]}
    return {
        old.position for old in history if old.state == "due" and old.revision < coming and old not in needed
    }
