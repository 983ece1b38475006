"""The SDK's transport queues an event and drops it quietly. An alert has to know whether it arrived."""

from sentry_sdk import HttpTransport
from sentry_sdk.envelope import Envelope

from worker.telemetry.errors import NotTaken


class Confirmed(HttpTransport):
    TIMEOUT = 5

    def capture_envelope(self, envelope: Envelope) -> None:
        self._send_envelope(envelope)

    def on_dropped_event(self, reason: str) -> None:
        raise NotTaken(reason)
