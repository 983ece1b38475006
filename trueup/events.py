"""Events, as CloudEvents 1.0 in JSON."""

from datetime import datetime
from typing import Literal

from pydantic import Field

from trueup.cards import CardReceipt
from trueup.receipts import Json, Receipt, Record


class MissingTool(Record):
    """In the place of a receipt, for `trueup.notice.missing_tool`."""

    tool: str
    promised_by: list[str]
    workspace: str
    message_id: str
    text: str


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
    metadata: Json | None = None  # as the operation or the card was given it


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
