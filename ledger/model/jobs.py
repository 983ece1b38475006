"""A job: one act on many operations, which is previewed, stored, and carried out by the worker."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from enum import StrEnum

from ledger.model.errors import InvalidRequest
from ledger.model.states import State

VERBS = ("reconcile", "resend", "resolve", "cancel", "note")
MAX_ROWS = 10_000
PREVIEW_KEEPS = timedelta(hours=1)
LONGEST_RUN = timedelta(hours=24)  # for making a preview, and again for carrying it out


class JobState(StrEnum):
    PREVIEWING = "previewing"
    READY = "ready"
    RUNNING = "running"
    DONE = "done"
    STOPPED = "stopped"
    EXPIRED = "expired"


class RowState(StrEnum):
    UNCHECKED = "unchecked"  # the preview has still to look it up
    TODO = "todo"  # in a job that has ended: it was not reached
    SKIPPED = "skipped"
    DONE = "done"


UNDER_WAY = (JobState.PREVIEWING, JobState.READY, JobState.RUNNING)


@dataclass(frozen=True)
class Plan:
    """What is done to each operation."""

    verb: str
    state: State | None = None  # the verdict of `resolve`
    snooze: timedelta | None = None  # of `note`

    def __post_init__(self) -> None:
        if self.verb not in VERBS:
            raise InvalidRequest(f"A job can: {', '.join(VERBS)}.")
        if (self.verb == "resolve") != (self.state is not None):
            raise InvalidRequest("A job that resolves needs a verdict, and no other job takes one.")
        if self.snooze is not None and self.verb != "note":
            raise InvalidRequest("Only a note can snooze.")


@dataclass(frozen=True, kw_only=True)
class Tally:
    """The rows of a job that have the same state and result."""

    state: RowState
    result: str | None
    count: int
    totals: dict[str, int]  # minor units, by currency


@dataclass(frozen=True, kw_only=True)
class Job:
    id: int
    verb: str
    plan: Plan
    state: JobState
    created_at: datetime
    created_by: str
    expires_at: datetime | None  # when it ends by itself, unless it has moved on by then
    started_at: datetime | None
    started_by: str | None
    reason: str | None = field(repr=False)
    ended_at: datetime | None
    stopped_by: str | None
    waiting: str | None  # why it is not moving
    total: int
    tallies: list[Tally]
    with_others: int  # rows of a resend that are skipped unless it is started despite other records

    @property
    def ended(self) -> bool:
        return self.state not in UNDER_WAY

    def count(self, *states: RowState) -> int:
        return sum(each.count for each in self.tallies if each.state in states)

    def money(self, *states: RowState) -> dict[str, int]:
        return dict(sum((Counter(each.totals) for each in self.tallies if each.state in states), Counter()))


@dataclass(frozen=True, kw_only=True)
class JobRow:
    """One operation's part in a job."""

    position: int
    key: str
    revision: int  # as it was previewed
    summary: str = field(repr=False)
    amount: int | None
    currency: str | None
    state: RowState
    result: str | None  # why it is skipped, or what came of it
    others: list[str]  # the references of the other records that the preview found on its subject
    operation_state: State  # as it stands now


@dataclass(frozen=True, kw_only=True)
class StoredJob:
    id: int = 0
    verb: str
    verdict: State | None = None
    snooze: int | None = None  # seconds
    providers: list[str]
    state: JobState
    created_at: datetime
    created_by: str
    expires_at: datetime
    started_at: datetime | None = None
    started_by: str | None = None
    reason: str | None = field(default=None, repr=False)
    ended_at: datetime | None = None
    stopped_by: str | None = None

    due_at: datetime | None = None  # a lease moves it to its own end, in case its holder dies
    leased: bool = False  # it stays so if the holder dies, which tells the next one to look for its acts
    lease_token: int = 0
    batch_size: int = 1  # it doubles while the provider answers
    setbacks: int = 0  # batches in a row that met trouble
    trouble: str | None = None  # what the last of them met

    @property
    def plan(self) -> Plan:
        return Plan(self.verb, self.verdict, None if self.snooze is None else timedelta(seconds=self.snooze))

    def state_at(self, now: datetime) -> JobState:
        """Expiry is not stored, so it needs no worker."""
        return JobState.EXPIRED if self.state in UNDER_WAY and self.expires_at <= now else self.state


@dataclass(frozen=True, kw_only=True)
class StoredRow:
    """It holds none of a person's words."""

    job_id: int = 0
    position: int
    operation_id: int
    provider: str
    revision: int
    attempts: int
    amount: int | None
    currency: str | None
    state: RowState
    result: str | None = None
    others: list[str] | None = None
    tries: int = 0  # turns that came to nothing. Rows with fewer go first.
