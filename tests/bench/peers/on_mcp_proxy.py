"""mcp-proxy's own proxy server, with stdio on both sides. Its command has HTTP on one side or the other."""

import asyncio
import sys

from mcp import ClientSession, StdioServerParameters, stdio_client, stdio_server
from mcp_proxy.proxy_server import create_proxy_server


async def main(program, *arguments):
    upstream = stdio_client(StdioServerParameters(command=program, args=list(arguments)))
    async with upstream as streams, ClientSession(*streams) as session:
        proxy = await create_proxy_server(session)
        async with stdio_server() as own:
            await proxy.run(*own, proxy.create_initialization_options())


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
