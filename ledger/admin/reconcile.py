"""Looks operations up now, at an operator's request. It never sends."""

from collections.abc import Iterator

from ledger.admin.selection import Selection, pages_as_of_now
from ledger.model.acts import Who
from ledger.model.operation import Operation
from ledger.operations.context import Context
from ledger.operations.leases import require_running
from ledger.operations.lookup.reconcile import BY, Reconciler
from ledger.operations.lookup.reconcile import Reconciled as Reconciled
from ledger.store import Transaction, acts


def reconcile(
    context: Context, who: Who | str | None, selection: Selection, *, dry_run: bool = False
) -> Iterator[list[Reconciled]]:
    """Looks up one batch for each step of the iterator.

    A lookup is harmless, so `who` may be only a name, or nobody. A `Who` is recorded with its reason.
    """
    reconciler = Reconciler(context, dry_run=dry_run, by=who.operator if isinstance(who, Who) else who or BY)
    batches = (batch for page in pages_as_of_now(context, selection) for batch in reconciler.batches(page))
    if isinstance(who, Who) and not dry_run:
        batches = (context.store.write(record_request, who, "reconcile", batch) for batch in batches)
    return reconciler.run_all(batches)


def record_request(tx: Transaction, who: Who, kind: str, batch: list[Operation]) -> list[Operation]:
    """Records why a batch of one provider is about to be looked up, since evidence holds only who asked."""
    require_running(tx, f"lookup:{batch[0].provider}")
    acts.add(tx, [(each.id, who.act(kind, tx.now)) for each in batch])
    return batch
