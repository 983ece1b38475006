"""Ages out evidence, webhooks, events and jobs that nothing needs any more."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from ledger.events import feed
from ledger.events.format import owner_of
from ledger.model.acts import Who
from ledger.model.cards import CardState
from ledger.model.errors import InvalidRequest
from ledger.model.operation import Operation
from ledger.model.plans import step_ids
from ledger.model.states import SETTLED
from ledger.operations.context import Context
from ledger.store import Transaction, acts, cards, jobs, operations, overview, pruning, visits
from ledger.store.pruning import Rows

_SETTLING = ("succeeded", "failed", "rejected", "refused", "duplicated")
_UNFINISHED = (CardState.OPEN, CardState.ANSWERED, CardState.EXECUTING)


@dataclass(frozen=True)
class Pruned:
    before: datetime
    rows: dict[str, int]  # by table


def prune(context: Context, who: Who, age: timedelta, *, dry_run: bool = False, batch: int = 500) -> Pruned:
    """Each batch is chosen in a transaction that blocks no writer, and deleted in a short one."""
    store = context.store
    now = store.read(lambda tx: tx.now)
    if not timedelta(0) <= age <= timedelta(days=36_500):
        raise InvalidRequest("The age must be from 0s to 100 years.")
    result = Pruned(now - age, dict.fromkeys(("evidence", "webhooks", "events", "deliveries", "jobs"), 0))
    prunable = _Prunable(context, result.before)

    def walk(table: str, choose: Callable[[Transaction, Rows], Rows], delete: Callable[..., None]) -> None:
        last = None
        while old := store.read(pruning.page_before, table, result.before, last, batch):
            last, chosen = old[-1], store.read(choose, old)
            deliveries = store.read(pruning.count_deliveries, chosen) if table == "events" else 0
            if chosen and not dry_run:
                began = time.monotonic()
                store.write(delete, chosen)
                time.sleep(time.monotonic() - began)  # SQLite's waiting writers poll, and need a gap to hit
            result.rows[table] += len(chosen)
            result.rows["deliveries"] += deliveries

    feed.publish(store)
    try:
        walk("evidence", prunable.evidence, pruning.delete_evidence)
        walk("webhooks", prunable.webhooks, pruning.delete_webhooks)
        walk("events", prunable.events, pruning.delete_events)
        _prune_jobs(context, result, batch, dry_run=dry_run)
        if not dry_run:
            store.write(visits.delete_old_forms)
    finally:
        if not dry_run:
            detail = {"before": result.before.isoformat(), **result.rows}
            store.write(acts.add, [(None, who.act("prune", now, **detail))])
    return result


def _prune_jobs(context: Context, result: Pruned, batch: int, *, dry_run: bool) -> None:
    """Their acts stay, so the history and each timeline still show them."""
    store, last = context.store, 0
    while old := store.read(jobs.ended_before, result.before, last, batch):
        for last in old:
            if not dry_run:
                with store.sharing():
                    store.write(jobs.delete, last)
            result.rows["jobs"] += 1


@dataclass(frozen=True)
class _Prunable:
    """Picks, from a page of old rows, those that can go."""

    context: Context
    before: datetime

    def evidence(self, tx: Transaction, rows: Rows) -> Rows:
        resting = self._resting(tx, (row.operation_id for row in rows))
        # The report of the bot's own call is how a repeat of that report is known, and ignored.
        kept = {
            row.id
            for row in rows
            if row.step == "submit" and row.operation_id in resting and resting[row.operation_id].own_call
        }
        known: dict[int, tuple[str, str | None]] = {}
        for found in pruning.findings_in_time(tx, resting, _SETTLING):
            if known.get(found.operation_id) != (found.finding, found.outcome):
                known[found.operation_id] = found.finding, found.outcome
                kept.add(found.id)
        return [row for row in rows if row.operation_id in resting and row.id not in kept]

    def webhooks(self, tx: Transaction, rows: Rows) -> Rows:
        needed = defaultdict[tuple[str, str, str | None], bool](bool)
        for each in operations.get(tx, pruning.operations_named_by(tx, rows)):
            action = self.context.action_of(each)
            # Where the provider cannot be asked, each later lookup reads the webhooks again.
            needs = not (self._rests(each) and action and action.can_look_up(each))
            for field, value in (("key", each.key), ("reference", each.reference)):
                if value:
                    needed[each.provider, field, value] |= needs
        waiting = overview.unresolved_by_provider(tx)

        def is_needed(row: Any) -> bool:
            names = ((row.provider, "key", row.key), (row.provider, "reference", row.reference))
            if owners := [needed[name] for name in names if name in needed]:
                return any(owners)
            # It may be about an operation that has yet to learn its reference.
            return row.provider in waiting and waiting[row.provider].oldest <= row.at

        return [row for row in rows if not is_needed(row)]

    def events(self, tx: Transaction, rows: Rows) -> Rows:
        """A topic goes whole or not at all: a replay must see what has overtaken a dead event."""
        announce = self.context.settings.announce
        receivers = {name: table.get("start") == "end" for name, table in announce.items()}
        topics = pruning.topics_taken_before(tx, {row.topic for row in rows}, self.before, receivers)
        asked = {card.id: card for card in cards.get(tx, [owner_of(t, "card") or 0 for t in topics])}
        behind = {}
        for topic in topics:
            card = asked.get(owner_of(topic, "card") or 0)
            if not (card and (card.state in _UNFINISHED or card.stuck)):
                behind[topic] = set(filter(None, step_ids(card) if card else [owner_of(topic, "operation")]))
        resting = self._resting(tx, (each for ids in behind.values() for each in ids)).keys()
        return [row for row in rows if row.topic in behind and behind[row.topic] <= resting]

    def _resting(self, tx: Transaction, ids: Iterable[int]) -> dict[int, Operation]:
        return {each.id: each for each in operations.get(tx, set(ids)) if self._rests(each)}

    def _rests(self, operation: Operation) -> bool:
        busy = operation.stuck or operation.next_check_at or operation.unseen
        return operation.state in SETTLED and not busy and operation.since < self.before
