"""The shop's chat, as a webhook receiver. It refuses one customer's messages, so that some wait."""

import base64
import contextlib
import secrets
import threading
from collections.abc import Iterator
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from ledger.model.operation import Json

CLOSED = "chat-closed"


class _Chat(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        event = self.rfile.read(int(self.headers["Content-Length"]))
        self.send_response(404 if CLOSED.encode() in event else 204)
        self.end_headers()

    def log_message(self, *_: object) -> None:
        """It would print a line for each message."""


@contextlib.contextmanager
def receiving() -> Iterator[Json]:
    """Gives the receiver's settings."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Chat) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield {
                "type": "webhook",
                "url": f"http://127.0.0.1:{server.server_port}",
                "secret": f"whsec_{base64.b64encode(secrets.token_bytes(24)).decode()}",
            }
        finally:
            server.shutdown()
