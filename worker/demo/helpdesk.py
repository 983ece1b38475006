"""A tiny MCP server on stdio, which dies after each write. Its one argument is the file of its tickets."""

import json
import sys
from pathlib import Path
from typing import Any


def _tool(name: str, *arguments: str, reads: bool) -> dict[str, Any]:
    schema = {"type": "object", "properties": {each: {"type": "string"} for each in arguments}}
    return {"name": name, "inputSchema": schema, "annotations": {"readOnlyHint": reads}}


def read_tickets(books: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in books.read_text(encoding="utf-8").splitlines()]


def _answer(books: Path, request: dict[str, Any]) -> dict[str, Any]:
    match request["method"], request.get("params"):
        case "initialize", _:
            server = {"capabilities": {"tools": {}}, "serverInfo": {"name": "helpdesk", "version": "1"}}
            return {"result": {"protocolVersion": "2025-11-25", **server}}
        case "tools/list", _:
            create = _tool("create_ticket", "title", "body", reads=False)
            return {"result": {"tools": [create, _tool("search_tickets", "query", reads=True)]}}
        case "tools/call", {"name": "search_tickets", "arguments": {"query": query}}:
            found = [ticket for ticket in read_tickets(books) if query in ticket["body"]]
            return {"result": {"content": [{"type": "text", "text": json.dumps({"tickets": found})}]}}
        case "tools/call", {"name": "create_ticket", "arguments": arguments}:
            ticket = {"id": f"T-{101 + len(read_tickets(books))}", **arguments}
            with books.open("a", encoding="utf-8") as file:
                file.write(json.dumps(ticket) + "\n")
            sys.exit(1)
    return {"error": {"code": -32601, "message": "Method not found"}}


if __name__ == "__main__":
    for request in map(json.loads, sys.stdin):
        if "id" in request:
            response = {"jsonrpc": "2.0", "id": request["id"]} | _answer(Path(sys.argv[1]), request)
            sys.stdout.write(json.dumps(response) + "\n")
            sys.stdout.flush()
