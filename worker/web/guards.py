"""The two halves of a guarded call, and the parts of a streamed reply."""

import sys
from types import SimpleNamespace
from typing import Any, Literal, Self

from fastapi import APIRouter
from pydantic import Field, model_validator

from ledger import ClaimFinding, Outcome, TurnReply
from ledger.aio import in_thread
from ledger.model.operation import Json
from trueup.guarding import CALLED_OFF, PAUSED, Guarded, Permit
from trueup.streaming import Part
from trueup.turns import MAX_DRAFT, FindingKind
from worker.web.access import BOT
from worker.web.common import Name, Nonce, Plain, RequestBody
from worker.web.turns import TURN, Extracted, Read, Run

router = APIRouter(prefix="/v1", tags=["turns"])


class GuardedCall(RequestBody):
    tool: Name
    arguments: Json | None = None
    accepts: list[str] | None = Field(default=None, description="The tool's arguments, to check its recipe.")
    read_only: bool = False
    call_id: Name | None = Field(
        default=None, description="The model's. It tells a resumed call from a new one."
    )
    approved: bool | None = Field(default=None, description="The approver's answer, if the call awaits one.")
    start: bool = Field(default=True, description="If false, it only asks the approver, where there is one.")
    nonce: Nonce = None
    run: Run = None


class Raised(RequestBody):
    types: list[Name] = Field(
        min_length=1, max_length=50, description='Its class, and then its bases, as "module:name" or "name".'
    )
    message: str = ""
    attributes: Json = Field(
        default_factory=dict, description="For a recipe's `refused` rule, such as `status`."
    )

    def stand_in(self) -> Exception:
        """An exception that a rule can read as it would the real one. Nothing is imported or run for it."""
        places = (each.partition(":") for each in self.types)
        found = (getattr(sys.modules.get(module), "__dict__", {}).get(name) for module, _, name in places)
        bases = [each for each in found if isinstance(each, type) and issubclass(each, Exception)]
        members = {
            name: SimpleNamespace(**value) if name == "response" and isinstance(value, dict) else value
            for name, value in self.attributes.items()
            if name.isidentifier() and not name.startswith("_")
        }
        name = self.types[0].rpartition(":")[2].encode("ascii", "ignore").decode().replace("\0", "")
        members["__str__"] = lambda _: self.message
        try:
            kind: Any = type(name, (bases[0] if bases else Exception,), members)
            error: Exception = next(each for each in kind.__mro__ if each.__module__ == "builtins").__new__(
                kind
            )
        except TypeError:  # a class that takes no subclass, or needs arguments
            error = type(name, (Exception,), members)()
        error.args = (self.message,)
        return error


class GuardReport(RequestBody):
    tool: Name
    attempt: Name | None = Field(default=None, description="From the permit. A read has none.")
    arguments: Json | None = Field(default=None, description="Of a read.")
    result: Any = None
    read: Read | None = Field(default=None, description="In place of `result`.")
    raised: Raised | None = None
    not_run: Literal["paused", "called_off"] | None = Field(
        default=None, description="The framework paused the tool, or it was never started."
    )
    refused: bool | None = Field(default=None, description="Whether the bot's own rule names the error.")
    done: bool | None = Field(default=None, description="Whether the bot's own rule accepts the result.")

    @model_validator(mode="after")
    def _says_one_thing(self) -> Self:
        if sum(each is not None for each in (self.result, self.read, self.raised, self.not_run)) > 1:
            raise ValueError("give one of `result`, `read`, `raised` and `not_run`")
        return self

    def answer(self) -> object:
        if self.not_run:
            return PAUSED if self.not_run == "paused" else CALLED_OFF
        if self.read:
            return self.read.as_result()
        return self.raised.stand_in() if self.raised else self.result


class Held(RequestBody):
    held: str = Field(description="The draft so far, less the characters that earlier answers have `used`.")
    last: bool = False
    extracted: Extracted = None


class Dropped(RequestBody):
    kind: FindingKind
    start: int = Field(ge=0, le=MAX_DRAFT)
    end: int = Field(ge=0, le=MAX_DRAFT)
    text: str


class Streamed(RequestBody):
    draft: str
    wording: str = Field(description="All the `text` that the parts gave.")
    findings: list[Dropped] = Field(default_factory=list)
    extracted: Extracted = None


@router.post(f"{TURN}/guard", dependencies=[BOT])
async def begin_guard(conversation: str, message_id: str, body: GuardedCall, ledger: Plain) -> Permit:
    """Records a call of one of the bot's own tools. At most one caller is told to `run` it."""
    arguments = dict(body)
    turn = await in_thread(ledger.saved_turn, conversation, message_id, run=arguments.pop("run"))
    return await in_thread(turn.begin_guard, **arguments)


@router.post(f"{TURN}/guard/report", dependencies=[BOT])
async def report_guard(conversation: str, message_id: str, body: GuardReport, ledger: Plain) -> Guarded:
    """Says what the tool returned or raised. Only the first report of an attempt counts."""
    turn = await in_thread(ledger.saved_turn, conversation, message_id)
    step = Guarded(tool=body.tool, outcome=Outcome.UNCONFIRMED, text="")
    permit = Permit(run=True, attempt=body.attempt, step=step)
    return await in_thread(
        turn.report_guard,
        permit,
        body.answer(),
        arguments=body.arguments,
        refused=body.refused,
        done=body.done,
    )


@router.post(f"{TURN}/stream", dependencies=[BOT])
async def check_part(conversation: str, message_id: str, body: Held, ledger: Plain) -> Part:
    """Checks the whole sentences at the start of a growing draft. `used` counts code points."""
    turn = await in_thread(ledger.saved_turn, conversation, message_id)
    return await in_thread(turn.check_part, body.held, last=body.last, extracted=body.extracted)


@router.post(f"{TURN}/stream/end", dependencies=[BOT])
async def end_stream(conversation: str, message_id: str, body: Streamed, ledger: Plain) -> TurnReply:
    """Stores a reply that has gone in parts. Send its `lines`."""
    turn = await in_thread(ledger.saved_turn, conversation, message_id)
    findings = [ClaimFinding(**dict(each)) for each in body.findings]
    return await in_thread(turn.end_stream, body.draft, body.wording, findings, extracted=body.extracted)
