"""FastMCP's proxy. Its arguments are a port or "stdio", and then the server's command."""

import asyncio
import sys

from fastmcp import Client
from fastmcp.client.transports import StdioTransport
from fastmcp.server import create_proxy


async def main(port, program, *arguments):
    # Only a client that is connected already is kept. Otherwise each request gets a new one.
    async with Client(StdioTransport(program, list(arguments))) as client:
        proxy = create_proxy(client)
        if port == "stdio":
            await proxy.run_async("stdio", show_banner=False)
        else:
            http = {"host": "127.0.0.1", "port": int(port), "json_response": True, "log_level": "warning"}
            await proxy.run_async("http", show_banner=False, **http)


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
