"""What the verbs share: read the row, write under a guard, read it back, and find it again."""

import asyncio
from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from datetime import timedelta
from typing import Annotated, TypeVar

from pydantic import Field, StrictInt, StrictStr

from ledger.actions import (
    Absent,
    Action,
    Allowed,
    Call,
    Contract,
    Failed,
    Finding,
    Inconclusive,
    Intent,
    Inverse,
    Json,
    NeedsApproval,
    NotSent,
    Operation,
    Outcome,
    Params,
    Refused,
    Rejected,
    State,
    Stuck,
    Succeeded,
    Trouble,
    Verdict,
    format_date,
    parse_iso_date,
)

from .settings import RecordsSettings
from .table import RecordTable, StatementRefused, WriteResult, satisfies

OBSERVED = "observed"
T = TypeVar("T")

_REFUSALS = {
    "row_not_found": "there is no such {noun}",
    "id_not_unique": "more than one {noun} has that id",
    "row_removed": "the database would have removed the {noun}, so it was left as it was",
    "read_only": "the database is read-only",
    "permission_denied": "the database does not allow it",
    "rule_violated": "it breaks a rule of the database",
    "table_does_not_fit": "the table is not as the settings describe it",
}


class RowParams(Params):
    id: (
        Annotated[StrictInt, Field(ge=-(2**63), lt=2**63)]
        | Annotated[StrictStr, Field(min_length=1, max_length=200)]
    )


P = TypeVar("P", bound=RowParams)


def show(name: str, value: object) -> str:
    if name == "due" and (day := parse_iso_date(value)) and not str(value)[11:19].strip("0:"):
        return format_date(day)
    return "empty" if value is None or value == "" else " ".join(str(value).split())[:200]


def describe(row: Json, names: Sequence[str], tense: str = "is now") -> str:
    return " and ".join(f"its {'due date' if n == 'due' else n} {tense} {show(n, row.get(n))}" for n in names)


class RowAction(Action[P]):
    irreversible = False
    verb = "changed"

    def __init__(self, table: RecordTable, settings: RecordsSettings) -> None:
        self._table = table
        self.settings = settings
        self.description = self.description.format(noun=settings.noun, columns=", ".join(settings.updatable))
        self.leaves_marker = settings.marker_table is not None
        self.contract = Contract(
            # The marker table remembers keys for as long as its rows are kept.
            key_lifetime=timedelta(days=365) if settings.marker_table else None,
            lookup_lag=timedelta(seconds=1),
        )

    @abstractmethod
    def values(self, params: P) -> Json:
        """The values to write, by the names that a snapshot uses."""

    @abstractmethod
    def done(self, intent: Intent[P]) -> str:
        """Completes "Task 7 ..." for a write that we saw commit, as in "was marked done"."""

    def subject(self, params: P) -> str:
        return str(params.id)

    def name(self, params: P) -> str:
        return f"{self.settings.noun} {show('id', params.id)}"

    def words(self, intent: Intent[P]) -> str | None:
        operation, values, name = intent.operation, self.values(intent.params), self.name(intent.params)
        title, after = name[:1].upper() + name[1:], operation.after or {}
        if operation.outcome is Outcome.UNCHANGED:
            return f"{title} needed no change: {describe(after, list(values), 'was already')}."
        if operation.outcome is Outcome.PARTIAL:
            wrong = [each for each in values if not satisfies(after, {each: values[each]})]
            wanted = " and ".join(show(each, values[each]) for each in wrong)
            return f"The database changed {name}, but not as asked: {describe(after, wrong)}, not {wanted}."
        if operation.outcome is not Outcome.DONE:
            return None
        if operation.reason == OBSERVED:
            return f"{title} was checked: {describe(after, list(values))}."
        since = f" It has been changed again since: {operation.explanation}." if operation.explanation else ""
        return f"{title} {self.done(intent)}.{since}"

    async def snapshot(self, params: P, call: Call) -> Json:
        """Empty if there is no such row, which the check then refuses."""
        try:
            return await self._ask(call, "read", params, self._table.read, params.id)
        except StatementRefused as refusal:
            if refusal.reason in ("row_not_found", "id_not_unique"):
                return {}
            raise _trouble(refusal) from None

    def changes(self, params: P | None, shown: Json, now: Json) -> str | None:
        if params and satisfies(now, self.values(params)):
            return None  # nothing will be written
        return describe(now, [name for name in shown if name in now and shown[name] != now[name]]) or None

    def inverse(self, intent: Intent[P]) -> Inverse | None:
        before, names = intent.operation.before or {}, self.values(intent.params).keys()
        former = {name: before[name] for name in names if name in before}
        return (
            Inverse("restore", {"id": intent.params.id, "values": former}) if names == former.keys() else None
        )

    async def check(self, intent: Intent[P], in_flight: Sequence[Operation], call: Call) -> Verdict:
        row, values = intent.operation.before, self.values(intent.params)
        if not row:
            return Refused("row_not_found", f"there is no such {self.settings.noun}, or more than one")
        if "due" in values and row.get("approver") and not satisfies(row, values):
            return NeedsApproval(str(row["approver"]), explanation=describe(row, ["due"], "is"), facts=row)
        return Allowed(row)

    def payload(self, intent: Intent[P]) -> Json:
        return {"table": self.settings.table, "id": intent.params.id, "values": self.values(intent.params)}

    async def submit(self, intent: Intent[P], call: Call) -> Finding:
        params, values = intent.params, self.values(intent.params)
        change = (intent.key, params.id, intent.operation.before or {}, values)
        try:
            written = await self._ask(call, "update", params, self._table.write, *change)
        except StatementRefused as refusal:
            if refusal.reason in _REFUSALS:
                return Rejected(refusal.reason, _REFUSALS[refusal.reason].format(noun=self.settings.noun))
            return (Inconclusive if refusal.reason == "commit_unconfirmed" else NotSent)(refusal.reason)
        finding = self._judge(intent, written)
        if written.result != "written" or not isinstance(finding, Succeeded):
            return finding
        try:
            now = await self._ask(call, "read back", params, self._table.read, params.id)
        except (StatementRefused, Trouble):
            return finding  # the commit was acknowledged, and the row was read inside it
        edited = [name for name in values if now[name] != written.after[name]]
        return replace(finding, explanation=describe(now, edited) or None)

    async def lookup(self, batch: Sequence[Intent[P]], call: Call) -> Mapping[str, Finding]:
        try:
            return {intent.key: await self._find(intent, call) for intent in batch}
        except StatementRefused as refusal:
            raise _trouble(refusal) from None

    async def _find(self, intent: Intent[P], call: Call) -> Finding:
        params, operation, values = intent.params, intent.operation, self.values(intent.params)
        if operation.state is State.SUCCEEDED:
            return intent.as_settled()
        if self.settings.marker_table:
            written = await self._ask(call, "find marker", params, self._table.find_marker, intent.key)
            return self._judge(intent, written) if written else Absent()
        if operation.state is State.FAILED:
            return Absent()
        row, before = await self.snapshot(params, call), operation.before or {}
        if row and satisfies(row, values):
            return Succeeded(confirmed=self._confirmed(params, row), after=row, reason=OBSERVED)
        if row and (operation.imported or all(row[name] == before.get(name) for name in values)):
            return Absent()
        found = {name: row[name] for name in values} if row else {"row": "gone"}
        return Inconclusive("changed_by_someone", flag=Stuck.MISMATCH, found=found, asked=values)

    def _judge(self, intent: Intent[P], written: WriteResult) -> Finding:
        after, params = written.after, intent.params
        if written.result == "cancelled":
            return Rejected("not_applied", "the database took the update and left the row as it was")
        if written.result == "changed":
            change = f"it has just been changed, and {self.changes(None, written.before, after)}"
            if intent.operation.attempts > 1:
                return Rejected("record_changed", change)
            return Failed(reason="record_changed", explanation=change, after=after)
        found = Succeeded(confirmed=self._confirmed(params, after), before=written.before, after=after)
        if written.result == "already":
            return replace(found, outcome=Outcome.UNCHANGED)
        if satisfies(after, self.values(params)):
            return found
        return replace(found, outcome=Outcome.PARTIAL, reason="rewritten")

    def _confirmed(self, params: P, row: Json) -> Json:
        return {"id": params.id} | {name: row[name] for name in self.values(params)}

    async def _ask(self, call: Call, what: str, params: P, query: Callable[..., T], *args: object) -> T:
        async with call.request(f"{what} {self.settings.table}", {"id": params.id}) as exchange:
            try:
                answer = await asyncio.to_thread(query, *args)
            except StatementRefused as refusal:
                exchange.error = refusal.reason
                raise
            exchange.answer = vars(answer) if isinstance(answer, WriteResult) else answer
            return answer


def _trouble(refusal: StatementRefused) -> Trouble:
    return Trouble(refusal.reason, outage=refusal.reason == "unreachable")
