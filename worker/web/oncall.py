"""The operator's views and levers. Each calls what the command of the same name calls."""

from collections.abc import Callable
from datetime import timedelta
from typing import Annotated, Any, Literal

from fastapi import APIRouter
from fastapi.responses import JSONResponse
from pydantic import AwareDatetime, BaseModel, BeforeValidator, Field, WithJsonSchema
from pydantic_core import to_jsonable_python

from ledger import CardReceipt, Receipt, State
from ledger.admin import Selection
from ledger.admin.card_levers import CardLevers, CardRuled
from ledger.admin.pauses import TooOld
from ledger.admin.rulings import Ruled
from ledger.admin.status import Status
from ledger.admin.stuck import Group
from ledger.aio import in_thread
from ledger.model.acts import Pause, Who
from ledger.model.operation import Json
from ledger.model.section import parse_duration
from ledger.receipts import as_receipt
from worker.web.access import OPERATOR, VIEWER, TokenHolder
from worker.web.common import Name, Plain, RequestBody
from worker.web.paths import KEY, LAST_KEY

router = APIRouter(prefix="/v1", tags=["on call"])

Operator = Annotated[TokenHolder, OPERATOR]
Length = Annotated[
    timedelta, BeforeValidator(parse_duration), WithJsonSchema({"type": "string", "examples": ["4h"]})
]


class Why(RequestBody):
    reason: str = Field(min_length=1)
    operator: str | None = Field(
        default=None, max_length=100, description="Recorded beside the token's name."
    )

    def who(self, caller: TokenHolder) -> Who:
        return Who(caller.signed(self.operator), self.reason)


class OptionalWhy(BaseModel):
    """Other fields are ignored."""

    reason: str | None = None
    operator: str | None = Field(default=None, max_length=100)


class Ruling(Why):
    revision: int | None = Field(default=None, description="Fail if the operation has moved on from this.")
    dry_run: bool = False


class Resolution(Ruling):
    state: Literal["succeeded", "failed", "pending"] = Field(alias="as")
    reference: Name | None = None


class Note(Ruling):
    snooze: Length | None = None


class Resend(Ruling):
    despite_others: bool = False


class Resent(BaseModel):
    sent: bool
    refusal: str | None
    others: list[dict[str, Any]] = Field(description="What else the provider holds on the same subject.")
    receipt: Receipt
    trouble: str | None = Field(default=None, description="Why the provider gave no clear answer.")


class Lanes(Why):
    what: Literal["writes", "lookups", "announcements"]
    name: Name | None = None


class Resumption(Lanes):
    too_old: TooOld = Field(default="hold", description="For writes that the pause kept past `send_within`.")
    dry_run: bool = False
    seen_at: AwareDatetime | None = Field(
        default=None, strict=False, description="A dry run's. What has grown too old since is held."
    )


class Pausing(Lanes):
    length: Length | None = Field(default=None, alias="for")
    replace: bool = Field(default=False, description="Without it, the longer of two pauses stands.")
    seen_at: AwareDatetime | None = Field(
        default=None,
        strict=False,
        description="When you looked. A pause that was made since is not shortened.",
    )


def _more_fields(*, in_list: bool = False, **fields: Json) -> dict[int | str, Json]:
    """Describes what an answer has gained, beside the released name of its schema, which clients import."""
    schema = {"items": {"properties": fields}} if in_list else {"properties": fields}
    return {200: {"content": {"application/json": {"schema": schema}}}}


_TEXT, _TEXT_OR_NULL = {"type": "string"}, {"anyOf": [{"type": "string"}, {"type": "null"}]}
_TOTALS = {"type": "object", "additionalProperties": {"type": "integer"}}
_LOAD = {"type": "object", "properties": {"count": {"type": "integer"}, "totals": _TOTALS}}
_LOOKED_UP = _more_fields(finding=_TEXT_OR_NULL, trouble=_TEXT_OR_NULL)
_PAUSED = _more_fields(change=_TEXT, previous={"anyOf": [{"type": "object"}, {"type": "null"}]}, text=_TEXT)
_RESUMED = _more_fields(
    in_list=True,
    waiting=_LOAD,
    too_old=_LOAD,
    held=_LOAD,
    lapsed=_LOAD,
    choice=_TEXT,
    seen_at=_TEXT,
    text=_TEXT,
)


@router.get("/status", dependencies=[VIEWER])
async def get_status(ledger: Plain) -> Status:
    return await in_thread(ledger.admin.status)


@router.get("/stuck", dependencies=[VIEWER])
async def get_stuck(ledger: Plain) -> list[Group]:
    return await in_thread(ledger.admin.stuck)


@router.post(f"/operations/{KEY}/reconcile", response_model=Receipt, responses=_LOOKED_UP)
async def reconcile(
    key: str, ledger: Plain, caller: Operator, body: OptionalWhy | None = None
) -> JSONResponse:
    """Looks it up now. Never sends. `trouble` says why the provider gave no answer, if it gave none."""
    body = body or OptionalWhy()
    name = caller.signed(body.operator)

    def look() -> JSONResponse:
        who = Who(name, body.reason) if body.reason else name
        [[result]] = ledger.admin.reconcile(who, Selection.of(key))
        facts = {"finding": result.finding, "trouble": result.trouble}
        return JSONResponse(as_receipt(result.after).model_dump(mode="json") | facts)

    return await in_thread(look)


@router.post(f"/operations/{KEY}/resolve")
async def resolve(key: str, body: Resolution, ledger: Plain, caller: Operator) -> Receipt:
    return await _rule(ledger.admin.resolve, key, body, caller, State(body.state), body.reference)


@router.post(f"/operations/{KEY}/cancel")
async def cancel(key: str, body: Ruling, ledger: Plain, caller: Operator) -> Receipt:
    return await _rule(ledger.admin.cancel, key, body, caller)


@router.post(f"/operations/{KEY}/note")
async def note(key: str, body: Note, ledger: Plain, caller: Operator) -> Receipt:
    return await _rule(ledger.admin.note, key, body, caller, body.snooze)


@router.post(f"/operations/{KEY}/resend")
async def resend(key: str, body: Resend, ledger: Plain, caller: Operator) -> Resent:
    """Looks it up, and sends it again under its key if that is safe. If not, `refusal` says why."""
    who, one = body.who(caller), Selection.of(key, body.revision)
    [result] = await in_thread(
        ledger.admin.resend, who, one, despite_others=body.despite_others, dry_run=body.dry_run
    )
    receipt = as_receipt(result.operation)
    return Resent(
        sent=result.sent,
        refusal=result.refusal,
        others=list(result.others),
        receipt=receipt,
        trouble=result.trouble,
    )


@router.get(f"/card-levers/{LAST_KEY}", dependencies=[VIEWER])
async def get_card_levers(key: str, ledger: Plain) -> CardLevers:
    """Which levers apply to the card, and what operators have done to it."""
    return await in_thread(ledger.admin.card_levers, key)


@router.post(f"/card-levers/{KEY}/{{lever}}")
async def pull_card_lever(
    key: str,
    lever: Literal["withdraw", "release", "retry", "note"],
    body: Ruling,
    ledger: Plain,
    caller: Operator,
) -> CardReceipt:
    """`revision` is the card's. A dry run answers with the card as it stands, unless it would be refused."""
    verb: Callable[..., list[CardRuled]] = getattr(ledger.admin, f"{lever}_cards")
    [result] = await in_thread(verb, body.who(caller), {key: body.revision}, dry_run=body.dry_run)
    return result.require_done()


@router.post("/pause", response_model=Pause, responses=_PAUSED)
async def pause(body: Pausing, ledger: Plain, caller: Operator) -> JSONResponse:
    """Returns the pause that is now in force. `change` is paused, extended, kept or replaced."""
    who, options = body.who(caller), dict[str, Any](replace=body.replace, seen_at=body.seen_at)
    made = await in_thread(ledger.admin.pause, who, body.what, body.name, body.length, **options)
    return JSONResponse(to_jsonable_python(made))


@router.post("/resume", response_model=list[Pause], responses=_RESUMED)
async def resume(body: Resumption, ledger: Plain, caller: Operator) -> JSONResponse:
    """Returns the pauses that it ended, each with the count and money of the writes that waited under it."""
    options: Json = {"too_old": body.too_old, "dry_run": body.dry_run, "seen_at": body.seen_at}
    ended = await in_thread(ledger.admin.resume, body.who(caller), body.what, body.name, **options)
    return JSONResponse(to_jsonable_python(ended))


async def _rule(
    verb: Callable[..., list[Ruled]], key: str, body: Ruling, caller: TokenHolder, *more: object
) -> Receipt:
    one = Selection.of(key, body.revision)
    [result] = await in_thread(verb, body.who(caller), one, *more, dry_run=body.dry_run)
    return as_receipt(result.require_done())
