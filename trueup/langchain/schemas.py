"""What a tool's schema and metadata say about it."""

from collections.abc import Mapping
from typing import Any

from langchain_core.tools import BaseTool, Tool
from langchain_core.utils.pydantic import get_fields
from pydantic import BaseModel

# LangChain's own tools that write nothing outside the agent's state.
_BUILT_IN_READS = {"write_todos", "_write_todos", "glob_search", "grep_search", "search"}


def only_reads(tool: BaseTool) -> bool:
    said = tool.metadata or {}
    mcp = said.get("mcp") if isinstance(said.get("mcp"), Mapping) else {}
    # `langchain.mcp` nests the annotations, and `langchain-mcp-adapters` does not.
    hints = said | (mcp or {}).get("tool", {}).get("annotations", {})
    function = getattr(tool, "func", None)
    built_in = str(getattr(function, "__module__", "")).startswith("langchain.agents.middleware.")
    return (
        any(hints.get(name) is True for name in ("readOnlyHint", "read_only_hint", "read_only"))
        or "__handoff_destination" in said
        or (built_in and getattr(function, "__name__", None) in _BUILT_IN_READS)
    )


def accepted_by(tool: BaseTool) -> list[str] | None:
    return None if isinstance(tool, Tool) and not tool.args_schema else _names(tool.tool_call_schema)


def own_arguments(tool: BaseTool, given: Mapping[str, Any], asked: Mapping[str, Any]) -> dict[str, Any]:
    """Of what the tool is `given`, the part that the model `asked` for. The rest was injected."""
    offered, known = _names(tool.tool_call_schema), _names(tool.args_schema)
    return {
        name: value
        for name, value in given.items()
        if name in offered or (name not in known and name in asked and asked[name] is value)
    }


def fits(tool: BaseTool, call: Mapping[str, Any]) -> bool:
    """Asked first, because LangGraph calls any `ValidationError` a bad call, even one after a write."""
    try:
        tool._to_args_and_kwargs(dict(call["args"]), call["id"])
    except Exception:  # noqa: BLE001 - a validator may raise anything
        return False
    return True


def looks_valid(tool: BaseTool, arguments: Mapping[str, Any]) -> bool:
    """As `fits`, before anything has been injected."""
    schema = tool.tool_call_schema
    try:
        if isinstance(schema, type) and issubclass(schema, BaseModel) and tool.args_schema:
            schema.model_validate(arguments)
    except ValueError:
        return False
    return True


def _names(schema: Any) -> list[str]:
    return list(get_fields(schema) if isinstance(schema, type) else (schema or {}).get("properties", {}))
