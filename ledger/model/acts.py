"""What operators do, with who and why."""

import secrets
from dataclasses import dataclass, field
from datetime import UTC, datetime

from ledger.model.errors import InvalidRequest
from ledger.model.operation import Json
from trueup.cleaning import MAX_TEXT, UNSTORABLE

# What can be paused, and how the names of its lanes start.
KINDS = {"writes": "send", "lookups": "lookup", "announcements": "announce"}
JOB = "job:"  # with its id, the batch of a job's acts


@dataclass(frozen=True, slots=True)
class Who:
    operator: str
    reason: str = field(repr=False)
    # The history shows the acts of one kind that share it as one entry.
    batch: str = field(default_factory=lambda: secrets.token_hex(8), compare=False, repr=False, kw_only=True)

    def __post_init__(self) -> None:
        for what, text, most in (("operator", self.operator, 255), ("reason", self.reason, MAX_TEXT)):
            if not (isinstance(text, str) and text.strip()) or len(text) > most or UNSTORABLE.search(text):
                raise InvalidRequest(
                    f"The {what} is required: text of up to {most:,} characters, with no NUL."
                )

    def act(self, kind: str, at: datetime, **detail: object) -> "Act":
        filled = {name: value for name, value in detail.items() if value is not None}
        return Act(
            at=at, kind=kind, operator=self.operator, reason=self.reason, detail=filled, batch=self.batch
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class Act:
    at: datetime
    kind: str  # the command's name
    operator: str
    reason: str = field(repr=False)
    detail: Json
    batch: str | None = field(default=None, compare=False, repr=False)

    @property
    def job(self) -> int | None:
        return int(self.batch.removeprefix(JOB)) if self.batch and self.batch.startswith(JOB) else None


@dataclass(frozen=True, slots=True, kw_only=True)
class Pause:
    what: str  # a key of KINDS
    name: str | None  # of the provider or receiver; None for all
    operator: str
    reason: str = field(repr=False)
    at: datetime
    until: datetime | None

    @property
    def lane(self) -> str:
        return f"{KINDS[self.what]}:{self.name or '*'}"

    def end(self) -> datetime:
        """To compare by. A pause until resumed ends last."""
        return self.until or datetime.max.replace(tzinfo=UTC)

    def covers(self, lane: str) -> bool:
        return self.lane in (lane, f"{lane.partition(':')[0]}:*")


def name_of(lane: str) -> str:
    """As in "writes of stripe"."""
    work, _, name = lane.partition(":")
    what = next(word for word, each in KINDS.items() if each == work)
    return f"all {what}" if name == "*" else f"{what} {'to' if work == 'announce' else 'of'} {name}"
