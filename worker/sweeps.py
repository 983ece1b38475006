"""What beat schedules: find the lanes with due work, and drain each. It knows nothing of Celery."""

import threading
from collections import Counter
from collections.abc import Callable, Sequence
from datetime import datetime, timedelta

from ledger import Ledger
from ledger.actions import runtime
from ledger.admin.jobs import lane as jobs
from ledger.admin.status import read_sweep_state
from ledger.cards import lane as cards
from ledger.events import feed
from ledger.model.errors import SettingsError, log
from ledger.model.operation import Operation
from ledger.operations import clock
from ledger.operations.drain import Drain
from ledger.store import Transaction, deliveries, lanes, overview
from worker.delivery.courier import Courier
from worker.delivery.receivers import load_receivers
from worker.telemetry.watch import Watch

# More than one, so that a batch that waits for a slow row does not hold up the next. Not many more,
# because drains without a cap would use up the threads that ticks and other lanes need.
DRAINS_PER_LANE = 3
REPORT_EVERY = timedelta(seconds=20)
_MOST_ROUNDS = 64  # one for each step of a card, and two for a follow-up
_ANNOUNCE = "announce:"


class Sweeper:
    """With `only`, it looks after that provider, and after cards and announcements while no worker does.

    It then needs no other provider's secrets, and does not count as a worker in `status`.
    """

    def __init__(
        self,
        ledger: Ledger,
        on_done: Callable[[Sequence[Operation]], None] = lambda _: None,
        *,
        only: str | None = None,
    ) -> None:
        self.context, self._only = ledger.context, only
        try:
            self.receivers = load_receivers(ledger.settings)
        except SettingsError as error:
            if not only:
                raise
            log.warning("Announcements are left to a worker. %s", error)
            self.receivers = {}
        (self.context.registry.provider(only) if only else self.context.registry).prepare()
        self._stop = threading.Event()
        self._on_done = on_done
        self._running: Counter[str] = Counter()
        self._counting = threading.Condition()
        self._reported_at: datetime | None = None
        self._watch = Watch(ledger, dsn) if (dsn := ledger.settings.sentry_dsn) and not only else None

    @property
    def most_drains(self) -> int:
        """Each provider has three lanes. One provider more stands for those that left the settings."""
        return DRAINS_PER_LANE * (3 * (len(self.context.registry.providers) + 1) + len(self.receivers) + 2)

    def tick(self) -> list[str]:
        """The lanes that need a drain."""
        if self._only:
            return self._own_lanes()
        self._mind_the_clock()
        feed.publish(self.context.store)
        due = self.context.store.read(self._due_lanes)
        now = self._finish_sweep()
        if self._watch:
            self._watch.after_tick(now)
        return due

    def drain(self, lane: str, on_backlog: Callable[[], None] = lambda: None) -> bool:
        """Returns whether it has made work for another lane, which then need not wait for the next tick."""
        with self._counting:
            if self._running[lane] >= DRAINS_PER_LANE:
                return False
            self._running[lane] += 1
        try:
            return runtime.run(self._drain(lane, None, on_backlog))
        finally:
            with self._counting:
                self._running[lane] -= 1
                self._counting.notify_all()

    def finish(self) -> None:
        """Waits while the drains end the calls under way, which have deadlines, and give back the rest."""
        self._stop.set()
        with self._counting:
            self._counting.wait_for(lambda: not self._running.total())
        self.context.registry.finish()
        if self._watch:
            self._watch.finish()

    def sweep(self) -> None:
        """Does all that is due, once, in an order that lets each stage take up what the last one made."""
        self._mind_the_clock()
        self._stage("rescue:", cards.LANE)
        self._stage(jobs.LANE)
        self._stage("send:", "lookup:")
        for _ in range(_MOST_ROUNDS):
            if not (self._stage(cards.LANE) and self._stage("send:")):
                break
        self._stage(_ANNOUNCE)
        self._finish_sweep()
        if self._watch:
            self._watch.after_sweep()

    def _own_lanes(self) -> list[str]:
        if alone := read_sweep_state(self.context) != "ok":
            feed.publish(self.context.store)
        due = self.context.store.read(self._due_lanes)
        shared = [lane for lane in due if lane == cards.LANE or lane.startswith(_ANNOUNCE)]
        own = [lane for lane in due if lane not in shared and lane.partition(":")[2] == self._only]
        return own + shared if alone else own

    def _mind_the_clock(self) -> None:
        now, swept = self.context.store.read(lambda tx: (tx.now, overview.last_sweep(tx)))
        if self._report_is_due(now) or clock.has_stepped_back(swept, now):
            self.context.store.write(clock.mend, self.context)

    def _report_is_due(self, now: datetime) -> bool:
        return self._reported_at is None or abs(now - self._reported_at) >= REPORT_EVERY

    def _finish_sweep(self) -> datetime:
        # By way of the event loop, so that a loop which something has blocked does not look healthy.
        now = runtime.run(self.context.store.commit(self._report))
        if self._report_is_due(now):
            self._reported_at = now
        return now

    def _report(self, tx: Transaction) -> datetime:
        # Marking a sweep now would hide a step of the clock from the next tick.
        if not clock.has_stepped_back(overview.last_sweep(tx), tx.now):
            overview.mark_swept(tx)
        if self._report_is_due(tx.now):
            overview.report_worker(tx, self.context.registry.actions)
            overview.sample_backlog(tx)
        return tx.now

    def _stage(self, *kinds: str) -> bool:
        feed.publish(self.context.store)
        now, due = self.context.store.read(lambda tx: (tx.now, self._due_lanes(tx)))
        chosen = [lane for lane in due if lane.startswith(kinds)] * DRAINS_PER_LANE
        runtime.run(runtime.together([self._drain(lane, now) for lane in chosen]))
        return bool(chosen)

    def _due_lanes(self, tx: Transaction) -> list[str]:
        owed = [
            _ANNOUNCE + name
            for name, receiver in self.receivers.items()
            if not tx.paused(_ANNOUNCE + name) and deliveries.has_work(tx, name, receiver.address)
        ]
        return [*lanes.due_lanes(tx), *owed, *(each.LANE for each in (cards, jobs) if each.has_work(tx))]

    async def _drain(
        self, lane: str, due_by: datetime | None, on_backlog: Callable[[], None] = lambda: None
    ) -> bool:
        if lane == jobs.LANE:
            return await jobs.drain(self.context, self._stop)
        if lane == cards.LANE:
            return await cards.drain(self.context, due_by, self._stop)
        if not lane.startswith(_ANNOUNCE):
            await (drain := Drain(self.context, lane, due_by, self._stop, self._on_done, on_backlog)).run()
            return drain.settled
        if receiver := self.receivers.get(name := lane.removeprefix(_ANNOUNCE)):
            await Courier(self.context, name, receiver, due_by, self._stop).run()
        return False
