"""Sentry's envelope endpoint, on loopback."""

import gzip
import json
import threading

from tests.support.loopback import Loopback


class Sentry(Loopback):
    """`events` holds alerts and faults alike. Set `status` to refuse, and clear `answering` to hang."""

    def __init__(self):
        super().__init__(self._serve)
        self.dsn = self.url.replace("://", "://public@") + "/1"
        self.status = 200
        self.refused_type = None  # "event" or "check_in"
        self.answering = threading.Event()
        self.answering.set()
        self.envelopes = []  # as text, the refused ones too
        self.events = []
        self.checkins = []

    def __exit__(self, *error):
        self.answering.set()
        super().__exit__(*error)

    @property
    def alerts(self):
        return [event for event in self.events if event["tags"]["kind"] == "alert"]

    @property
    def faults(self):
        return [event for event in self.events if event["tags"]["kind"] == "fault"]

    def _serve(self, request):
        assert request.path == "/api/1/envelope/"
        assert "sentry_key=public" in request.headers["X-Sentry-Auth"]
        text = gzip.decompress(request.rfile.read(int(request.headers["Content-Length"]))).decode()
        self.envelopes.append(text)
        self.answering.wait()
        _, *items = map(json.loads, text.splitlines())
        if (status := 400 if items[0]["type"] == self.refused_type else self.status) == 200:
            for header, payload in zip(items[::2], items[1::2], strict=True):
                {"event": self.events, "check_in": self.checkins}[header["type"]].append(payload)
        request.send_response(status)
        request.send_header("Content-Length", "0")
        request.end_headers()
