"""Adopts operations that another system made. They are looked up like our own, and no worker sends them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from ledger.actions.registry import Registry
from ledger.model.operation import Operation, replace
from ledger.model.states import IMPORTED_AS, IN_FLIGHT, Outcome, State
from ledger.operations import schedule
from ledger.operations.context import Context
from ledger.operations.request import Request
from ledger.operations.transition import Change, transition, worded
from ledger.store import Transaction

BY = "import"

_OUTCOMES = {
    State.UNKNOWN: Outcome.UNCONFIRMED,
    State.PENDING: Outcome.IN_PROGRESS,
    State.SUCCEEDED: Outcome.DONE,
    State.FAILED: Outcome.FAILED,
}
_HEAD_START = 60  # seconds of the rate limit that a backlog may take at once


def draft(
    registry: Registry, request: Request, state: State, reference: str | None, submitted_at: datetime | None
) -> Operation:
    # The other system may have sent a `requested` row, and died before it wrote that down.
    state = state if state in _OUTCOMES else State.UNKNOWN
    return replace(
        request.draft(registry),
        state=state,
        outcome=_OUTCOMES[state],
        reason=IMPORTED_AS[state],
        reference=reference,
        attempts=1,
        first_sent_at=submitted_at,
        last_sent_at=submitted_at,
        imported=True,
        distinct_intent=True,
        watched=False,  # its follow-up was the other system's to make
    )


@dataclass
class Adoption:
    """One import. It spaces the first lookups, so that a backlog leaves half of a rate limit to live work."""

    context: Context
    began: datetime
    _queued: Counter[str] = field(default_factory=Counter)

    def prepare(self, draft: Operation) -> Operation:
        """All that can be done with no transaction open."""
        start = min(draft.first_sent_at or self.began, self.began)
        return worded(self.context, replace(draft, created_at=start, since=start))

    def adopt(self, tx: Transaction, prepared: Sequence[Operation]) -> None:
        """The caller has locked the keys, and found them unused."""
        queued = self._queued.copy()
        changes = [Change(None, self._scheduled(each, tx.now, queued), is_worded=True) for each in prepared]
        transition(tx, self.context, changes, by=BY)

    def count(self, committed: Iterable[Operation]) -> None:
        """The next batch takes its turns after these."""
        self._queued.update(each.provider for each in committed if each.state in IN_FLIGHT)

    def _scheduled(self, operation: Operation, now: datetime, queued: Counter[str]) -> Operation:
        if operation.state in IN_FLIGHT:
            queued[operation.provider] += 1
            rate = self.context.registry.settings_of(operation.provider).rate_limit
            wait = rate and 2 * max(0, queued[operation.provider] / rate - _HEAD_START)
            # Never in the past: a worker takes what was due before its last scan as scanned for.
            return schedule.release(operation, max(now, self.began + timedelta(seconds=wait)))
        # With no reference, an empty lookup may only mean that the record never carried the key.
        if operation.reference and operation.first_sent_at:
            return schedule.plan(operation, self.context.rules(operation, now))
        return operation
