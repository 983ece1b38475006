"""Signatures as Standard Webhooks 1.0 defines them."""

import base64
import hmac
import time

from ledger.model.errors import SettingsError
from ledger.model.section import Secret


class Signer:
    """Several secrets, separated by spaces, each sign. That lets one be replaced without a gap."""

    def __init__(self, secret: Secret, place: str) -> None:
        texts = [text.removeprefix("whsec_").rstrip("=") for text in secret.reveal().split()]
        try:
            self._keys = [base64.b64decode(text + "=" * (-len(text) % 4), validate=True) for text in texts]
        except ValueError:
            self._keys = []
        if not (self._keys and all(self._keys)):
            raise SettingsError(
                f"Bad settings: {place}: it must be whsec_ and then base64. "
                'Make one with: echo "whsec_$(openssl rand -base64 32)"'
            )

    def headers(self, message_id: str, body: bytes) -> dict[str, str]:
        stamp = str(int(time.time()))  # the receiver compares it with its own clock, not the ledger's
        signed = f"{message_id}.{stamp}.".encode() + body
        digests = (base64.b64encode(hmac.digest(key, signed, "sha256")).decode() for key in self._keys)
        return {
            "webhook-id": message_id,
            "webhook-timestamp": stamp,
            "webhook-signature": " ".join(f"v1,{digest}" for digest in digests),
        }
