"""Guards each call where the toolset runs it: after validation, and before errors become retry prompts."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from pydantic_ai import (
    ApprovalRequired,
    CallDeferred,
    ModelRetry,
    RunContext,
    ToolCallPart,
    ToolDefinition,
    ToolFailed,
    ToolReturn,
    ToolReturnPart,
)
from pydantic_ai.toolsets import ToolsetTool, WrapperToolset

from trueup.adapting import AgentTurn
from trueup.errors import DatabaseUnavailable, log
from trueup.guarding import Guarded
from trueup.pydantic_ai.arguments import Arguments
from trueup.pydantic_ai.history import last_response, note_waiting, waiting_calls
from trueup.states import Outcome
from trueup.threads import in_thread

_OWN_KINDS = ("tool-search", "capability-load")
_REJECTED_BY_MCP = (-32601, -32602)  # no such method, and invalid parameters


@dataclass
class Guard:
    """The tool calls of one run. Those that wait are noted in the history, for the run that resumes them."""

    turn_of: Callable[[RunContext[Any]], AgentTurn]
    read_only: Collection[str]
    calls: dict[str, ToolCallPart] = field(default_factory=dict)  # as they are about to run, by their ids
    external: dict[str, ToolDefinition] = field(default_factory=dict)
    _answered: set[str] = field(default_factory=set)

    async def call(
        self, ctx: RunContext[Any], tool: ToolDefinition, validated: dict[str, Any], run: Callable[..., Any]
    ) -> Any:
        turn, name, call_id = self.turn_of(ctx), tool.name, ctx.tool_call_id or ""
        arguments, call = Arguments(validated, tool.parameters_json_schema), self.calls.pop(call_id, None)
        data = arguments.as_data(call.args_as_dict() if call and call.tool_name == name else None)
        # Only a yes to our own pause is the approver's, and it is no yes to the tool's own question.
        waited = waiting_calls(ctx.messages).get(call_id, {})
        approved = bool(waited.get("card")) and ctx.tool_call_approved
        inner = replace(ctx, tool_call_approved=waited["approved"]) if approved else ctx
        gave: Any = None

        async def function(**given: Any) -> object:
            nonlocal gave
            changes = {each: value for each, value in given.items() if value is not data.get(each)}
            try:
                gave = await run(arguments.marked(changes), inner)
            except (ModelRetry, ToolFailed) as error:
                gave = error
                return _as_answer(error)
            return gave.return_value if isinstance(gave, ToolReturn) else gave

        rule = replace(turn.rule_for(name), read_only=self._reads(turn, name, tool))
        wait = {"tool": name, "arguments": data, "approved": inner.tool_call_approved}
        try:
            step = await turn.aguard(
                name,
                data,
                function,
                rule=rule,
                call_id=call_id,
                approved=approved or None,
                accepts=arguments.accepts,
            )
        except (ApprovalRequired, CallDeferred):
            if not rule.read_only:
                note_waiting(ctx, call_id, wait)
            raise
        if step.outcome is Outcome.AWAITING_APPROVAL and step.card:
            note_waiting(ctx, call_id, wait | {"card": step.card, "key": step.key})
            raise ApprovalRequired(
                {"trueup": {"approver": step.approver, "card": step.card, "key": step.key}}
            )
        self._answered.add(call_id)
        return _for_model(step, gave)

    async def deny(self, ctx: RunContext[Any], call_id: str) -> bool:
        """Passes a no on to the approver's card. Returns whether an earlier yes on that card stands."""
        if not (waited := waiting_calls(ctx.messages).get(call_id, {})).get("card"):
            return False
        asked = (waited["tool"], waited["arguments"])
        step = (
            await in_thread(
                self.turn_of(ctx).begin_guard, *asked, call_id=call_id, approved=False, start=False
            )
        ).step
        return step.key == waited["key"] and step.outcome not in (Outcome.REFUSED, Outcome.AWAITING_APPROVAL)

    async def record(self, ctx: RunContext[Any], results: Iterable[ToolReturnPart]) -> None:
        """For calls that were answered from outside, and so never came back to `call`."""
        response, waiting = last_response(ctx.messages), waiting_calls(ctx.messages)
        for call in response.tool_calls if response else ():
            tool = self.external.get(call.tool_name)
            if tool and not self._reads(self.turn_of(ctx), tool.name, tool):
                waiting[call.tool_call_id] = {"tool": tool.name, "arguments": call.args_as_dict()}
        for result in results:
            never_ran = result.outcome == "skipped" or (
                result.retry and result.retry.cause == "validation_error"
            )
            waited = waiting.get(result.tool_call_id)
            if not waited or never_ran or result.tool_call_id in self._answered:
                continue
            if waited.get("card"):
                await self.deny(ctx, result.tool_call_id)
            else:
                await in_thread(_report, self.turn_of(ctx), waited["tool"], waited["arguments"], result)
        self._answered.clear()

    def _reads(self, turn: AgentTurn, name: str, tool: ToolDefinition) -> bool:
        annotated = bool(tool.annotations and tool.annotations.read_only)
        return annotated or name in self.read_only or turn.rule_for(name).read_only


@dataclass
class GuardedToolset(WrapperToolset[Any]):
    guard: Guard

    async def get_tools(self, ctx: RunContext[Any]) -> dict[str, ToolsetTool[Any]]:
        tools = await self.wrapped.get_tools(ctx)
        self.guard.external = {
            n: tool.tool_def for n, tool in tools.items() if tool.tool_def.kind == "external"
        }
        return tools

    async def call_tool(
        self, name: str, tool_args: dict[str, Any], ctx: RunContext[Any], tool: ToolsetTool[Any]
    ) -> Any:
        async def run(arguments: dict[str, Any], ctx: RunContext[Any]) -> Any:
            return await self.wrapped.call_tool(name, arguments, ctx, tool)

        if tool.tool_def.tool_kind in _OWN_KINDS:
            return await run(tool_args, ctx)
        return await self.guard.call(ctx, tool.tool_def, tool_args, run)


def _as_answer(error: ModelRetry | ToolFailed) -> object:
    """An error in the tool's own words, unless it stands for an exception, as a tool's `timeout` does."""
    cause = error.__cause__ or error.__context__
    if isinstance(cause, Exception) and getattr(cause, "code", None) not in _REJECTED_BY_MCP:
        return cause
    return {"isError": True, "content": error.message}


def _for_model(step: Guarded, gave: object) -> object:
    """`ToolFailed` uses up no retries, so a refusal of the ledger's never ends the run."""
    signal = gave if isinstance(gave, ModelRetry | ToolFailed) else None
    if step.ran and (step.key is None or step.outcome is Outcome.DONE):
        if error := signal or (step.error if step.key is None else None):
            raise error
        if step.error is None:
            return gave
    text = f"{step.text} It said: {signal.message}" if signal and step.error else step.text
    if step.is_error:
        raise (ModelRetry if isinstance(signal, ModelRetry) else ToolFailed)(text)
    return text


def _report(turn: AgentTurn, tool: str, arguments: dict[str, Any], result: ToolReturnPart) -> None:
    answer = result.content if result.outcome == "success" else {"isError": True, "content": result.content}
    if result.outcome != "denied":
        turn.guard(tool, arguments, lambda **_: answer, call_id=result.tool_call_id)
    elif (permit := turn.begin_guard(tool, arguments, call_id=result.tool_call_id)).run:
        try:
            turn.report_guard(
                permit, {"isError": True, "content": "Denied."}, arguments=arguments, refused=True
            )
        except DatabaseUnavailable:
            log.warning("tool=%s: its denial is not stored, because the ledger cannot be reached.", tool)
