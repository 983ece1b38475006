"""Which alerts are due, and what each says. One stands for a whole group, until that group clears."""

import uuid
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from ledger import Ledger
from ledger.admin.status import span
from ledger.admin.stuck import read_groups
from ledger.model.money import format_totals
from ledger.operations.context import Context
from ledger.store import Transaction, alerts, deliveries, overview
from ledger.store.alerts import Mark

LONGEST_WAIT = timedelta(minutes=2)  # for a group to stop growing
REMIND_EVERY = timedelta(days=1)
SURGE = 10  # times what its alert spoke of, a group is another incident

_SEEN = "seen:"  # when the group appeared, and its size at the last look
_RAISED = "raised:"  # when Sentry last took its alert, and how many that spoke of


@dataclass(frozen=True, slots=True)
class SentryMessage:
    """An event for Sentry, and the mark to store once Sentry has taken it."""

    name: str
    mark: Mark
    event: dict[str, Any]


@dataclass(frozen=True, slots=True)
class _Problem:
    name: str
    count: int
    at_risk: int  # the group, and all that may yet join it
    text: str
    tags: dict[str, str]
    details: dict[str, object]


def due(tx: Transaction, ledger: Ledger, marks: Mapping[str, Mark], *, at_once: bool) -> list[SentryMessage]:
    """Notes what has appeared, grown or cleared. A growing group waits, so that its count means something."""
    problems = [*_stuck(tx, ledger.context), *_dead(tx, ledger.settings.announce)]
    open_marks = {kind + problem.name for problem in problems for kind in (_SEEN, _RAISED)}
    alerts.remove(tx, {name for name in marks if name.startswith((_SEEN, _RAISED))} - open_marks)
    messages = []
    for problem in problems:
        seen, raised = marks.get(_SEEN + problem.name, Mark(tx.now)), marks.get(_RAISED + problem.name)
        if raised and problem.count >= SURGE * raised.count:
            # Or one old straggler would hide a whole outage until the next reminder.
            alerts.remove(tx, [_RAISED + problem.name])
            seen, raised = Mark(tx.now), None
        if problem.count != seen.count:
            alerts.put(tx, _SEEN + problem.name, Mark(seen.at, problem.count))
        if raised:
            ripe = tx.now - raised.at >= REMIND_EVERY
        else:
            ripe = at_once or problem.count <= seen.count or tx.now - seen.at >= LONGEST_WAIT
        if ripe:
            event = _event(problem, f"{tx.source} {seen.at.isoformat()}", raised)
            messages.append(SentryMessage(_RAISED + problem.name, Mark(tx.now, problem.at_risk), event))
    return messages


def _event(problem: _Problem, episode: str, raised: Mark | None) -> dict[str, Any]:
    return {
        # The same on a retry, so that one whose answer was lost can be told from a new alert.
        "event_id": uuid.uuid5(uuid.NAMESPACE_URL, f"{problem.name} {episode} {raised}").hex,
        # A group that comes back opens a new issue, which pages even if nobody resolved the last one.
        "fingerprint": [problem.name, episode],
        "level": "error",
        "logger": "trueup",
        "logentry": {"formatted": problem.text},
        "tags": {"kind": "alert", **problem.tags},
        "extra": {"count": problem.count, **problem.details},
    }


def _stuck(tx: Transaction, context: Context) -> Iterator[_Problem]:
    groups = [group for group in read_groups(tx, context) if group.count]
    open_work = overview.unresolved_by_provider(tx) if groups else {}
    for group in groups:
        age = tx.now - (group.oldest or tx.now)
        worth = f", worth {format_totals(group.totals)}" if group.totals else ""
        unresolved = open_work[group.provider].count if group.provider in open_work else 0
        coming = f" In all, {unresolved:,} are unresolved there." if unresolved > group.count else ""
        yield _Problem(
            f"stuck:{group.provider}:{group.reason}",
            group.count,
            max(group.count, unresolved),
            f"{group.count:,} stuck at {group.provider} ({group.reason}){worth}, the oldest for {span(age)}. "
            f"{group.meaning}{coming} Next: {group.next_command}",
            {"provider": group.provider, "reason": group.reason.value},
            {
                "oldest_seconds": int(age.total_seconds()),
                "totals": dict(group.totals),
                "unresolved": unresolved,
                "keys_expiring": group.keys_expiring,
                "next_command": group.next_command,
            },
        )


def _dead(tx: Transaction, receivers: Iterable[str]) -> Iterator[_Problem]:
    for name in receivers:
        command = f"trueup replay --receiver {name} --dry-run"
        owed, dead, error = deliveries.backlog(tx, name)
        if dead:
            yield _Problem(
                f"dead:{name}",
                dead,
                dead + owed,
                f"Dead deliveries to {name}: {dead:,} ({error}). Next: {command}",
                {"receiver": name, "reason": "dead_deliveries"},
                {"next_command": command},
            )
