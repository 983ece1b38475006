"""Which sentences were meant for the person, and how far each one got."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from ledger.admin import deliveries
from ledger.admin.deliveries import Telling, Verdict
from ledger.admin.status import span
from ledger.model.callers import WORKER
from ledger.model.settings import Settings
from ledger.model.states import Outcome
from ledger.store import Transaction

_ONE_CALL = timedelta(minutes=2)  # a change within this time, by the same caller, came before it was answered
_TITLES: dict[Verdict, str] = {
    "delivered": "told",
    "handed": "handed to the bot",
    "waiting": "not told yet",
    "dead": "never told",
    "skipped": "not told",
    "nobody": "nobody to tell",
}


@dataclass(frozen=True)
class Message:
    sentence: str
    standing: Verdict
    title: str  # the standing in a few words
    why: str  # and in sentences
    handed: bool  # to the bot whose call caused it
    ways: str  # how it stands with that bot and with each receiver


def of_events(tx: Transaction, settings: Settings, rows: Sequence[Any]) -> dict[int, Message]:
    """By the id of each event that held a sentence for the person. `rows` are oldest first."""
    found = deliveries.tellings(tx, settings, [row for row in rows if row.data["notify"]])
    found |= {row.id: Telling(handed=True, ways=[]) for row in _handed_as_queued(rows)}
    return {row.id: _message(tx, row, found[row.id]) for row in rows if row.id in found}


def _message(tx: Transaction, row: Any, telling: Telling) -> Message:
    # A bot says nothing for an event that is marked inline, so its delivery tells nobody.
    standing = "handed" if telling.handed else telling.verdict
    why = [Telling(handed=True, ways=[]).text] if telling.handed else []
    for way in telling.ways:
        if way.state == "delivered":
            why += [f"Delivered to {way.to}."] * (not telling.handed or way.kind == "listener")
        elif way.state != "skipped":
            later = way.state == "waiting" and way.at and way.at > tx.now and span(way.at - tx.now)
            why.append(f"Not delivered to {way.to}. {way.why}" + (f" Next try in {later}." if later else ""))
    ways = ["handed to the caller"] * telling.handed + [way.text for way in telling.ways]
    return Message(
        sentence=row.data["receipt"]["text"],
        standing=standing,
        title=_TITLES[standing],
        why=" ".join(why) or telling.text,
        handed=telling.handed,
        ways="; ".join(ways) or "on the feed",
    )


def _handed_as_queued(rows: Sequence[Any]) -> Iterator[Any]:
    """That it is queued is never announced, but a bot that was left with that receipt has passed it on."""
    topics: dict[str, list[Any]] = defaultdict(list)
    for row in rows:
        earlier = topics[row.topic]
        if not earlier or earlier[-1].data["receipt"]["text"] != row.data["receipt"]["text"]:
            earlier.append(row)
    for changes in topics.values():
        for row, after in zip(changes, [*changes[1:], None], strict=True):
            data = row.data
            if data["receipt"].get("outcome") != Outcome.QUEUED or data["notify"]:
                continue
            # A new request is stored before anyone knows whether its caller can send it.
            asked = data["from"] is None and data["by"] != WORKER.name
            went_on = after and after.data["by"] == data["by"] and after.time - row.time < _ONE_CALL
            if data["inline"] or (asked and not went_on):
                yield row
