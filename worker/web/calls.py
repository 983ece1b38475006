"""The two halves of a model's call that may name one of the bot's own tools."""

from typing import Any

from fastapi import APIRouter
from pydantic import Field

from ledger import Rule, ToolResult
from ledger.aio import in_thread
from trueup.calling import BegunCall
from trueup.cleaning import clean
from trueup.guarding import PAUSED
from worker.web.access import BOT
from worker.web.common import Name, Plain, RequestBody
from worker.web.turns import TURN, Run, ToolAnswer

router = APIRouter(prefix="/v1", tags=["turns"])


class NamedCall(RequestBody):
    name: str
    arguments: Any = None
    own: list[str] = Field(default_factory=list, description="The names of the bot's own tools.")
    misfit: str | None = Field(default=None, description="Why the bot's tool cannot take these arguments.")
    read_only: bool = False
    summary: Name | None = None
    run: Run = None


class CallReport(ToolAnswer):
    step: int
    said: str = Field(description="The result as text, for the model.")
    paused: bool = Field(default=False, description="The framework interrupted the tool.")


@router.post(f"{TURN}/call", dependencies=[BOT])
async def begin_call(conversation: str, message_id: str, body: NamedCall, ledger: Plain) -> BegunCall:
    """Carries out a model's call. For one of the bot's `own` tools it gives a `step`: run it, and report."""
    turn = await in_thread(ledger.saved_turn, conversation, message_id, run=body.run)
    rule = Rule(read_only=body.read_only, summary=clean(body.summary))
    return await in_thread(
        turn.begin_call, body.name, body.arguments, own=body.own, misfit=body.misfit, rule=rule
    )


@router.post(f"{TURN}/call/report", dependencies=[BOT])
async def report_call(conversation: str, message_id: str, body: CallReport, ledger: Plain) -> ToolResult:
    """Records what the bot's own tool gave, and words it for the model."""
    turn = await in_thread(ledger.saved_turn, conversation, message_id)
    answer = PAUSED if body.paused else body.answer()
    return await in_thread(
        turn.report_call, body.step, body.tool, answer, said=clean(body.said), rule=body.rule
    )
