"""What new issues and comments share. Each carries our key, and is found again by it."""

from abc import abstractmethod
from collections.abc import AsyncGenerator, Mapping, Sequence
from datetime import UTC, datetime, timedelta
from typing import Any, TypeVar

from executors.github.api import Api, OutOfSight
from executors.github.reading import Record, digest, marker, readable
from executors.github.settings import CommentParams, NewIssueParams
from ledger.actions import (
    Absent,
    Action,
    Allowed,
    Call,
    Contract,
    Duplicated,
    Finding,
    Inconclusive,
    Intent,
    Listed,
    Page,
    Refused,
    Succeeded,
    Verdict,
)
from ledger.actions.port import FORGOTTEN
from ledger.model.operation import Json, Operation
from ledger.model.states import State, Stuck

P = TypeVar("P", NewIssueParams, CommentParams)

_CLOCK_MARGIN = timedelta(days=1)  # `since` is read on the provider's clock


class Post(Action[P]):
    contract = Contract(lookup_lag=timedelta(minutes=5))
    verb = "posted"
    scans = True
    noun: str

    def __init__(self, api: Api) -> None:
        self._api = api
        self._scanned_author = ""

    @abstractmethod
    def collection(self, params: P) -> str:
        """The path that it is posted to, and listed at."""

    @abstractmethod
    def place(self, reference: str) -> str:
        """The path that one is read at."""

    @abstractmethod
    def everywhere(self) -> str:
        """The path that all of the repository's are listed at."""

    def belongs(self, params: P, record: Record) -> bool:
        return True

    def filters(self, author: str) -> dict[str, str]:
        return {}

    async def every(self, params: P, filters: dict[str, str], call: Call) -> list[Any]:
        return await self._api.every(call, self.collection(params), **filters)

    def found(self, params: P, record: Record) -> Succeeded:
        return Succeeded(
            reference=record.reference, url=record.url, confirmed=record.shown, after={self.noun: "posted"}
        )

    async def snapshot(self, params: P, call: Call) -> Json:
        """Who posts it. A lookup goes by this, whoever's token it has by then."""
        try:
            return {"author": await self._api.author(call)}
        except OutOfSight:
            return {"author": None}

    def changes(self, params: P | None, shown: Json, now: Json) -> str | None:
        return None

    async def check(self, intent: Intent[P], in_flight: Sequence[Operation], call: Call) -> Verdict:
        if not _author(intent):  # a lost answer could never be settled
            return Refused("author_unknown", "the token does not say whose it is, and no author is set")
        return Allowed()

    def payload(self, intent: Intent[P]) -> Json:
        return {"body": f"{marker(intent.key)}\n\n{intent.params.body}"}

    def fields(self, intent: Intent[P]) -> Json:
        return self.payload(intent)

    async def submit(self, intent: Intent[P], call: Call) -> Finding:
        answer = await self._api.write(call, "POST", self.collection(intent.params), self.fields(intent))
        if not isinstance(answer, Record):
            return answer
        if answer.key != intent.key:
            return Inconclusive("unreadable_answer")
        if record := await self._api.read_back(call, self.place(answer.reference), answer):
            return self.found(intent.params, record)
        return Inconclusive("not_read_back", answer.reference)

    async def lookup(self, batch: Sequence[Intent[P]], call: Call) -> Mapping[str, Finding]:
        findings: dict[str, Finding] = {}
        for author in {_author(intent) for intent in batch}:
            theirs = [intent for intent in batch if _author(intent) == author]
            findings |= await self._find_all(theirs, author or await self._api.author(call), call)
        return findings

    async def scan(
        self, since: datetime | None, until: datetime | None, call: Call
    ) -> AsyncGenerator[Page, None]:
        """The lists have no upper bound. Only the author's records count, since anyone can copy a marker."""
        author = self._scanned_author = (await self._api.author(call)).casefold()
        filters = self.filters(author) | ({"since": _stamp(since)} if since else {})
        async for items, more, clock in self._api.pages(call, self.everywhere(), **filters):
            ours = (each for each in map(Record.read, items) if each.author.casefold() == author)
            yield Page([Listed(each.reference, each.key, vars(each)) for each in ours], more, clock)

    def read_listed(self, intent: Intent[P], record: Json | None) -> Finding | None:
        if (_author(intent) or "").casefold() not in ("", self._scanned_author):
            return None
        if record is None:
            return Absent()
        return self._read(intent, Record(**record)) if self.belongs(intent.params, Record(**record)) else None

    async def _find_all(self, batch: Sequence[Intent[P]], author: str, call: Call) -> dict[str, Finding]:
        """A batch shares one collection, so it is listed once."""
        since = min(intent.operation.created_at for intent in batch) - _CLOCK_MARGIN
        filters = self.filters(author)
        if not any(intent.operation.undated for intent in batch):
            filters |= {"since": _stamp(since)}
        try:
            items = await self.every(batch[0].params, filters, call)
        except OutOfSight as gone:
            return await self._out_of_sight(batch, gone, call)
        records = list(readable(items))
        # A record can be on two pages, when a new one pushes it along.
        ours = {r.reference: r for r in records if r.author.casefold() == author.casefold()}
        findings: dict[str, Finding] = {}
        for intent in batch:
            try:
                findings[intent.key] = await self._find(intent, list(ours.values()), call)
            except OutOfSight as gone:
                findings |= await self._out_of_sight([intent], gone, call)
            if isinstance(findings[intent.key], Absent) and len(records) < len(items):
                findings[intent.key] = Inconclusive("unreadable_answer")  # it may be the one left out
        return findings

    async def _find(self, intent: Intent[P], ours: Sequence[Record], call: Call) -> Finding:
        matches, reference = [each for each in ours if each.key == intent.key], intent.operation.reference
        if len(matches) > 1:
            return Duplicated(tuple(sorted(match.reference for match in matches)))
        if not (matches or reference):
            return Absent()
        record = matches[0] if matches else await self._api.read(call, self.place(reference or ""))
        return self._read(intent, record)

    def _read(self, intent: Intent[P], record: Record) -> Finding:
        found = self.found(intent.params, record)
        if not (_was_seen(intent) and record.reference == intent.operation.reference):
            return found
        same_text = record.text_digest == digest(self.payload(intent)["body"])
        intact = (
            same_text or intent.params.body == FORGOTTEN
        ) and found.explanation == intent.operation.explanation
        return intent.as_settled(after={self.noun: "posted" if intact else "edited"})

    async def _out_of_sight(
        self, batch: Sequence[Intent[P]], gone: OutOfSight, call: Call
    ) -> dict[str, Finding]:
        removed = any(map(_was_seen, batch)) and await self._api.was_removed(call, gone)

        def finding(intent: Intent[P]) -> Finding:
            if removed and _was_seen(intent):
                return intent.as_settled(after={self.noun: "gone"})
            unsettled = intent.operation.state is State.UNKNOWN
            return Inconclusive(gone.reason, flag=Stuck.MISMATCH if unsettled else None)

        return {intent.key: finding(intent) for intent in batch}


def _stamp(moment: datetime) -> str:
    return f"{moment.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"


def _author(intent: Intent[P]) -> str | None:
    return (intent.operation.before or {}).get("author")


def _was_seen(intent: Intent[P]) -> bool:
    """It succeeded on the provider's word, and not only on an operator's."""
    return intent.operation.state is State.SUCCEEDED and bool(intent.operation.confirmed)
