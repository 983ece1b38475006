"""The gateway's own sweeps, so that lost writes settle where no worker runs."""

import threading
from collections.abc import Callable
from typing import TYPE_CHECKING

from ledger.model.errors import TrueupError, describe, log
from trueup.threads import start

if TYPE_CHECKING:
    from ledger import Ledger
    from worker.sweeps import Sweeper

_RETRY_SECONDS = 5


class Settler:
    """Leases keep it apart from any worker, and from other gateways."""

    def __init__(self, provider: str, ledger: Callable[[], "Ledger"]) -> None:
        self._provider, self._ledger = provider, ledger
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="settling", daemon=True)
        self._sweeper: Sweeper | None = None

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()

    def join(self, seconds: float) -> None:
        """Waits for the calls under way. Before the first sweep there are none."""
        if self._sweeper:
            self._thread.join(seconds)

    def _run(self) -> None:
        wait = 0.0
        while not self._stopping.wait(wait):
            try:
                wait = self._tick()
            except TrueupError:  # whoever opens the ledger or makes a write has said why
                wait = _RETRY_SECONDS
            except Exception as error:  # noqa: BLE001 - one bad sweep must not end all later ones
                log.error("A sweep failed: %s", describe(error))
                wait = _RETRY_SECONDS
        if self._sweeper:
            self._sweeper.finish()

    def _tick(self) -> float:
        ledger = self._ledger()
        if self._sweeper is None:
            from worker.sweeps import Sweeper
            from worker.telemetry.logs import log_changes

            self._sweeper = Sweeper(ledger, log_changes, only=self._provider)
        for lane in self._sweeper.tick():
            start(self._drain, self._sweeper, lane)
        return ledger.settings.tick.total_seconds()

    def _drain(self, sweeper: "Sweeper", lane: str) -> None:
        try:
            sweeper.drain(lane)
        except Exception as error:  # noqa: BLE001 - its leases end, and the next tick finds the work again
            log.warning("lane=%s: %s", lane, describe(error))
