"""One JSON object a line on standard error, for all that Python would otherwise print there."""

import contextlib
import json
import logging
import sys
import threading
import time
import warnings
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from ledger.model.errors import log
from ledger.model.operation import Operation
from worker.telemetry import lines

_writing = threading.RLock()


class JsonLines(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        try:
            line = lines.read(record)
            said = {**line.fields, "message": line.message}
        except Exception:  # noqa: BLE001 - logging's own report would print the arguments
            said = {"message": f"A malformed log call at {record.filename}:{record.lineno}"}
        _write(json.dumps(_head(record.created, record.levelname, record.name) | said) + "\n")


def log_changes(operations: Sequence[Operation]) -> None:
    """A line for each. By way of `logging`, they would take a tenth of the time that a backlog takes."""
    changes = [(each.key, each.state, each.stuck or "no") for each in operations]
    if not any(isinstance(handler, JsonLines) for handler in logging.getLogger().handlers):
        for change in changes:
            log.info("key=%s state=%s stuck=%s", *change)
    elif log.isEnabledFor(logging.INFO):
        head = json.dumps(_head(time.time(), "info", log.name)).removesuffix("}")
        _write("".join(_change_line(head, json.dumps(key)[1:-1], *rest) for key, *rest in changes))


def _change_line(head: str, key: str, state: str, stuck: str) -> str:
    fields = f'"key": "{key}", "state": "{state}", "stuck": "{stuck}"'
    return f'{head}, {fields}, "message": "key={key} state={state} stuck={stuck}"}}\n'


def _head(created: float, level: str, logger: str) -> dict[str, str]:
    at = datetime.fromtimestamp(created, UTC).isoformat(timespec="milliseconds")
    return {"time": at, "level": level.lower(), "logger": logger}


def _write(text: str) -> None:
    # Looked up each time, since a progress bar replaces it. A closed pipe is no reason to stop work.
    with _writing, contextlib.suppress(OSError, ValueError):
        sys.stderr.write(text)
        sys.stderr.flush()


def install() -> None:
    """Does nothing in a process whose logging is already set up, by us or by a host."""
    root = logging.getLogger()
    if root.handlers:
        return
    root.addHandler(JsonLines())
    log.setLevel(logging.INFO)  # the libraries stay at WARNING
    sys.excepthook = lambda _, error, __: _uncaught("The command failed", error)
    threading.excepthook = lambda ended: _uncaught("A thread failed", ended.exc_value)
    sys.unraisablehook = lambda ignored: _uncaught("A clean-up failed", ignored.exc_value)
    warnings.showwarning = _warn


def _uncaught(text: str, error: BaseException | None) -> None:
    if not isinstance(error, SystemExit | KeyboardInterrupt):
        log.error(text, exc_info=error)


def _warn(message: object, category: type[Warning], filename: str, lineno: int, *_: Any, **__: Any) -> None:
    log.warning("%s at %s:%s", category.__name__, Path(filename).name, lineno)
