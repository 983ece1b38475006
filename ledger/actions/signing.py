"""Signatures as Standard Webhooks 1.0 defines them."""

import base64
import hmac
import time
from collections.abc import Iterable, Mapping

from ledger.actions.webhooks import require_fresh, require_match
from ledger.model.errors import SettingsError


class Signer:
    """Several secrets each sign. That lets one be replaced without a gap."""

    def __init__(self, secrets: Iterable[str], place: str) -> None:
        texts = [text.removeprefix("whsec_").rstrip("=") for text in secrets]
        try:  # passing over what is not base64 would sign with a key that nobody meant
            keys = [base64.b64decode(text + "=" * (-len(text) % 4), validate=True) for text in texts]
        except ValueError:
            keys = []
        if not (keys and all(keys)):
            raise SettingsError(
                f"Bad settings: {place}: it must be whsec_ and then base64. "
                'Make one with: echo "whsec_$(openssl rand -base64 32)"'
            )
        self._keys = keys

    def headers(self, message_id: str, body: bytes) -> dict[str, str]:
        stamp = str(int(time.time()))  # the receiver compares it with its own clock, not the ledger's
        signatures = " ".join(self._sign(message_id, stamp, body))
        return {"webhook-id": message_id, "webhook-timestamp": stamp, "webhook-signature": signatures}

    def verify(self, headers: Mapping[str, str], body: bytes) -> None:
        require_fresh(stamp := headers.get("webhook-timestamp", ""))
        offered = headers.get("webhook-signature", "").split()
        require_match(offered, self._sign(headers.get("webhook-id", ""), stamp, body))

    def _sign(self, message_id: str, stamp: str, body: bytes) -> list[str]:
        """Not the reference library's `sign`: given bytes, its early releases sign their `repr`."""
        signed = f"{message_id}.{int(stamp)}.".encode() + body
        return [f"v1,{base64.b64encode(hmac.digest(key, signed, 'sha256')).decode()}" for key in self._keys]
