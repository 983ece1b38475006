"""GitHub's signed deliveries, as signals. Anyone can copy a marker, so they only ever prompt a lookup."""

import hashlib
import re
from dataclasses import replace
from urllib.parse import unquote_to_bytes

from ledger.actions import Signal, Webhook

_MARKER = re.compile(r"<!-- trueup:((?:[2-7][0-9a-f]){1,255}) -->")


def read_delivery(webhook: Webhook, repository: str) -> list[Signal]:
    webhook.require_hex_signature([webhook.headers.get("x-hub-signature-256", "")])
    if webhook.body.startswith(b"payload="):  # the form encoding, which is GitHub's default
        webhook = replace(webhook, body=unquote_to_bytes(webhook.body[8:].replace(b"+", b" ")))

    match event := webhook.json():
        case {"action": str(act), "repository": {"full_name": str(name)}, "issue": {"number": int(number)}}:
            if name.casefold() != repository.casefold():
                return []
            what = "comment" if isinstance(event.get("comment"), dict) else "issue"
            marked = act in ("opened", "created") and _MARKER.match(str(event[what].get("body")))
            return [
                Signal(
                    id=hashlib.sha256(webhook.body).hexdigest(),  # the delivery's id is not signed
                    kind=f"{what}.{act}",
                    key=bytes.fromhex(marked[1]).decode() if marked else None,
                    subjects=(str(number),),
                    record={"number": number},
                )
            ]
    return []
