"""`ledger.tools`: the configured actions as tool definitions, and rules for the host's own tools."""

import hashlib
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from ledger.actions.registry import Registry
from ledger.model.errors import InvalidRequest
from ledger.model.operation import Json
from ledger.operations.request import require_name
from trueup.results import plain
from trueup.turns import Format, RefusalRule, Rule, ToolResult

LOOKUP_TOOL = "did_this_happen"
_LOOKUP_DESCRIPTION = (
    "Look up what was really done in this conversation. It changes nothing. "
    "Use it before you say that something did or did not happen, and in place of repeating an action."
)
_LOOKUP_SCHEMA = {
    "type": "object",
    "properties": {
        "about": {"type": "string", "description": "A reference, an id, or a few words. Optional."}
    },
    "additionalProperties": False,
}
_NOT_MCP = ("input", "params", "parameters", "kwargs")
_TRUST_THE_RESULT = "Only a result that starts with DONE means that it was done."


@dataclass(frozen=True)
class ToolCall:
    """A model's call, from any of the SDKs. Its id only addresses the answer, and never reaches a key."""

    format: Format | Literal["langchain"]
    id: str | None
    name: str
    arguments: object = field(repr=False)

    @classmethod
    def read(cls, call: object) -> "ToolCall":
        match plain(call):
            case {"type": "tool_use", "id": call_id, "name": str(name), "input": arguments}:
                return cls("anthropic", call_id, name, arguments)
            case {"type": "function_call", "call_id": call_id, "name": str(name), "arguments": arguments}:
                return cls("openai-responses", call_id, name, arguments)
            case {"id": call_id, "function": {"name": str(name), "arguments": arguments}}:
                return cls("openai", call_id, name, arguments)
            case {"name": str(name), "args": arguments} as whole if "arguments" not in whole:
                return cls("langchain", whole.get("id"), name, arguments)
            case {"name": str(name), **rest}:
                if misplaced := next(
                    (each for each in _NOT_MCP if each in rest and "arguments" not in rest), None
                ):
                    raise InvalidRequest(
                        f"The call's arguments are under {misplaced!r}, which is no known shape."
                    )
                return cls("mcp", None, name, rest.get("arguments"))
        raise InvalidRequest("That is not an OpenAI, Anthropic, LangChain or MCP tool call.")

    def answer(self, result: ToolResult) -> Json:
        match self.format:
            case "anthropic":
                return {
                    "type": "tool_result",
                    "tool_use_id": self.id,
                    "content": result.text,
                    "is_error": result.is_error,
                }
            case "openai-responses":
                return {"type": "function_call_output", "call_id": self.id, "output": result.text}
            case "openai":
                return {"role": "tool", "tool_call_id": self.id, "content": result.text}
            case "langchain":
                message = {"role": "tool", "tool_call_id": self.id, "name": self.name, "content": result.text}
                return message | {"status": "error" if result.is_error else "success"}
        return {"content": [{"type": "text", "text": result.text}], "isError": result.is_error}


class Tools:
    def __init__(self, registry: Registry) -> None:
        self._registry = registry
        self._rules: dict[str, Rule] = {}

    @cached_property
    def _actions(self) -> dict[str, str]:
        """By tool name. It is made late, since it loads every executor."""
        actions: dict[str, str] = {}
        for action in sorted(self._registry.offered):
            # The vendors allow 64 letters, digits, underscores and hyphens.
            name = re.sub(r"[^A-Za-z0-9_-]", "_", action)
            if len(name) > 64 or name in actions or name == LOOKUP_TOOL:
                name = f"{name[:55]}_{hashlib.sha256(action.encode()).hexdigest()[:8]}"
            actions[name] = action
        return actions

    def definitions(self, format: Format, actions: Iterable[str] | None = None) -> list[Json]:  # noqa: A002
        """The actions, or those named, and the read-only `did_this_happen`."""
        names = {action: name for name, action in self._actions.items()}
        defined = []
        for action in names if actions is None else actions:
            executor = self._registry.require(action).action
            description = f"{executor.description or f'Carry out {action}.'} {_TRUST_THE_RESULT}"
            defined.append(_define(format, names[action], description, executor.params.model_json_schema()))
        return [*defined, _define(format, LOOKUP_TOOL, _LOOKUP_DESCRIPTION, dict(_LOOKUP_SCHEMA))]

    def declare(
        self,
        tool: str,
        *,
        read_only: bool = False,
        done: Callable[[Any], object] | None = None,
        summary: str | None = None,
        refused: RefusalRule | None = None,
    ) -> None:
        """How to judge one of the host's own tools.

        `done(result)` says whether a result proves the write. `refused(error)` says whether an error,
        returned or raised, proves that nothing was written.
        """
        require_name("name of a tool", tool)
        self._rules[tool] = Rule(read_only, done, summary, refused)

    @property
    def names(self) -> list[str]:
        return [*self._actions, LOOKUP_TOOL]

    def rule_for(self, tool: str) -> Rule:
        return self._rules.get(tool, Rule())

    def action_for(self, tool: str) -> str | None:
        return self._actions.get(tool, tool if tool in self._actions.values() else None)


def _define(style: Format, name: str, description: str, schema: Json) -> Json:
    named = {"name": name, "description": description}
    match style:
        case "openai":
            return {"type": "function", "function": named | {"parameters": schema}}
        case "openai-responses":
            return {"type": "function", **named, "parameters": schema, "strict": False}
        case "anthropic":
            return named | {"input_schema": schema}
        case "mcp":
            return named | {"inputSchema": schema, "annotations": {"readOnlyHint": name == LOOKUP_TOOL}}
    raise InvalidRequest("The format is 'openai', 'openai-responses', 'anthropic' or 'mcp'.")
