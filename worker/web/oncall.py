"""The operator's views and levers. Each calls what the command of the same name calls."""

from datetime import timedelta
from typing import Annotated, Any, Literal

from fastapi import APIRouter
from pydantic import BaseModel, BeforeValidator, Field, WithJsonSchema

from ledger import Ledger, Receipt, State
from ledger.actions import runtime
from ledger.admin import pauses, resend, rulings
from ledger.admin.status import Status
from ledger.admin.stuck import Group, read_groups
from ledger.aio import in_thread
from ledger.model.acts import Pause, Who
from ledger.model.errors import NotAllowed
from ledger.model.section import parse_duration
from ledger.operations.lookup.reconcile import Reconciler
from worker.web.access import OPERATOR, VIEWER, Caller
from worker.web.common import Body, Name, Plain
from worker.web.paths import KEY

router = APIRouter(prefix="/v1", tags=["on call"])

Operator = Annotated[Caller, OPERATOR]
Length = Annotated[
    timedelta, BeforeValidator(parse_duration), WithJsonSchema({"type": "string", "examples": ["4h"]})
]


class Why(Body):
    reason: str = Field(min_length=1)
    operator: str | None = Field(
        default=None, max_length=100, description="Recorded beside the token's name."
    )

    def who(self, caller: Caller) -> Who:
        return Who(caller.signed(self.operator), self.reason)


class Ruling(Why):
    revision: int | None = Field(default=None, description="Fail if the operation has moved on from this.")


class Resolution(Ruling):
    state: Literal["succeeded", "failed", "pending"] = Field(alias="as")
    reference: Name | None = None


class Note(Ruling):
    snooze: Length | None = None


class Resend(Ruling):
    despite_others: bool = False
    dry_run: bool = False


class Resent(BaseModel):
    sent: bool
    refusal: str | None
    others: list[dict[str, Any]] = Field(description="What else the provider holds on the same subject.")
    receipt: Receipt


class Resumption(Why):
    what: Literal["writes", "lookups", "announcements"]
    name: Name | None = None


class Pausing(Resumption):
    length: Length | None = Field(default=None, alias="for")


@router.get("/status", dependencies=[VIEWER])
async def get_status(ledger: Plain) -> Status:
    return await in_thread(ledger.admin.status)


@router.get("/stuck", dependencies=[VIEWER])
async def get_stuck(ledger: Plain) -> list[Group]:
    return await in_thread(ledger.context.store.read, read_groups, ledger.context)


@router.post(f"/operations/{KEY}/reconcile")
async def reconcile(key: str, ledger: Plain, caller: Operator) -> Receipt:
    """Looks it up now. Never sends."""

    def look() -> Receipt:
        [result] = runtime.run(Reconciler(ledger.context, by=caller.name).run([ledger.operation(key)]))
        return Receipt.of(result.after)

    return await in_thread(look)


@router.post(f"/operations/{KEY}/resolve")
async def resolve(key: str, body: Resolution, ledger: Plain, caller: Operator) -> Receipt:
    return await _rule(ledger, key, body, caller, rulings.resolve, State(body.state), body.reference)


@router.post(f"/operations/{KEY}/cancel")
async def cancel(key: str, body: Ruling, ledger: Plain, caller: Operator) -> Receipt:
    return await _rule(ledger, key, body, caller, rulings.cancel)


@router.post(f"/operations/{KEY}/note")
async def note(key: str, body: Note, ledger: Plain, caller: Operator) -> Receipt:
    return await _rule(ledger, key, body, caller, rulings.note, body.snooze)


@router.post(f"/operations/{KEY}/resend", name="resend")
async def resend_one(key: str, body: Resend, ledger: Plain, caller: Operator) -> Resent:
    """Looks it up, and sends it again under its key if that is safe. If not, `refusal` says why."""

    def send() -> Resent:
        context, who, operation = ledger.context, body.who(caller), ledger.operation(key)
        rulings.require_revision(operation, body.revision)
        looking = resend.preview(
            context, [operation], despite_others=body.despite_others, dry_run=body.dry_run
        )
        [seen] = runtime.run(looking)
        operation, refusal = seen.operation, seen.refusal
        if not (refusal or body.dry_run):
            [result] = runtime.run(resend.resend(context, who, [seen]))
            operation, refusal = result.require_operation(), result.refusal
        sent = not (refusal or body.dry_run)
        return Resent(sent=sent, refusal=refusal, others=list(seen.others), receipt=Receipt.of(operation))

    return await in_thread(send)


@router.post("/pause")
async def pause(body: Pausing, ledger: Plain, caller: Operator) -> Pause:
    write, who = ledger.context.store.write, body.who(caller)
    return await in_thread(write, pauses.pause, ledger.settings, who, body.what, body.name, body.length)


@router.post("/resume")
async def resume(body: Resumption, ledger: Plain, caller: Operator) -> list[Pause]:
    """Returns the pauses that it ended."""
    return await in_thread(ledger.context.store.write, pauses.resume, body.who(caller), body.what, body.name)


async def _rule(ledger: Ledger, key: str, body: Ruling, caller: Caller, rule: Any, *more: object) -> Receipt:
    [result] = await in_thread(rule, ledger.context, body.who(caller), {key: body.revision}, *more)
    operation = result.require_operation()
    if result.refusal:
        raise NotAllowed(result.refusal)
    return Receipt.of(operation)
