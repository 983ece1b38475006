"""A model's tool call in each SDK's shape, and what a bot declares about its own tools."""

import contextlib
import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from pydantic import BaseModel

from trueup.cleaning import require_name
from trueup.errors import InvalidRequest
from trueup.receipts import Json
from trueup.results import plain
from trueup.turns import Format, RefusalRule, Rule, ToolResult

_NOT_MCP = ("input", "params", "parameters", "kwargs")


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


def parse_arguments(arguments: object) -> Json:
    if isinstance(arguments, str):
        with contextlib.suppress(ValueError, RecursionError):
            arguments = json.loads(arguments or "{}")
    arguments = arguments.model_dump() if isinstance(arguments, BaseModel) else arguments
    if arguments is not None and not isinstance(arguments, Mapping):
        raise InvalidRequest("The arguments must be one JSON object.")
    return dict(arguments or {})


class Declarations:
    """They hold the bot's own functions, so they stay in its process."""

    def __init__(self) -> None:
        self._rules: dict[str, Rule] = {}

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

    def rule_for(self, tool: str) -> Rule:
        return self._rules.get(tool, Rule())
