"""What waits for each receiver and listener, and whether an event has reached anyone."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

from ledger.events import feed
from ledger.events.listeners import to_tell
from ledger.model.deliveries import ListenerReport, ReceiverReport
from ledger.model.errors import InvalidRequest, suggest
from ledger.model.settings import Settings
from ledger.operations.context import Context
from ledger.store import Transaction, deliveries, events, listeners, outbox
from trueup.receipts import Record

PAGE, LARGEST_PAGE = 50, 1000

Progress = Literal["delivered", "waiting", "dead", "skipped"]
Verdict = Progress | Literal["handed", "nobody"]

_VERDICTS: dict[Verdict, str] = {  # the first that applies counts
    "delivered": "Delivered.",
    "handed": "Handed to the bot that was waiting for it.",
    "waiting": "Not delivered yet.",
    "dead": "Never delivered.",
    "skipped": "Not delivered: a newer message replaced it.",
    "nobody": "No receiver or listener was there to be told. It is on the feed.",
}


@dataclass(frozen=True)
class Way:
    """How one event stands with one receiver or listener."""

    to: str
    kind: Literal["receiver", "listener"]
    state: Progress
    at: datetime | None = None  # when it ended; while it waits, its next try, if one is planned
    why: str | None = None
    error: str | None = None
    attempts: int = 0

    @property
    def text(self) -> str:
        if self.state == "delivered":
            return f"delivered to {self.to}"
        ended = self.state if self.state != "waiting" else None
        return ", ".join(filter(None, (f"not delivered to {self.to}", ended, self.error)))


@dataclass(frozen=True)
class Telling:
    handed: bool  # to the bot whose call caused it
    ways: list[Way]

    @property
    def verdict(self) -> Verdict:
        found = {"handed" if self.handed else "nobody", *(way.state for way in self.ways)}
        return next(each for each in _VERDICTS if each in found)

    @property
    def told(self) -> bool:
        return self.verdict in ("delivered", "handed")

    @property
    def text(self) -> str:
        return _VERDICTS[self.verdict]


class OwedMessage(Record):
    receiver: str
    position: int  # names the message to `replay`
    id: str  # the event's
    type: str
    key: str
    about: str  # operation, card or turn
    text: str | None  # None unless it is news to the person
    state: Literal["waiting", "dead"]
    why: str
    error: str | None
    attempts: int
    since: datetime
    next_try: datetime | None


class Deliveries(Record):
    now: datetime
    receivers: dict[str, ReceiverReport]
    listeners: dict[str, ListenerReport]
    messages: list[OwedMessage]  # oldest first
    next: str | None  # the `after` of the next page


def read_deliveries(
    context: Context,
    receiver: str | None = None,
    *,
    dead: bool = False,
    after: str | None = None,
    limit: int = PAGE,
) -> Deliveries:
    announce = {
        name: context.settings.announce[name] for name in choose_receivers(context.settings, receiver)
    }
    if not 1 <= limit <= LARGEST_PAGE:
        raise InvalidRequest(f"The limit must be from 1 to {LARGEST_PAGE:,}.")
    if not (cursor := re.fullmatch(r"([0-9]{1,18}):(.*)", after or "0:", re.DOTALL)):
        raise InvalidRequest("`after` is the `next` of the page before.")
    last, last_name = int(cursor[1]), cursor[2]

    def read(tx: Transaction) -> Deliveries:
        read_to = outbox.positions(tx, announce)
        owed = sorted(
            (position, name)
            for name in announce
            for position in outbox.owed_from(
                tx, name, read_to[name], last + (name <= last_name), limit + 1, dead=dead
            )
        )
        page = owed[:limit]
        rows = events.at(tx, {position for position, _ in page})
        found = {(row.position, way.to): (row, way) for row, way in _to_receivers(tx, read_to, rows)}
        # A courier may have delivered some since they were chosen.
        still = [
            found[each] for each in page if each in found and found[each][1].state in ("waiting", "dead")
        ]
        return Deliveries(
            now=tx.now,
            receivers=outbox.receivers(tx, announce),
            listeners={} if receiver else outbox.listeners(tx),
            messages=[_message(*each) for each in still],
            next="{}:{}".format(*page[-1]) if len(owed) > limit else None,
        )

    feed.publish(context.store)
    return context.store.read(read)


def choose_receivers(settings: Settings, receiver: str | None) -> list[str]:
    if receiver is not None and receiver not in settings.announce:
        raise InvalidRequest(f"There is no receiver {receiver!r}.{suggest(receiver, settings.announce)}")
    return [name for name in settings.announce if receiver in (None, name)]


def tellings(tx: Transaction, settings: Settings, rows: Sequence[Any]) -> dict[int, Telling]:
    """How each of these events stands with everyone who is owed it, by the event's id."""
    found = {row.id: Telling(bool(row.data["inline"]), []) for row in rows}
    for row, way in (
        *_to_receivers(tx, outbox.positions(tx, settings.announce), rows),
        *_to_listeners(tx, rows),
    ):
        found[row.id].ways.append(way)
    return found


def _message(row: Any, way: Way) -> OwedMessage:
    return OwedMessage(
        receiver=way.to,
        position=row.position,
        id=row.uid,
        type=row.type,
        key=row.subject,
        about=row.topic.partition("/")[0],
        text=row.data["receipt"]["text"] if row.data["notify"] else None,
        state="dead" if way.state == "dead" else "waiting",
        why=way.why or "",
        error=way.error,
        attempts=way.attempts,
        since=row.time,
        next_try=way.at if way.state == "waiting" else None,
    )


def _to_receivers(tx: Transaction, read_to: dict[str, int], rows: Sequence[Any]) -> Iterator[tuple[Any, Way]]:
    stored = deliveries.of_events(tx, list(read_to), [row.position for row in rows if row.position])
    for name, position in read_to.items():
        whole, heads = _wait_of_all(tx, name), outbox.heads(tx, name, {row.topic for row in rows})
        probe = deliveries.state_of(tx, name).next_try
        for row in rows:
            own, head = stored.get((name, row.position)), heads.get(row.topic)
            error, attempts = (own.error, own.attempts) if own else (None, 0)
            if own and own.state != "due":
                why = f"It was given up on ({error})." if own.state == "dead" else None
                yield row, Way(name, "receiver", own.state, own.at, why, error, attempts)
            elif own or not row.position or row.position > position:  # or else the receiver started after it
                at = head.at if head else tx.now
                at = max(tx.now, min(at, probe) if probe and head and head.in_doubt else at)
                if whole:
                    why, next_try = whole[0], whole[1] and max(whole[1], tx.now)
                elif head and head.error and head.position != row.position:
                    why, next_try = f"An earlier event of its own has to go first ({head.error}).", at
                else:
                    why, next_try = f"Its last try failed ({error})." if error else "It is due.", at
                yield row, Way(name, "receiver", "waiting", next_try, why, error, attempts)


def _wait_of_all(tx: Transaction, name: str) -> tuple[str, datetime | None] | None:
    """Why all of a receiver's messages wait, and until when."""
    state = deliveries.state_of(tx, name)
    if state.trouble == "disabled":
        return f"The receiver is disabled ({state.error}).", None
    if pause := tx.paused(f"announce:{name}"):
        return "Announcements are paused.", pause.until
    if state.trouble:
        return f"The receiver is {state.trouble} ({state.error}).", state.next_try or tx.now
    return None


def _to_listeners(tx: Transaction, rows: Sequence[Any]) -> Iterator[tuple[Any, Way]]:
    """An event may be owed to several conversations. The one that is worst off counts."""
    rows = [row for row in rows if to_tell(row)]
    if not (read_to := listeners.positions(tx) if rows else {}):
        return
    owed = {
        (each.listener, each.position): each for each in listeners.owed_of(tx, [row.position for row in rows])
    }
    ends = sorted(listeners.ended_of(tx, [row.id for row in rows]), key=lambda each: each.state == "skipped")
    ended = {(each.listener, each.event_id): each for each in ends}
    for name, position in read_to.items():
        paused = "Announcements are paused." if tx.paused(f"announce:{name}") else None
        for row in rows:
            if own := owed.get((name, row.position)):
                why, at = (
                    paused or "The listener has not taken it.",
                    None if paused else max(own.due_at, tx.now),
                )
                yield row, Way(name, "listener", "waiting", at, why, attempts=own.attempts)
            elif end := ended.get((name, row.id)):
                yield row, Way(name, "listener", end.state, end.at)
            elif not row.position or row.position > position:
                yield (
                    row,
                    Way(name, "listener", "waiting", why=paused or "The listener has not read this far."),
                )
