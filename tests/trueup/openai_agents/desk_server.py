"""The help desk as an MCP server on stdio."""

import anyio
from mcp.server.mcpserver import MCPServer
from mcp.types import CallToolResult, TextContent, ToolAnnotations

from tests.support import desk

server = MCPServer("desk")


@server.tool()
async def create_ticket(title: str, body: str = "") -> CallToolResult:
    """Open a help desk ticket."""
    try:
        said, failed = f"Opened #{desk.create_ticket(title, body)['id']}", False
    except desk.BadRequest as error:
        said, failed = str(error), True
    except TimeoutError:
        await anyio.sleep_forever()
    return CallToolResult(content=[TextContent(type="text", text=said)], isError=failed)


@server.tool(annotations=ToolAnnotations(readOnlyHint=True))
def count_tickets() -> str:
    """Count the tickets."""
    return f"{len(desk.tickets())} tickets"


if __name__ == "__main__":
    server.run()
