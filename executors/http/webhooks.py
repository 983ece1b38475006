"""A service's signed webhooks, as signals."""

import hashlib
from collections.abc import Mapping

from ledger.actions import Signal, Webhook, WebhookSigner

from .reading import RecordReader, value_at
from .settings import ActionSettings


def read_records(
    webhook: Webhook, header: str | None, actions: Mapping[str, ActionSettings], place: str
) -> list[Signal]:
    if header:
        webhook.require_hex_signature([webhook.headers.get(header, "")])
    else:
        WebhookSigner(webhook.secrets, f"{place}.webhook_secret").verify(webhook.headers, webhook.body)

    # A signal's id is a digest of the body, since some services reuse a delivery's id for a later status.
    body, name, signals = webhook.json(), hashlib.sha256(webhook.body).hexdigest()[:40], []
    for verb, settings in actions.items():
        found = value_at(body, settings.webhook_at)
        things = found if isinstance(found, list) else [found]
        signals += [
            Signal(
                id=f"{name}/{verb}/{n}",
                kind=record.get("status", "record"),
                verb=verb,
                key=record.get("key"),
                reference=record.get("reference"),
                record=record,
            )
            for n, record in enumerate(map(RecordReader(settings).record, things))
            if "key" in record or "reference" in record
        ]
    return signals
