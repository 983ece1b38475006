"""What a running process tells its operators."""

import logging

from ledger.model.settings import Settings
from worker.telemetry import logs, sentry
from worker.telemetry.faults import FaultReporter


def start(settings: Settings, *, lazy: bool = False) -> None:
    """Turns on JSON logs and, with a DSN, fault reports. With `lazy`, the DSN is read at the first fault."""
    logs.install()
    root = logging.getLogger()
    for earlier in [handler for handler in root.handlers if isinstance(handler, FaultReporter)]:
        root.removeHandler(earlier)
    if dsn := settings.sentry_dsn:
        root.addHandler(FaultReporter(dsn, None if lazy else sentry.connect(dsn)))
