"""Short words for what the scripted server lists and answers."""

import json
import sys
from pathlib import Path

TEXT = {"type": "string"}
COMMAND = [sys.executable, "-S", str(Path(__file__).with_name("scripted_server.py"))]
LAMP = {"title": "Lamp", "body": "Broken"}
LOOKUP = {
    "tool": "search_tickets",
    "arguments": {"query": "{marker}"},
    "at": "tickets",
    "reference": "number",
}
RECIPE = {"marker": "body", "lookup": LOOKUP}


def tool(name, fields, required=(), **hints):
    schema = {"type": "object", "properties": fields, "required": list(required)}
    return {"name": name, "inputSchema": schema} | ({"annotations": hints} if hints else {})


CREATE = tool("create_ticket", {"title": TEXT, "body": TEXT}, ["title"])
SEARCH = tool("search_tickets", {"query": TEXT}, ["query"], readOnlyHint=True)


def says(*texts, **more):
    blocks = [{"type": "text", "text": t if isinstance(t, str) else json.dumps(t)} for t in texts]
    return {"result": {"content": blocks, **more}}


def fails(code, message="No"):
    return {"error": {"code": code, "message": message}}


class Scripted:
    """The provider `desk` of a world."""

    def __init__(self, world):
        self.world = world
        self.script()

    def script(self, tools=(CREATE, SEARCH), initialize=None, **answers):
        script = {"tools": tools, "answers": answers, "initialize": initialize}
        (self.world.folder / "script.json").write_text(json.dumps(script))

    def configure(self, recipe=None, **settings):
        table = {"type": "mcp", "command": COMMAND, "close_after": "2s", "timeout": "60s"}
        table |= {"tools": {"create_ticket": recipe}} if recipe else {}
        self.world.configure(providers={"desk": table | settings})

    def submit(self, arguments=LAMP, key="k1", name="create_ticket"):
        return self.world.ledger.submit(f"desk.{name}", arguments, key=key, actor="bot", conversation="c1")

    def requests(self, method="tools/call"):
        log = self.world.folder / "requests"
        lines = log.read_text().splitlines() if log.exists() else []
        return [each for each in map(json.loads, lines) if method in (None, each.get("method"))]

    def calls(self, name="create_ticket"):
        return [each["params"]["arguments"] for each in self.requests() if each["params"]["name"] == name]
