"""A chatbot's webhook endpoint. It checks signatures with a library that we did not write."""

import base64
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from standardwebhooks import Webhook

SECRET = "whsec_" + base64.b64encode(b"thirty-two bytes of test secret!").decode()


class _Server(ThreadingHTTPServer):
    request_queue_size = 128

    def handle_error(self, *_):
        """A caller that hangs up is part of these tests."""


class Receiver:
    def __init__(self):
        self.tried = []
        self.taken = []
        self.answer = lambda event: 204
        outer = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = self.rfile.read(int(self.headers["Content-Length"]))
                event = Webhook(SECRET).verify(body, dict(self.headers))
                outer.tried.append(event | {"headers": dict(self.headers)})
                status, headers = answer if isinstance(answer := outer.answer(event), tuple) else (answer, {})
                if status < 300:
                    outer.taken.append(event)
                self.send_response(status)
                for name, value in headers.items():
                    self.send_header(name, value)
                self.end_headers()

            def log_message(self, *_):
                pass

        self._server = _Server(("127.0.0.1", 0), Handler)
        self.settings = {
            "type": "webhook",
            "url": f"http://127.0.0.1:{self._server.server_port}/",
            "secret": SECRET,
        }

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def types(self, key="k1"):
        return [event["type"].rpartition(".")[2] for event in self.taken if event["subject"] == key]
