"""GitHub's signed deliveries, as signals. Anyone can copy a marker, so they only ever prompt a lookup."""

import hashlib
from dataclasses import replace
from urllib.parse import unquote_to_bytes

from ledger.actions import Signal, Webhook

from .reading import key_in


def read_delivery(webhook: Webhook, repository: str) -> list[Signal]:
    webhook.require_hex_signature([webhook.headers.get("x-hub-signature-256", "")])
    if webhook.body.startswith(b"payload="):  # the form encoding, which is GitHub's default
        webhook = replace(webhook, body=unquote_to_bytes(webhook.body[8:].replace(b"+", b" ")))

    match event := webhook.json():
        case {"action": str(act), "repository": {"full_name": str(name)}, "issue": {"number": int(number)}}:
            if name.casefold() != repository.casefold():
                return []
            what = "comment" if isinstance(event.get("comment"), dict) else "issue"
            return [
                Signal(
                    id=hashlib.sha256(webhook.body).hexdigest(),  # the delivery's id is not signed
                    kind=f"{what}.{act}",
                    key=key_in(str(event[what].get("body"))) if act in ("opened", "created") else None,
                    subjects=(str(number),),
                    record={"number": number},
                )
            ]
    return []
