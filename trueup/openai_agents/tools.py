"""Runs a function tool through the ledger, and sees its errors before the SDK turns them into text."""

import copy
import inspect
import json
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import Any, cast

from agents import FunctionTool, ModelBehaviorError
from agents import tool as sdk
from agents.tool_context import ToolContext
from agents.util._approvals import evaluate_function_tool_approval

from trueup.openai_agents import mcp
from trueup.openai_agents.approvals import ask_approver, call_mark, parse
from trueup.openai_agents.run import Context, NoRoomForMarker, called_agent, require_run
from trueup.states import Outcome


def guard_tool(tool: FunctionTool, reads: Collection[str]) -> FunctionTool:
    made = copy.copy(tool)
    if tool._agent_instance is not None:

        async def call_agent(context: ToolContext[Any], arguments: str) -> Any:
            """It writes nothing itself. Its own tools are guarded, in the same turn."""
            if error := await _disabled(tool, context):
                return await _as_the_sdk_says(tool, context, error)
            token = called_agent.set(tool._agent_instance)
            try:
                return await tool.on_invoke_tool(context, arguments)
            finally:
                called_agent.reset(token)

        made.on_invoke_tool = call_agent
        return made
    guard = GuardedTool(tool, tool.qualified_name in reads or mcp.is_annotated_read_only(tool))
    if not guard.read_only:
        mcp.require_no_retries(tool)
    made.on_invoke_tool, made.timeout_seconds = guard, None  # the limit is on the tool, and not on the ledger
    if tool.needs_approval is not True:
        made.needs_approval = guard.needs_approval
    return made


@dataclass(frozen=True)
class GuardedTool:
    tool: FunctionTool
    read_only: bool

    @property
    def accepts(self) -> list[str] | None:
        schema = self.tool.params_json_schema
        return None if schema.get("additionalProperties") else list(schema.get("properties", ())) or None

    async def needs_approval(self, context: Context, arguments: dict[str, Any], call_id: str) -> bool:
        """A yes to the tool's own question is not the approver's, so only one of the two is asked."""
        tool, text = self.tool, json.dumps(arguments)
        if (await evaluate_function_tool_approval(tool, context, text, call_id)).outcome != "invoke":
            return True
        options = {"accepts": self.accepts, "read_only": self.read_only}
        return not self.misfit(text) and await ask_approver(
            require_run().message, tool.qualified_name, arguments, call_id, **options
        )

    async def __call__(self, context: ToolContext[Any], text: str) -> Any:
        message, name, call_id = require_run().message, self.tool.qualified_name, context.tool_call_id
        if error := self.misfit(text) or await _disabled(self.tool, context):
            return await _as_the_sdk_says(self.tool, context, error)
        arguments, call, rule = parse(text) or {}, _Call(self, context, text), message.turn.rule_for(name)
        step = await message.turn.aguard(
            name,
            arguments,
            call.run,
            rule=replace(rule, read_only=rule.read_only or self.read_only),
            call_id=call_id,
            approved=call_mark(call_id, arguments) in message.approved or None,
            accepts=self.accepts,
        )
        if step.ran and (step.key is None or (step.outcome is Outcome.DONE and not call.errors)):
            return call.usual_output()
        message.untold.append(step.outcome)
        _pass_schema_by(context)
        return step.text

    def misfit(self, text: str) -> Exception | None:
        """The error with which the SDK would reject these arguments before the tool runs."""
        tool, arguments = self.tool, parse(text)
        prepare = getattr(tool.on_invoke_tool, "prepare_arguments", None)
        try:
            if prepare and (prepared := prepare(text, tool.name)):
                prepared.owner(text, tool.name)  # `prepare` itself hides errors
            if arguments is None:
                return ModelBehaviorError(f"Invalid JSON input for tool {tool.name}")
            if require := getattr(mcp.server_of(tool), "_validate_tool_arguments", None):
                source: Any = tool._mcp_server_ref
                require(source.definition(), tool.name, arguments)
        except Exception as error:  # noqa: BLE001 - the tool's own validators may raise anything
            return error
        return None


@dataclass
class _Call:
    guard: GuardedTool
    context: ToolContext[Any]
    text: str = field(repr=False)
    errors: list[BaseException] = field(default_factory=list, repr=False)
    usual: sdk._FunctionToolInvocationResult | Exception = field(init=False, repr=False)

    async def run(self, /, **arguments: Any) -> Any:
        """Runs the tool the SDK's way, which a read keeps. Returns or raises what really came of it."""
        text = self.text if arguments == parse(self.text) else json.dumps(arguments)
        if text != self.text and self.guard.misfit(text):
            raise NoRoomForMarker("With the marker added, the arguments do not fit the tool's schema.")
        tool = sdk.set_function_tool_failure_error_function(copy.copy(self.guard.tool), self._failed)
        tool.timeout_error_function = self._timed_out
        with mcp.results_of(tool) as results:
            try:
                self.usual = usual = await sdk._invoke_function_tool_with_metadata(
                    function_tool=tool, context=self.context, arguments=text
                )
            except Exception as error:
                self.usual = error
                if not self.errors:
                    raise
        if self.errors:
            raise self.errors[0]
        return results[-1] if results else usual.output

    def usual_output(self) -> Any:
        if isinstance(self.usual, Exception):
            raise self.usual
        if self.usual.is_sdk_generated_error:
            _pass_schema_by(self.context)
        return self.usual.output

    async def _failed(self, context: Context, error: Exception) -> Any:
        self.errors.append(error)
        return await _as_the_sdk_says(self.guard.tool, context, error)

    async def _timed_out(self, context: Context, error: Exception) -> Any:
        self.errors.append(error)
        tool = self.guard.tool
        if not tool.timeout_error_function:
            _pass_schema_by(context)
            seconds = tool.timeout_seconds or 0
            return sdk.default_tool_timeout_error_message(tool_name=tool.name, timeout_seconds=seconds)
        said = tool.timeout_error_function(context, error)
        return await said if inspect.isawaitable(said) else said


async def _disabled(tool: FunctionTool, context: ToolContext[Any]) -> Exception | None:
    """The SDK asks again before it runs a tool, but only of the very objects in `agent.tools`."""
    enabled = (
        tool.is_enabled(context, cast(Any, context.agent)) if callable(tool.is_enabled) else tool.is_enabled
    )
    enabled = await enabled if inspect.isawaitable(enabled) else enabled
    return None if enabled else ModelBehaviorError(f"Tool {tool.name} is currently disabled.")


def _pass_schema_by(context: Context) -> None:
    """Marks the call's output as the SDK marks its own error text, which need not fit the output schema."""
    setattr(context, sdk._DEFAULT_FAILURE_HANDLED_ATTR, True)


async def _as_the_sdk_says(tool: FunctionTool, context: Context, error: Exception) -> str:
    said = await sdk.maybe_invoke_function_tool_failure_error_function(
        function_tool=tool, context=context, error=error
    )
    if said is None:
        raise error
    return said
