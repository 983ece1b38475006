"""Events, as CloudEvents 1.0 in JSON."""

import uuid
from datetime import datetime
from typing import Any, Literal, Self

from pydantic import Field

from ledger.model.cards import StoredCard
from ledger.model.operation import Json, Operation
from ledger.receipts import CardReceipt, Receipt, Record
from ledger.receipts.steps import MissingTool

ERA_SIZE = 10**10  # positions. Each restore starts an era, and a sequence still fits 64 bits.


class EventData(Record):
    conversation: str | None  # null for a card that nobody has been shown yet
    also_tell: list[str] = Field(default_factory=list)  # other conversations that asked for the same thing
    revision: int
    from_: str | None = Field(alias="from")
    to: str | None
    by: str
    receipt: Receipt | CardReceipt | MissingTool
    notify: bool  # the outcome is news to the person
    inline: bool  # the call that caused it was handed this receipt
    corrects: int | None = None  # the revision whose message this one takes back


class Event(Record):
    specversion: Literal["1.0"] = "1.0"
    id: str
    source: str
    type: str
    subject: str
    time: datetime
    datacontenttype: Literal["application/json"] = "application/json"
    sequence: str  # the feed's cursor; padded, because CloudEvents compares it as text
    data: EventData

    @classmethod
    def from_row(cls, row: Any, source: str, era: int) -> Self:
        return cls(
            id=row.uid,
            source=source,
            type=row.type,
            subject=row.subject,
            time=row.time,
            sequence=sequence_of(era, row.position),
            data=row.data,
        )


def sequence_of(era: int, position: int) -> str:
    return f"{era * ERA_SIZE + position:020d}"


def topic_of(thing: Operation | StoredCard) -> str:
    return f"{'operation' if isinstance(thing, Operation) else 'card'}/{thing.id}"


def owner_of(topic: str, kind: Literal["operation", "card"]) -> int | None:
    """The id in a topic, if the topic is of that kind."""
    found, _, number = topic.partition("/")
    return int(number) if found == kind else None


def new_row(
    kind: str, *, topic: str, subject: str, data: EventData | Json, now: datetime, revision: int | None
) -> Json:
    """An event as the store takes it. `revision` is given if the event is that revision's one event."""
    return {
        "uid": str(uuid.uuid4()),
        "topic": topic,
        "revision": revision,
        "type": f"trueup.{kind}",
        "subject": subject,
        "time": now,
        "data": data,
    }
