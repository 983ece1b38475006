"""Refuses an act on an operation that has changed since its author saw it, and says what changed."""

from collections.abc import Iterator

from ledger.events.format import topic_of
from ledger.model.errors import NotAllowed
from ledger.model.operation import Operation
from ledger.model.states import Stuck
from ledger.store import Transaction, acts, events


def require_revision(operation: Operation, seen: int | None, tx: Transaction | None = None) -> None:
    """Without `tx`, the refusal can only say how the operation stands."""
    if seen is None or seen == operation.revision:
        return
    stands = f"it is {operation.state}" + (f" and flagged {operation.stuck}" if operation.stuck else "")
    what = "; ".join(_changes(tx, operation, seen) if tx else ()) or stands
    raise NotAllowed(f"It has moved on to revision {operation.revision}: {what}. Look at it again.")


def _changes(tx: Transaction, now: Operation, seen: int) -> Iterator[str]:
    """Nothing, if the event of the revision that was seen has been pruned."""
    rows = events.on_topic(tx, topic_of(now))
    if not (then := next((row for row in rows if row.revision == seen), None)):
        return
    old, later = then.data["receipt"], {(row.time, row.data["by"]) for row in rows if row.id > then.id}
    verdicts = [act for act in acts.on_operation(tx, now.id) if act.kind == "resolve"]
    for act in [act for act in verdicts if (act.at, act.operator) in later][-1:]:
        yield f"{act.operator} resolved it as {act.detail['state']}"
    if old["state"] != now.state:
        yield f"it was {old['state']} and is now {now.state}"
    elif old["outcome"] != now.outcome:
        yield f"it was {old['outcome']} and is now {now.outcome}"
    if now.stuck is Stuck.DUPLICATE and now.duplicates:
        yield f"it is flagged duplicate, as {' and '.join(now.duplicates)}"
    elif old["stuck"] != now.stuck:
        yield f"it is flagged {now.stuck}" if now.stuck else f"the flag {old['stuck']} was lowered"
    if old["reference"] != now.reference:
        yield f"its reference is {now.reference}" if now.reference else "its reference was dropped"
