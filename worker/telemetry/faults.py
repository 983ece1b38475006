"""Reports what is logged at ERROR to Sentry: the safe text, the exception's type, and where it was raised."""

import logging
import time
import traceback
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ledger import TrueupError
from ledger.model.errors import describe, log
from ledger.model.section import Secret
from worker.telemetry import lines, sentry

if TYPE_CHECKING:
    from sentry_sdk import Client


QUIET_SECONDS = 600
_FLUSH_SECONDS = 3
_MOST_FRAMES = 50
_MOST_CAUSES = 5


class FaultReporter(logging.Handler):
    """Sends from the SDK's own thread. `logging` flushes every handler when the process exits."""

    def __init__(self, dsn: Secret, client: "Client | None") -> None:
        super().__init__(logging.ERROR)
        self._dsn = dsn
        self._client = client
        self._sent_at: dict[tuple[str, ...], float] = {}
        self._repeats = Counter[tuple[str, ...]]()

    def emit(self, record: logging.LogRecord) -> None:
        try:
            if not record.name.startswith("sentry_sdk"):
                self._report(record.name, lines.read(record))
        except Exception as error:  # noqa: BLE001 - the caller is already handling one fault
            log.warning("A fault was not reported to Sentry: %s", describe(error))

    def flush(self) -> None:
        if self._client and self._sent_at:
            self._client.flush(_FLUSH_SECONDS)

    def _report(self, logger: str, line: lines.LogLine) -> None:
        chain = _chain(line.error)
        # Without line numbers, so that a release does not open every issue anew.
        places = [f"{frame['module']}.{frame['function']}" for frame in _frames(line.error)[-1:]]
        fault = (logger, line.template, *(each["type"] for each in chain), *places)
        if fault in self._sent_at and time.monotonic() - self._sent_at[fault] < QUIET_SECONDS:
            self._repeats[fault] += 1
            return
        self._sent_at[fault] = time.monotonic()
        self._client = self._client or sentry.connect(self._dsn)
        event: Any = {
            "level": "error",
            "logger": logger,
            "logentry": {"formatted": line.message},
            "fingerprint": list(fault),
            "tags": {"kind": "fault"},
            "extra": {**line.fields, "repeats_not_sent": self._repeats.pop(fault, 0)},
        }
        self._client.capture_event(event | ({"exception": {"values": chain}} if chain else {}))


def _chain(error: BaseException | None) -> list[dict[str, Any]]:
    """The first cause first, as Sentry expects."""
    chain: list[dict[str, Any]] = []
    while error and len(chain) < _MOST_CAUSES:
        value = describe(error) if isinstance(error, TrueupError) else "(text withheld)"
        chain.append({"type": type(error).__name__, "value": value, "stacktrace": {"frames": _frames(error)}})
        error = error.__cause__
    return chain[::-1]


def _frames(error: BaseException | None) -> list[dict[str, Any]]:
    """Without source lines: a user's module may have a secret written into it."""
    return [
        {
            "filename": Path(frame.f_code.co_filename).name,
            "abs_path": frame.f_code.co_filename,
            "module": frame.f_globals.get("__name__"),
            "function": frame.f_code.co_name,
            "lineno": number,
        }
        for frame, number in traceback.walk_tb(error.__traceback__ if error else None)
    ][-_MOST_FRAMES:]
