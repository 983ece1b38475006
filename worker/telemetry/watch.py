"""After a sweep, sends Sentry what is due. One worker at a time does, in a thread that no tick waits for."""

import threading
import time
from datetime import datetime, timedelta
from typing import Any

from ledger import DatabaseUnavailable, Ledger
from ledger.admin.status import Status, assess
from ledger.model.errors import describe, log
from ledger.model.section import Secret
from ledger.store import Transaction
from ledger.store import alerts as marks
from ledger.store.alerts import Mark
from worker.telemetry import alerts, checkins, sentry

LOOK_EVERY = timedelta(seconds=10)

_TURN = "turn"  # when the last look began; its count is 1 until that look has ended
_LEASE = timedelta(minutes=1)
_SENDING_SECONDS = 30  # no send starts later than this, so that the last ends within the lease
_EXIT_SECONDS = 10


class Watch:
    def __init__(self, ledger: Ledger, dsn: Secret) -> None:
        self._ledger = ledger
        self._store = ledger.context.store
        self._client = sentry.connect(dsn, confirmed=True)
        self._thread: threading.Thread | None = None
        self._started_at: datetime | None = None

    def after_tick(self, now: datetime) -> None:
        if self._thread and self._thread.is_alive():
            return
        if self._started_at is None or abs(now - self._started_at) >= LOOK_EVERY / 4:
            self._started_at = now
            self._start(at_once=False)

    def after_sweep(self) -> None:
        """All that was due is done and the process is about to exit, so there is nothing to wait for."""
        self._start(at_once=True)
        self.finish()

    def finish(self) -> None:
        if self._thread:
            self._thread.join(_EXIT_SECONDS)

    def _start(self, *, at_once: bool) -> None:
        thread = threading.Thread(target=self._look, args=[at_once], name="watch", daemon=True)
        thread.start()
        self._thread = thread

    def _look(self, at_once: bool) -> None:
        try:
            if turn := self._store.write(_take_turn, at_once):
                try:
                    # In a read of its own: on SQLite, a write would hold up every bot meanwhile.
                    status = self._store.read(assess, self._ledger.context)
                    self._send(self._store.write(self._due, status, turn, at_once))
                finally:
                    self._store.write(_end_turn_if_held, turn)
        except DatabaseUnavailable as error:
            log.warning("Alerts have to wait: %s", error)
        except Exception as error:  # noqa: BLE001 - a later sweep tries again
            log.error("Alerts cannot be raised: %s", describe(error))

    def _due(self, tx: Transaction, status: Status, turn: Mark, at_once: bool) -> list[alerts.SentryMessage]:
        if (known := marks.lock(tx)).get(_TURN) != turn:
            return []
        return [
            *alerts.due(tx, status, known, at_once=at_once),
            *checkins.due(tx, self._ledger.settings, status, known),
        ]

    def _send(self, messages: list[alerts.SentryMessage]) -> None:
        give_up = time.monotonic() + _SENDING_SECONDS
        for message in messages:
            if time.monotonic() > give_up:
                return
            event: Any = message.event
            try:
                self._client.capture_event(event)
            except sentry.NotTaken as error:
                # Errors and check-ins have separate quotas, so the next one may be taken.
                log.warning("Sentry did not take an event (%s). A later sweep tries again.", str(error))
            else:
                self._store.write(marks.put, message.name, message.mark)


def _take_turn(tx: Transaction, at_once: bool) -> Mark | None:
    if last := marks.lock(tx).get(_TURN):
        wait = _LEASE if last.count else None if at_once else LOOK_EVERY
        if wait and tx.now - last.at < wait:
            return None
    marks.put(tx, _TURN, turn := Mark(tx.now, 1))
    return turn


def _end_turn_if_held(tx: Transaction, turn: Mark) -> None:
    if marks.lock(tx).get(_TURN) == turn:
        marks.put(tx, _TURN, Mark(turn.at))
