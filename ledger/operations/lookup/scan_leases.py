"""One drain at a time scans a provider, and the others wait. That saves requests: no result rests on it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from ledger.model.operation import Operation, ScanTarget
from ledger.operations.context import Context
from ledger.operations.lookup.scans import MOST_TARGETS, scanning_actions
from ledger.operations.pace import Admission, admit
from ledger.store import Transaction, lanes, providers


@dataclass(frozen=True)
class ScanLease:
    provider: str
    now: datetime
    due_by: datetime
    lease: timedelta
    targets: Sequence[ScanTarget]
    early: Sequence[ScanTarget]  # an import spaces its lookups out, which a scan has no need to wait for


def take_scan(tx: Transaction, context: Context, provider: str, due_by: datetime | None) -> ScanLease | None:
    settings, lane, due_by = context.registry.settings_of(provider), f"lookup:{provider}", due_by or tx.now
    if tx.paused(lane) or admit(tx, provider) is not Admission.OPEN:
        return None
    known = providers.lock(tx, provider)
    if known.scan_until and known.scan_until > tx.now:
        return None
    actions = scanning_actions(context, provider)
    targets = lanes.due_to_scan(tx, lane, actions, known.scanned_to, due_by, MOST_TARGETS)
    room = MOST_TARGETS - len(targets) if any(each.imported for each in targets) else 0
    early = lanes.imported_and_not_yet_due(tx, provider, actions, due_by, room) if room else []
    if len(targets) + len(early) < settings.scan_from:
        return None
    providers.update_locked(tx, known, scan_until=tx.now + settings.lease)
    return ScanLease(provider, tx.now, due_by, settings.lease, targets, early)


def must_wait(tx: Transaction, context: Context, provider: str) -> bool:
    until = providers.get(tx, provider).scan_until if scanning_actions(context, provider) else None
    return until is not None and until > tx.now


def keep_scan(tx: Transaction, scan: ScanLease) -> bool:
    """Makes it last another lease. False if lookups have been paused meanwhile."""
    if tx.paused(f"lookup:{scan.provider}"):
        return False
    providers.update_locked(tx, providers.lock(tx, scan.provider), scan_until=tx.now + scan.lease)
    return True


def lease_answered(tx: Transaction, scan: ScanLease, answered: Sequence[ScanTarget]) -> list[Operation]:
    return lanes.lease_if_unchanged(tx, answered, scan.lease) if keep_scan(tx, scan) else []


def end_scan(tx: Transaction, scan: ScanLease, *, finished: bool) -> None:
    """What a finished scan left is looked up singly, and not scanned for again until it next falls due."""
    known = providers.lock(tx, scan.provider)
    scanned_to = scan.due_by if finished and not tx.paused(f"lookup:{scan.provider}") else known.scanned_to
    providers.update_locked(tx, known, scan_until=None, scanned_to=scanned_to)
