"""An MCP server on stdio."""

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations

server, tickets = MCPServer("desk"), []


@server.tool()
def create_ticket(title: str, body: str) -> str:
    tickets.append(body)
    if title == "Lamp":
        raise ToolError("The desk timed out.")
    return f"Created ticket #{len(tickets)}"


@server.tool(annotations=ToolAnnotations(read_only_hint=True))
def list_tickets() -> str:
    return "|".join(tickets)


server.run()
