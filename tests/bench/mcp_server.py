"""An MCP server on stdio that does as little as it can. Each tool answers with its argument."""

import json
import sys

_SCHEMA = {"type": "object", "properties": {"text": {"type": "string"}}, "required": ["text"]}
_TOOLS = [
    {"name": name, "inputSchema": _SCHEMA, "annotations": {"readOnlyHint": name == "read"}}
    for name in ("read", "write")
]


def answer(request):
    match request["method"]:
        case "tools/call":
            return {"result": {"content": [{"type": "text", "text": request["params"]["arguments"]["text"]}]}}
        case "tools/list":
            return {"result": {"tools": _TOOLS}}
        case "initialize":
            server = {"capabilities": {"tools": {}}, "serverInfo": {"name": "bench", "version": "1"}}
            return {"result": {"protocolVersion": "2025-11-25", **server}}
    return {"error": {"code": -32601, "message": "Method not found"}}


if __name__ == "__main__":
    for request in map(json.loads, sys.stdin.buffer):
        if "id" in request:
            response = {"jsonrpc": "2.0", "id": request["id"]} | answer(request)
            sys.stdout.buffer.write(json.dumps(response).encode() + b"\n")
            sys.stdout.buffer.flush()
