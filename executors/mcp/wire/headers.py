"""The HTTP headers that mirror a modern request's body."""

import base64
import re
from collections.abc import Iterator

from executors.mcp.wire.messages import part, version_of
from ledger.actions import Json

VERSION = "MCP-Protocol-Version"
SESSION = "Mcp-Session-Id"

_NAMED_BY = {
    "tools/call": "name",
    "prompts/get": "name",
    "resources/read": "uri",
    "tasks/get": "taskId",
    "tasks/update": "taskId",
    "tasks/cancel": "taskId",
}
_TOKEN = re.compile(r"[-!#$%&'*+.^_`|~0-9A-Za-z]+")
_PLAIN = re.compile(r"(?! |=\?base64\?.*\?=\Z)[ -~]*(?<! )")
_MOST_TOOLS = 10_000


class Mirror:
    """Learns from `tools/list` which arguments are marked `x-mcp-header`."""

    def __init__(self) -> None:
        self._marked: dict[str, dict[str, tuple[str, ...]]] = {}

    def learn(self, response: Json) -> None:
        tools = part(response, "result").get("tools")
        if len(self._marked) > _MOST_TOOLS:
            self._marked.clear()
        for tool in tools if isinstance(tools, list) else ():
            if isinstance(name := part(tool).get("name"), str):
                self._marked[name] = dict(_marked(part(tool, "inputSchema"), ()))

    def knows(self, request: Json) -> bool:
        return request["method"] != "tools/call" or str(part(request, "params").get("name")) in self._marked

    def params(self, request: Json) -> list[str]:
        """The headers that this call's tool marks, whether or not the call has a value for them."""
        return [
            f"Mcp-Param-{name}" for name in self._marked.get(str(part(request, "params").get("name")), {})
        ]

    def headers(self, request: Json) -> dict[str, str]:
        """There are none for a legacy request."""
        if (version := version_of(request)) is None:
            return {}
        method, params = request["method"], part(request, "params")
        values: Json = {VERSION: version, "Mcp-Method": method}
        if method in _NAMED_BY:
            values["Mcp-Name"] = params.get(_NAMED_BY[method])
        if method == "tools/call":
            for name, (*path, last) in self._marked.get(str(params.get("name")), {}).items():
                values[f"Mcp-Param-{name}"] = part(params, "arguments", *path).get(last)
        return {name: encode(value) for name, value in values.items() if isinstance(value, str | int | float)}


def encode(value: str | float) -> str:
    text = value if isinstance(value, str) else str(value).lower().removesuffix(".0")
    if _PLAIN.fullmatch(text):
        return text
    return f"=?base64?{base64.b64encode(text.encode(errors='replace')).decode()}?="


def _marked(schema: Json, path: tuple[str, ...]) -> Iterator[tuple[str, tuple[str, ...]]]:
    for name, inner in part(schema, "properties").items():
        if isinstance(header := part(inner).get("x-mcp-header"), str) and _TOKEN.fullmatch(header):
            yield header, (*path, name)
        yield from _marked(part(inner), (*path, name))
