"""The check-in with Sentry Crons. It takes six a minute at most, so it cannot be one for each sweep."""

import math
import uuid
from collections.abc import Mapping
from datetime import datetime, timedelta

from ledger.admin.status import Status
from ledger.model.settings import Settings
from ledger.store import Transaction, alerts
from ledger.store.alerts import Mark
from worker.telemetry.alerts import SentryMessage

MONITOR = "trueup-sweep"

_NAME = "checkin"
_MINUTE = timedelta(minutes=1)
_MARGIN_MINUTES = 2  # a sweep near the edge of a minute, or a worker that is being replaced, is no miss
_FAILURES_TO_PAGE = 3  # in a quiet minute, "every lookup" may be a single one


def due(
    tx: Transaction, settings: Settings, status: Status, marks: Mapping[str, Mark]
) -> list[SentryMessage]:
    last = marks.get(_NAME)
    # By the minute on the clock: sweeps from cron come a little less than 60 seconds apart half of the time.
    if last and last.at >= tx.now.replace(second=0, microsecond=0):
        return []
    minutes = math.ceil(settings.tick / _MINUTE)
    since = last.at if last else tx.now - minutes * _MINUTE
    event = {
        "type": "check_in",
        "check_in_id": uuid.uuid4().hex,
        "monitor_slug": MONITOR,
        "status": "error" if _lookups_fail(tx, status, since) else "ok",
        "monitor_config": {
            "schedule": {"type": "interval", "value": minutes, "unit": "minute"},
            "checkin_margin": _MARGIN_MINUTES,
            "failure_issue_threshold": _FAILURES_TO_PAGE,
        },
    }
    return [SentryMessage(_NAME, Mark(tx.now), event)]


def _lookups_fail(tx: Transaction, status: Status, since: datetime) -> bool:
    answered, failed = alerts.count_lookups(tx, since)
    if answered or failed:
        return not answered
    # A provider that is down is asked seldom, and the silence in between is no recovery.
    return any(each.lookup_errors and each.standing == "down" for each in status.providers.values())
