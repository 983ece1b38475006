"""Runs uvicorn in a thread of this process, which leaves signals to the main thread."""

import errno
import functools
import math
import os
import socket
import threading
from typing import Any, Self

import uvicorn

from ledger import Ledger, TrueupError
from worker.web.app import make_app
from worker.web.connections import Connection, Room

# Longer than clients and proxies keep an idle connection, so that none sends on one that is closing.
_KEEP_ALIVE_SECONDS = 75


class WebServer:
    """Making it binds the port. Connections wait there until the `with` block starts to answer them."""

    def __init__(self, ledger: Ledger, host: str, port: int) -> None:
        self.app = make_app(ledger)
        listener = _listen(host, port)
        self.port: int = listener.getsockname()[1]
        self.url = f"http://{f'[{host}]' if ':' in host else host}:{self.port}"
        leases = (each.lease.total_seconds() for each in ledger.admin.providers.values())
        protocol: Any = functools.partial(Connection, Room())  # on h11, which bounds the size of a head
        config = uvicorn.Config(
            self.app,
            log_config=None,
            access_log=False,  # paths hold conversations and message ids
            server_header=False,
            http=protocol,
            ws="none",
            timeout_keep_alive=_KEEP_ALIVE_SECONDS,
            timeout_graceful_shutdown=math.ceil(max(leases, default=5)),
        )
        self._server = uvicorn.Server(config)
        self._thread = threading.Thread(
            target=self._server.run, args=[[listener]], name="server", daemon=True
        )

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        """Ends the polls and streams that are waiting, and lets the other requests finish."""
        self.app.state.feed.stopping = self._server.should_exit = True
        if self.app.state.mcp:
            self.app.state.mcp.stop()
        self._thread.join()

    def stopped_part(self) -> str | None:
        return None if self._thread.is_alive() else self._thread.name


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, TypeError) as error:
        number = getattr(error, "errno", None) or 0
        if number == errno.EADDRINUSE:
            raise TrueupError(f"Port {port} on {host} is in use. Choose another with --port.") from None
        cause = os.strerror(number) if number > 0 else "There is no such host"
        raise TrueupError(f"Cannot listen on {host}, port {port}. {cause}.") from None
    # asyncio sets this only on sockets of its own making. Without it, each response waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
