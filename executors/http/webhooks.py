"""A service's signed webhooks, as signals."""

import hashlib
from collections.abc import Mapping

from executors.http.reading import Reader, dig, steps
from executors.http.settings import ActionSettings
from ledger.actions import Signal, Webhook
from ledger.actions.signing import Signer


def read_records(
    webhook: Webhook, header: str | None, actions: Mapping[str, ActionSettings], place: str
) -> list[Signal]:
    if header:
        webhook.require_hex_signature([webhook.headers.get(header, "")])
    else:
        Signer(webhook.secrets, f"{place}.webhook_secret").verify(webhook.headers, webhook.body)

    # By content, since some services send one id again with a later status.
    body, name, signals = webhook.json(), hashlib.sha256(webhook.body).hexdigest()[:40], []
    for verb, settings in actions.items():
        found = dig(body, steps(settings.webhook_at))
        for n, record in enumerate(
            map(Reader(settings).record, found if isinstance(found, list) else [found])
        ):
            if "key" in record or "reference" in record:
                signals.append(
                    Signal(
                        id=f"{name}/{verb}/{n}",
                        kind=record.get("status", "record"),
                        verb=verb,
                        key=record.get("key"),
                        reference=record.get("reference"),
                        record=record,
                    )
                )
    return signals
