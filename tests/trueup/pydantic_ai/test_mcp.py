"""Tools of a real MCP server, through Pydantic AI's own client."""

import pytest
from mcp import MCPError
from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations
from pydantic_ai.mcp import MCPToolset

from tests.support import desk as help_desk
from tests.support.pydantic_agents import CLAIM, DONE, bot, call, returns, run


def on_server(ledger, *responses, error=None):
    server = MCPServer("desk")
    server.tool(annotations=ToolAnnotations(read_only_hint=True))(help_desk.search_tickets)

    @server.tool()
    def create_ticket(title: str, body: str) -> dict:
        made = help_desk.create_ticket(title, body)
        if error:
            raise error
        return made

    return bot(ledger, *responses, tools=[], toolsets=[MCPToolset(server)])


def test_a_write_is_marked_and_a_read_is_known_by_its_hint(face, lite, desk):
    ledger = face(tools={"create_ticket": desk.RECIPE})
    result = run(on_server(ledger, call("search_tickets", query="Lamp"), call(), CLAIM), conversation_id="c1")
    [receipt] = ledger.receipts(conversation="c1")
    assert (result.output, returns(result)[1].content) == (f"{CLAIM}\n\n{DONE}", {"id": 1, "title": "Lamp"})
    assert desk.tickets()[0]["body"] == f"Broken\n\n{receipt.key}"


@pytest.mark.parametrize(
    "error", [ToolError("504 from the desk"), MCPError(-32603, "Oh dear"), KeyError("id")]
)
def test_a_fault_of_the_server_is_not_retried(lite, desk, error):
    result = run(on_server(lite.ledger, call(), call(), CLAIM, error=error))
    assert (lite.states(), len(desk.tickets()), result.output[0]) == (["unknown"], 1, "?")


def test_a_call_that_the_server_rejects_can_be_put_right(lite, desk):
    result = run(on_server(lite.ledger, call(title="Lamp"), call(), CLAIM))
    assert (lite.states(), [each.outcome for each in returns(result)]) == (
        ["failed", "succeeded"],
        ["retried", "success"],
    )
