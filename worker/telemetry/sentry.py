"""A Sentry client of our own. It has no integration and no scope, so it sends only what it is handed."""

import importlib.metadata
import os
from typing import TYPE_CHECKING, Any

from ledger import SettingsError
from ledger.model.section import Secret

if TYPE_CHECKING:
    from sentry_sdk import Client


class NotTaken(Exception):
    """Sentry could not be reached, or turned the event away."""


def connect(dsn: Secret, *, confirmed: bool = False) -> "Client":
    """With `confirmed`, `capture_event` waits for Sentry's answer, and may raise `NotTaken`."""
    from sentry_sdk import Client, HttpTransport

    class Confirmed(HttpTransport):
        """The SDK's transport queues an event and drops it quietly. An alert must know whether it arrived."""

        TIMEOUT = 5

        def capture_envelope(self, envelope: Any) -> None:
            self._send_envelope(envelope)

        def on_dropped_event(self, reason: str) -> None:
            raise NotTaken(reason)

    try:
        # Never `init`: that would replace the client of a process that hosts us.
        return Client(
            dsn=dsn.reveal(),
            transport=Confirmed if confirmed else HttpTransport,
            release=os.environ.get("SENTRY_RELEASE") or f"trueup@{importlib.metadata.version('trueup')}",
            default_integrations=False,
            auto_enabling_integrations=False,
            attach_stacktrace=False,
            enable_backpressure_handling=False,
            send_client_reports=False,
            spotlight=False,
            debug=False,
        )
    except ValueError:  # its text quotes the DSN
        raise SettingsError(
            "Bad settings: sentry_dsn (or SENTRY_DSN): write it as https://key@host/project."
        ) from None
