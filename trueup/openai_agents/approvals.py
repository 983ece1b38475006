"""Pauses a run for a recipe's approver, and takes the answers of a resumed run to the ledger."""

import json
from typing import Any

from trueup.adapting import fingerprint
from trueup.openai_agents.run import Context, Message, Run
from trueup.states import Outcome
from trueup.threads import in_thread


def call_mark(call_id: str, arguments: dict[str, Any]) -> str:
    """An agent that is called as a tool may use the same id for another call."""
    return fingerprint(call_id, arguments)


async def ask_approver(
    message: Message, tool: str, arguments: dict[str, Any], call_id: str, **options: Any
) -> bool:
    """Whether the call must wait for an approver, who has then been asked."""
    permit = await in_thread(
        message.turn.begin_guard, tool, arguments, call_id=call_id, start=False, **options
    )
    if permit.step.card:
        message.asked[call_mark(call_id, arguments)] = tool
    return bool(permit.step.card)


async def pass_on_answers(run: Run, context: Context) -> None:
    """The SDK shows a tool neither a no, nor a call that was answered on its card alone."""
    state, run.paused, message = run.paused, None, run.message
    for item in state.get_interruptions() if state else ():
        call_id, arguments = item.call_id or "", parse(item.arguments or "")
        if arguments is None or not (tool := message.asked.get(mark := call_mark(call_id, arguments))):
            continue
        if item.agent is not (state and state._current_agent):
            continue  # it paused within an agent that was called as a tool, whose own run will see to it
        answer = context.get_approval_status(
            item.tool_name or "", call_id, tool_namespace=item.tool_namespace, existing_pending=item
        )
        if answer:
            message.approved.add(mark)
            continue
        ask = message.turn.begin_guard
        step = (await in_thread(ask, tool, arguments, call_id=call_id, approved=answer, start=False)).step
        if step.key and not step.card and (answer is None or step.outcome is not Outcome.REFUSED):
            context.approve_tool(item)  # the card was answered first, and the ledger lets only a yes run


def parse(arguments: str) -> dict[str, Any] | None:
    try:
        parsed = json.loads(arguments or "{}")
    except (ValueError, RecursionError):
        return None
    return parsed if isinstance(parsed, dict) else None
