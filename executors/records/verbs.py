"""Complete, reschedule, reassign and update, and restore, which undoes them."""

import re
from collections.abc import Collection, Sequence
from datetime import date
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, StrictBool, StrictFloat, StrictInt, StrictStr

from ledger.actions import (
    Call,
    FollowUp,
    Intent,
    Inverse,
    Json,
    Operation,
    Outcome,
    Refused,
    State,
    Verdict,
    format_date,
)

from .settings import RecordsSettings
from .table import RecordTable, satisfies
from .write import RowAction, RowParams, describe, show

_DAY = r"\d{4}-\d\d-\d\d"


def _no_timestamps(value: object) -> object:
    if not isinstance(value, date) and not re.fullmatch(_DAY, str(value)):
        raise ValueError("write the date as in 2026-10-16")
    return value


class RescheduleParams(RowParams):
    due: Annotated[date, BeforeValidator(_no_timestamps)]


class ReassignParams(RowParams):
    owner: Annotated[StrictStr, Field(min_length=1, max_length=200)] | StrictInt


class UpdateParams(RowParams):
    values: dict[str, StrictStr | StrictBool | StrictInt | StrictFloat | None] = Field(min_length=1)


class Complete(RowAction[RowParams]):
    params = RowParams
    description = "Mark a {noun} as done."

    def values(self, params: RowParams) -> Json:
        return {"status": self.settings.done_value}

    def summary(self, params: RowParams) -> str:
        return f"the request to close {self.name(params)}"

    def done(self, intent: Intent[RowParams]) -> str:
        return "was marked done"


class Reschedule(RowAction[RescheduleParams]):
    params = RescheduleParams
    description = "Change a {noun}'s due date. It may need approval."

    def values(self, params: RescheduleParams) -> Json:
        return {"due": params.due.isoformat()}

    def summary(self, params: RescheduleParams) -> str:
        return f"the change of {self.name(params)}'s due date to {format_date(params.due)}"

    def done(self, intent: Intent[RescheduleParams]) -> str:
        return f"was moved{_origin(intent, 'due')} to {format_date(intent.params.due)}"

    def inverse(self, intent: Intent[RescheduleParams]) -> Inverse | None:
        """By the same verb, which a policy knows, unless that would lose a time of day."""
        was = (intent.operation.before or {}).get("due")
        if re.fullmatch(_DAY, str(was)):
            return Inverse("reschedule", {"id": intent.params.id, "due": was})
        return super().inverse(intent)


class Reassign(RowAction[ReassignParams]):
    params = ReassignParams
    description = "Give a {noun} to another owner."

    def __init__(self, table: RecordTable, settings: RecordsSettings) -> None:
        super().__init__(table, settings)
        self.has_follow_up = settings.notify is not None

    def values(self, params: ReassignParams) -> Json:
        return {"owner": params.owner}

    def summary(self, params: ReassignParams) -> str:
        return f"the change of {self.name(params)}'s owner to {show('owner', params.owner)}"

    def done(self, intent: Intent[ReassignParams]) -> str:
        return f"was reassigned{_origin(intent, 'owner')} to {show('owner', intent.params.owner)}"

    def words(self, intent: Intent[ReassignParams]) -> str | None:
        said = super().words(intent)
        return f"{said} {self._notified(intent)}" if said and not intent.operation.imported else said

    def inverse(self, intent: Intent[ReassignParams]) -> Inverse | None:
        if was := (intent.operation.before or {}).get("owner"):
            return Inverse("reassign", {"id": intent.params.id, "owner": was})
        return super().inverse(intent)

    def follow_up(self, intent: Intent[ReassignParams]) -> FollowUp | None:
        notify = self.settings.notify
        names = {"owner": intent.params.owner, "id": intent.params.id, "actor": intent.operation.actor}
        return FollowUp(notify.action, _fill(notify.params, names)) if notify else None

    def _notified(self, intent: Intent[ReassignParams]) -> str:
        operation, owner = intent.operation, show("owner", intent.params.owner)
        if operation.outcome is not Outcome.DONE or not (self.has_follow_up or operation.follow_up):
            return "Nobody was notified."
        match (operation.follow_up or {}).get("state", State.REQUESTED):
            case State.SUCCEEDED:
                return f"A notification was sent to {owner}."
            case State.FAILED:
                return f"The notification to {owner} failed, so nobody was notified."
            case State.REQUESTED:
                return "Nobody has been notified yet."
        return f"The notification to {owner} is not confirmed yet."


class Update(RowAction[UpdateParams]):
    params = UpdateParams
    description = "Set some of these fields of a {noun}: {columns}."

    def values(self, params: UpdateParams) -> Json:
        return dict(params.values)

    def summary(self, params: UpdateParams) -> str:
        changes = " and ".join(
            f"{show('', name)} to {show(name, value)}" for name, value in params.values.items()
        )
        return f"the change of {self.name(params)}'s {changes}"

    def done(self, intent: Intent[UpdateParams]) -> str:
        return f"was updated: {describe(intent.operation.after or {}, list(intent.params.values))}"

    def allowed(self, operation: Operation) -> Collection[str]:
        return self.settings.updatable

    async def check(
        self, intent: Intent[UpdateParams], in_flight: Sequence[Operation], call: Call
    ) -> Verdict:
        if barred := sorted(intent.params.values.keys() - self.allowed(intent.operation)):
            return Refused("column_not_allowed", f"{show('', barred[0])} cannot be changed from here")
        return await super().check(intent, in_flight, call)


class Restore(Update):
    description = "Put back what a card's answer changed in a {noun}."
    offered = False

    def allowed(self, operation: Operation) -> Collection[str]:
        """Only a card says which row it expects, so this is no way round `updatable` for other callers."""
        written = {"status", "due", "owner", *self.settings.updatable}
        return written.intersection(operation.expected or ())

    def done(self, intent: Intent[UpdateParams]) -> str:
        was_done = satisfies(intent.operation.before or {}, {"status": self.settings.done_value})
        what = "reopened" if was_done and "status" in intent.params.values else "put back"
        return f"was {what}: {describe(intent.operation.after or {}, list(intent.params.values))}"


def _origin(intent: Intent[Any], name: str) -> str:
    was = (intent.operation.before or {}).get(name)
    return f" from {show(name, was)}" if was else ""


def _fill(template: Any, names: Json) -> Any:
    if isinstance(template, dict):
        return {name: _fill(value, names) for name, value in template.items()}
    if not isinstance(template, str):
        return template
    return re.sub(r"\{(owner|id|actor)\}", lambda match: str(names[match[1]]), template)
