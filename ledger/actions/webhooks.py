"""What a provider tells us unasked, and how its signature is checked."""

import hmac
import re
import time
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from ledger.actions.http import MAX_VALUES, has_too_many_values, parse_json
from ledger.model.errors import BadSignature, InvalidRequest
from ledger.model.operation import Json

TOLERANCE_SECONDS = 300


@dataclass(frozen=True, kw_only=True)
class Signal:
    """One piece of news from a signed webhook. It concerns the operation with this key or reference."""

    id: str  # the same in each copy, and covered by the signature
    kind: str
    verb: str | None = None  # None: any of the provider's actions
    key: str | None = None
    reference: str | None = None
    subjects: tuple[str, ...] = ()  # what is in flight on these is looked up too
    record: Json = field(default_factory=dict, repr=False)  # stored, so no secret and nobody's words


@dataclass(frozen=True, repr=False)
class Webhook:
    """A request as it arrived, with the secrets that may have signed it. Header names are in lower case."""

    headers: Mapping[str, str]
    body: bytes
    secrets: tuple[str, ...]

    def require_hex_signature(self, offered: Iterable[str], *, prefix: str = "") -> None:
        """HMAC-SHA256 of `prefix` and the body, under any of the secrets as it is written."""
        signed = prefix.encode() + self.body
        expected = (hmac.new(secret.encode(), signed, "sha256").hexdigest() for secret in self.secrets)
        require_match([each.strip().lower().removeprefix("sha256=") for each in offered], expected)

    def json(self) -> Any:
        if has_too_many_values(self.body):
            raise InvalidRequest(f"The webhook's body holds more than {MAX_VALUES:,} names and values.")
        if not isinstance(parsed := parse_json(self.body), dict | list):
            raise InvalidRequest("The webhook's body is not a JSON object.")
        return parsed


def require_match(offered: list[str], expected: Iterable[str]) -> None:
    if not any(each.isascii() and hmac.compare_digest(each, right) for right in expected for each in offered):
        raise BadSignature("The signature is missing or wrong. Compare webhook_secret with the provider's.")


def require_fresh(stamp: str) -> None:
    """By this host's clock, since the sender signs by its own and knows nothing of the ledger's."""
    if not re.fullmatch(r"[0-9]{1,12}", stamp) or abs(time.time() - int(stamp)) > TOLERANCE_SECONDS:
        raise BadSignature("The signature's time is missing, or more than five minutes from this host's.")
