"""The troubles of the receivers of announcements."""

from collections.abc import Iterator, Mapping
from datetime import timedelta

from ledger.admin.advice import command
from ledger.admin.spans import span
from ledger.admin.troubles import Trouble, trouble
from ledger.model.deliveries import ReceiverReport
from ledger.store import Transaction, overview
from trueup.receipts import Record

_RESTART = timedelta(minutes=2)  # a bot that is away for less than this is in no outage


class ReceiverStatus(Record):
    undelivered: int
    dead: int
    error: str | None


def of_receivers(tx: Transaction, reports: Mapping[str, ReceiverReport]) -> Iterator[Trouble]:
    for name, each in reports.items():
        since = each.since or each.oldest or tx.now
        age, waiting = span(tx.now - since), f"Waiting: {each.waiting:,}."
        replay = command("replay", "--receiver", name, "--dry-run")
        look = command("deliveries", "--receiver", name)
        if each.standing == "disabled":
            text = f"The receiver {name} has been disabled for {age} ({each.error}). {waiting}"
            yield trouble("receiver_disabled", name, "us", since, f"{text} Mend it, then replay.", replay)
        elif each.standing != "ok":
            state = "been holding us off" if each.standing == "held" else "been failing"
            text = f"The receiver {name} has {state} for {age} ({each.error}). {waiting}"
            kind = "receiver_failing" if tx.now - since >= _RESTART else "retrying"
            yield trouble(kind, name, "us", since, f"{text} It catches up once it answers.", look)
        elif each.error and not each.dead:
            text = f"Deliveries to {name} are being retried: {each.error}, for {age}."
            yield trouble("retrying", name, "us", since, text, look)
        if each.dead:
            since = overview.oldest_dead_delivery(tx, name) or tx.now
            text = (
                f"Dead deliveries to {name}: {each.dead:,} ({each.error}), "
                f"the oldest for {span(tx.now - since)}. Mend the receiver, then replay them."
            )
            yield trouble("dead_deliveries", name, "us", since, text, replay)
