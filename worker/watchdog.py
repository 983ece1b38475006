"""Notices a worker that is alive and consumes nothing, as Celery can be after a reconnect, and heals it.

It never sweeps in the place of a beat or a broker that is gone. Health then goes red, so a person is told.
"""

import enum
import math
import threading
from typing import Any

from celery import Celery, signals

from ledger.model.errors import log
from worker.broker import count_waiting

# Looks are counted, not seconds, so a process that was frozen holds nothing against its consumer.
LOOK_SECONDS = 1.0
_RECONNECT_AFTER = 3
_GIVE_UP_AFTER = 120  # Celery itself waits up to 30 seconds between its tries to connect
_LEAST_PATIENCE = 60


class Remedy(enum.Enum):
    RECONNECT = "Messages are waiting, and this worker takes none. It reconnects to the broker."
    REFRESH = "This worker has had no tick for a while. It reconnects to the broker. Is beat running?"
    GIVE_UP = "Messages are waiting, and reconnecting has not helped. This worker must be restarted."


def remedy(silent: int, ignored: int, patience: int) -> Remedy | None:
    """No message came in the last `silent` looks. In the last `ignored` of them, some were waiting."""
    if ignored >= _GIVE_UP_AFTER:
        return Remedy.GIVE_UP
    if ignored and ignored % _RECONNECT_AFTER == 0:
        return Remedy.RECONNECT
    # An empty queue proves nothing: other workers may be covering for this one. Reconnecting costs little.
    return Remedy.REFRESH if silent % patience == 0 else None


class Watchdog:
    def __init__(self, app: Celery, consumer: Any, tick_seconds: float) -> None:
        self._app = app
        self._consumer = consumer
        self._patience = max(_LEAST_PATIENCE, math.ceil(10 * tick_seconds / LOOK_SECONDS))
        self._heard = False
        self._stop = threading.Event()
        signals.task_received.connect(self._hear)

    def run(self) -> None:
        """Returns when stopped, or when only a new process can help."""
        silent = ignored = 0
        while not self._stop.wait(LOOK_SECONDS):
            waiting = None if self._heard else self._waiting()
            if waiting is None or self._heard:
                self._heard, silent, ignored = False, 0, 0
                continue
            silent, ignored = silent + 1, ignored + 1 if waiting else 0
            needed = remedy(silent, ignored, self._patience)
            if needed is Remedy.GIVE_UP:
                log.error(needed.value)
                return
            if needed and self._consumer.connection:  # with none, Celery is connecting already
                log.warning(needed.value)
                self._consumer.call_soon(self._drop_connection)

    def stop(self) -> None:
        self._stop.set()

    def _hear(self, **_: object) -> None:
        self._heard = True

    def _waiting(self) -> int | None:
        """Asks on a new connection, since the old ones are in doubt. None if the broker is away."""
        try:
            with self._app.connection_for_read() as connection:
                return count_waiting(connection)
        except Exception:  # noqa: BLE001 - Celery logs it, and goes on trying
            return None

    def _drop_connection(self) -> None:
        """Runs in Celery's loop, which answers a lost connection by building its consumer anew."""
        if not (self._heard or self._stop.is_set()):
            raise ConnectionResetError("dropped by the watchdog")
