"""What the SDK's MCP client would hide from the ledger: the `isError` of a result, and its own retries."""

import contextlib
from collections.abc import Iterator
from contextvars import ContextVar
from typing import Any

from agents import FunctionTool, UserError

_results: ContextVar[list[Any] | None] = ContextVar("trueup_mcp_results", default=None)


def server_of(tool: FunctionTool) -> Any:
    return tool._mcp_server_ref and tool._mcp_server_ref()


def is_annotated_read_only(tool: FunctionTool) -> bool:
    hints = tool.mcp_annotations
    return bool(hints and hints.model_dump(by_alias=True).get("readOnlyHint"))


def require_no_retries(tool: FunctionTool) -> None:
    if getattr(server_of(tool), "max_retry_attempts", 0):
        raise UserError(
            f"The MCP server of {tool.name} would send a lost write again. Set its `max_retry_attempts` "
            "to 0, or name the tool in `read_only`."
        )


@contextlib.contextmanager
def results_of(tool: FunctionTool) -> Iterator[list[Any]]:
    """Collects the whole result of the call that is made within."""
    if (server := server_of(tool)) and not isinstance(server.call_tool, _Watched):
        server.call_tool = _Watched(
            server.call_tool
        )  # a tool is tied to this very object, so no proxy will do
    results: list[Any] = []
    token = _results.set(results if server else None)
    try:
        yield results
    finally:
        _results.reset(token)


class _Watched:
    def __init__(self, call_tool: Any) -> None:
        self._call_tool = call_tool

    async def __call__(self, *args: Any, **kwargs: Any) -> Any:
        result = await self._call_tool(*args, **kwargs)
        if (results := _results.get()) is not None:
            results.append(result)
        return result
