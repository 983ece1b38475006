"""One drain at a time scans a provider, while the others wait. That saves requests, and guards nothing."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from ledger.model.operation import Operation, Sought
from ledger.operations.context import Context
from ledger.operations.pace import Access, admit
from ledger.operations.scans import MOST_SOUGHT, scanning_actions
from ledger.store import Transaction, lanes, providers


@dataclass(frozen=True)
class Turn:
    provider: str
    now: datetime
    due_by: datetime
    lease: timedelta
    sought: Sequence[Sought]
    early: Sequence[Sought]  # an import spaces its lookups out, which a scan has no need to wait for


def take_turn(tx: Transaction, context: Context, provider: str, due_by: datetime | None) -> Turn | None:
    settings, lane, due_by = context.registry.settings_of(provider), f"lookup:{provider}", due_by or tx.now
    if tx.paused(lane) or admit(tx, provider) is not Access.OPEN:
        return None
    standing = providers.lock(tx, provider)
    if standing.scan_until and standing.scan_until > tx.now:
        return None
    actions = scanning_actions(context, provider)
    sought = lanes.due_to_scan(tx, lane, actions, standing.scanned_to, due_by, MOST_SOUGHT)
    room = MOST_SOUGHT - len(sought) if any(each.imported for each in sought) else 0
    early = lanes.imported_and_not_yet_due(tx, provider, actions, due_by, room) if room else []
    if len(sought) + len(early) < settings.scan_from:
        return None
    providers.update_locked(tx, replace(standing, scan_until=tx.now + settings.lease))
    return Turn(provider, tx.now, due_by, settings.lease, sought, early)


def must_wait(tx: Transaction, context: Context, provider: str) -> bool:
    until = providers.get(tx, provider).scan_until if scanning_actions(context, provider) else None
    return until is not None and until > tx.now


def keep_turn(tx: Transaction, turn: Turn) -> bool:
    """Makes it last another lease. False if lookups have been paused meanwhile."""
    if tx.paused(f"lookup:{turn.provider}"):
        return False
    providers.update_locked(tx, replace(providers.lock(tx, turn.provider), scan_until=tx.now + turn.lease))
    return True


def lease_answered(tx: Transaction, turn: Turn, answered: Sequence[Sought]) -> list[Operation]:
    return lanes.lease_if_unchanged(tx, answered, turn.lease) if keep_turn(tx, turn) else []


def end_turn(tx: Transaction, turn: Turn, *, finished: bool) -> None:
    """What a finished scan left is looked up singly, and not scanned for again until it next falls due."""
    standing = providers.lock(tx, turn.provider)
    scanned_to = turn.due_by if finished and not tx.paused(f"lookup:{turn.provider}") else standing.scanned_to
    providers.update_locked(tx, replace(standing, scan_until=None, scanned_to=scanned_to))
