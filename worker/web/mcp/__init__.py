"""`/mcp/NAME`: the gateway on Streamable HTTP. Only a server that has an MCP provider imports this."""
