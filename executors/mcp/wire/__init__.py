"""MCP on the wire: JSON-RPC messages, and sessions with a server on stdio or Streamable HTTP."""
