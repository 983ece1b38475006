"""One JSON object a line on standard error, for all that Python would otherwise print there."""

import json
import logging
import sys
import threading
import warnings
from datetime import UTC, datetime
from pathlib import Path

from worker.telemetry import lines

log = logging.getLogger("trueup")


class JsonLines(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        try:
            line = lines.read(record)
            said = {**line.fields, "message": line.message}
        except Exception:  # noqa: BLE001 - logging's own report would print the arguments
            said = {"message": f"A malformed log call at {record.filename}:{record.lineno}"}
        time = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        entry = {"time": time, "level": record.levelname.lower(), "logger": record.name, **said}
        try:
            # Looked up each time, since a progress bar replaces it while it is drawn.
            sys.stderr.write(json.dumps(entry) + "\n")
            sys.stderr.flush()
        except (OSError, ValueError):
            return  # a closed pipe is no reason to stop work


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


def _warn(
    message: object,
    category: type[Warning],
    filename: str,
    lineno: int,
    file: object = None,
    line: object = None,
) -> None:
    log.warning("%s at %s:%s", category.__name__, Path(filename).name, lineno)
