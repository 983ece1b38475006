"""One operation's story, in order: from the person's words to the next check."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from ledger.admin.selection import Selection
from ledger.admin.status import span
from ledger.events import feed
from ledger.events.format import topic_of
from ledger.model.acts import Act
from ledger.model.errors import NotFound
from ledger.model.operation import Evidence, Json, Operation
from ledger.model.peers import Delivery
from ledger.model.settings import Settings
from ledger.model.states import State
from ledger.operations.context import Context
from ledger.operations.request import is_key
from ledger.receipts import as_receipt
from ledger.store import Transaction, acts, deliveries, events, operations, webhooks
from trueup.receipts import Receipt

_RECORD = (
    "conversation", "actor", "subject", "asked", "proposed", "confirmation", "authorised_by", "authorised_at",
    "submitted", "attempts", "attested_by", "created_at", "first_sent_at", "next_check_at", "snoozed_until",
)  # fmt: skip


_json = partial(json.dumps, ensure_ascii=False)


@dataclass(frozen=True)
class TimelineEntry:
    at: datetime
    what: str
    text: str
    by: str | None = None
    times: int = 1  # repeats are folded, and `last_at` is the last of them
    last_at: datetime | None = None


@dataclass(frozen=True)
class Story:
    receipt: Receipt
    record: Json
    timeline: list[TimelineEntry]
    transitions: list[Json]
    notices: list[Json]
    evidence: list[Evidence]
    acts: list[Act]


def find(context: Context, name: str) -> Selection:
    """The operation with this key, or else those with this reference, subject or conversation."""
    if is_key(name) and context.store.read(operations.find, name):
        return Selection.of(name)
    if not context.store.read(operations.page, matching := Selection(matching=name), limit=1):
        raise NotFound(f"No operation has the key {name!r}, or that reference, subject or conversation.")
    return matching


def story(context: Context, operation: Operation) -> Story:
    feed.publish(context.store)
    return context.store.read(read_story, operation, context.settings)


def read_story(tx: Transaction, operation: Operation, settings: Settings) -> Story:
    [operation] = operations.get(tx, [operation.id])
    rows, evidence = events.on_topic(tx, topic_of(operation)), operations.evidence_of(tx, operation)
    done = acts.on_operation(tx, operation.id)
    entries = [
        *_origin(operation),
        *(
            TimelineEntry(each.at, "webhook", f"{each.kind} {_json(each.record)}")
            for each in webhooks.about(tx, operation)
        ),
        *map(_act, done),
        *_events(tx, rows, settings),
        *map(_evidence, _not_before_their_cause(evidence, rows)),
    ]
    timeline = _fold(sorted(entries, key=lambda entry: entry.at))
    if operation.next_check_at:
        timeline.append(_next_check(tx, operation, operation.next_check_at))
    happened = [
        {"type": row.type, "at": row.time}
        | {name: row.data[name] for name in ("revision", "from", "to", "by", "notify")}
        | {name: row.data["receipt"][name] for name in ("stuck", "text")}
        for row in rows
    ]
    return Story(
        receipt=as_receipt(operation),
        record={name: getattr(operation, name) for name in _RECORD},
        timeline=timeline,
        transitions=[each for each in happened if each["type"].startswith("trueup.operation.")],
        notices=[each for each in happened if each["type"].startswith("trueup.notice.")],
        evidence=evidence,
        acts=done,
    )


def _origin(operation: Operation) -> Iterator[TimelineEntry]:
    if operation.asked:
        yield TimelineEntry(operation.created_at, "asked", operation.asked)
    yield TimelineEntry(
        operation.created_at, "proposed", f"{operation.action} {_json(operation.proposed)}", operation.actor
    )
    if operation.authorised_at:
        said = operation.confirmation
        words = f"with the words: {said}" if said else "with no words recorded"
        yield TimelineEntry(operation.authorised_at, "authorised", words, operation.authorised_by)


def _not_before_their_cause(evidence: list[Evidence], rows: list[Any]) -> Iterator[Evidence]:
    """Evidence is dated from when its step began, which for a send is before `submitting` was committed."""
    sends = iter([row.time for row in rows if row.type == "trueup.operation.submitting"])
    for entry in evidence:
        earliest = next(sends, entry.at) if entry.step == "submit" else entry.at
        yield replace(entry, at=max(entry.at, earliest, *(row.time for row in rows[:1])))


def _evidence(entry: Evidence) -> TimelineEntry:
    reason, reference = entry.detail.get("reason"), entry.detail.get("reference")
    finding = " ".join(filter(None, (entry.finding, reference, reason and f"({reason})")))
    requests = dict.fromkeys(
        f"{each.get('request')}: {each.get('error') or each.get('status') or 'answered'}"
        for each in entry.exchanges
    )
    others = [f"also there: {each['reference']} {each['summary']}" for each in entry.detail.get("others", ())]
    text = "; ".join([finding + (", too late to count" if entry.late else ""), *others, *requests])
    what = {"check": "checked", "submit": "sent", "lookup": "looked up"}[entry.step]
    return TimelineEntry(entry.at, what, text, entry.by)


def _act(act: Act) -> TimelineEntry:
    detail = [f"{name} {value}" for name, value in act.detail.items() if name != "snooze"]
    if "snooze" in act.detail:
        detail.append(f"snoozed for {span(timedelta(seconds=act.detail['snooze']))}")
    return TimelineEntry(
        act.at, act.kind, act.reason + (f" ({', '.join(detail)})" if detail else ""), act.operator
    )


def _events(tx: Transaction, rows: list[Any], settings: Settings) -> Iterator[TimelineEntry]:
    sent = deliveries.of_events(tx, list(settings.announce), [row.position for row in rows if row.position])
    for row in rows:
        data, receipt = row.data, row.data["receipt"]
        if row.type == "trueup.notice.stuck":
            yield TimelineEntry(row.time, "flagged", receipt["stuck"], data["by"])
            continue
        move = " → ".join(dict.fromkeys(filter(None, (data["from"], data["to"]))))
        yield TimelineEntry(
            row.time, "changed", f"{move} ({receipt['outcome']}), revision {data['revision']}", data["by"]
        )
        if data["notify"]:
            ways = ["handed to the caller"] if data["inline"] else []
            ways += [_delivery(name, sent.get((name, row.position))) for name in settings.announce]
            yield TimelineEntry(row.time, "told", f"{receipt['text']} [{'; '.join(ways) or 'on the feed'}]")


def _delivery(receiver: str, found: Delivery | None) -> str:
    if found and found.state == "delivered":
        return f"delivered to {receiver}"
    why = [found.state if found.state != "due" else None, found.error] if found else []
    return f"not delivered to {receiver}" + "".join(f", {each}" for each in why if each)


def _next_check(tx: Transaction, operation: Operation, at: datetime) -> TimelineEntry:
    when = f"in {span(at - tx.now)}" if at > tx.now else f"due for {span(tx.now - at)}"
    what = "next try" if operation.state is State.REQUESTED else "next check"
    return TimelineEntry(at, what, when + (", but paused" if tx.paused(operation.lane) else ""))


def _fold(entries: list[TimelineEntry]) -> list[TimelineEntry]:
    folded: list[TimelineEntry] = []
    for entry in entries:
        last = folded[-1] if folded and entry.what in ("looked up", "checked") else None
        if last and (last.what, last.text) == (entry.what, entry.text):
            by = last.by if last.by == entry.by else "several"
            folded[-1] = replace(last, times=last.times + 1, last_at=entry.at, by=by)
        else:
            folded.append(entry)
    return folded
