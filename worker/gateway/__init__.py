"""The MCP gateway: a relay that makes each writing call an operation."""
