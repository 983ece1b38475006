"""Gathers what the judge compares. The ledger is read with plain SQL, in one snapshot."""

import contextlib
import json
from dataclasses import dataclass

from tests.chaos import journal


@dataclass
class Records:
    plan: list  # what the bots asked for
    told: list  # what they were handed
    refunds: list  # the provider's books
    changes: list  # when each refund took each status
    sends: list  # the key of each request that reached the provider
    operations: list
    cards: list
    events: list
    received: list  # each announcement, in the order of arrival
    webhooks: int  # how many of the provider's were stored


def gather(site):
    with contextlib.closing(site.connect()) as connection:
        operations = select(
            connection, "operations", "id, key, state, outcome, revision, text, reference, stuck"
        )
        cards = select(connection, "cards", "id, key, state, revision, operation_id")
        events = select(connection, "events", "uid, position, topic, revision, type, subject, data")
        [webhooks] = connection.execute("SELECT count(*) FROM webhooks").fetchone()
    for event in events:
        if isinstance(event["data"], str):
            event["data"] = json.loads(event["data"])
    refunds, history = site.sandbox(("refunds", None), ("history", {}))
    told = [entry for path in sorted(site.folder.glob("told-*")) for entry in journal.read(path)]
    return Records(
        plan=journal.read(site.folder / "plan.jsonl"),
        told=[entry for entry in told if "key" in entry],
        refunds=refunds,
        **history["result"],
        operations=operations,
        cards=cards,
        events=events,
        webhooks=webhooks,
        received=journal.read(site.folder / "received.jsonl"),
    )


def work_left(site):
    """What the ledger has still to do. An operation that may not be resent rests once it is flagged."""
    queries = {
        "operations": "operations WHERE (next_check_at IS NOT NULL OR unseen)"
        " AND NOT (provider = 'once' AND state = 'unknown' AND stuck IS NOT NULL)",
        "cards": "cards WHERE state = 'answered'",
        "events": "events WHERE position IS NULL"
        " OR position > (SELECT coalesce(max(position), 0) FROM receivers)",
        "deliveries": "deliveries WHERE state = 'due'",
    }
    with contextlib.closing(site.connect()) as connection:
        counts = {
            name: connection.execute(f"SELECT count(*) FROM {rest}").fetchone()[0]
            for name, rest in queries.items()
        }
        unknown = connection.execute("SELECT key FROM operations WHERE state = 'unknown'").fetchall()
    if not any(counts.values()):
        [refunds] = site.sandbox(("refunds", None))
        made = {refund["metadata"]["operation_key"] for refund in refunds}
        counts["flagged, and yet to be found"] = sum(key in made for (key,) in unknown)
    return {name: count for name, count in counts.items() if count}


def select(connection, table, columns):
    rows = connection.execute(f"SELECT {columns} FROM {table} ORDER BY id").fetchall()
    return [dict(zip(columns.split(", "), row, strict=True)) for row in rows]
