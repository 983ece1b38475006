"""Puts a filled request on the wire, with the provider's address, credentials and signature."""

import hashlib
import json
import uuid
from functools import cached_property, partial
from urllib.parse import quote, urlencode

from ledger.actions import Call, Exchange, HttpClient, Json, Provider, WebhookSigner, http

from .settings import HttpSettings
from .templates import as_text


class RequestSender:
    def __init__(self, provider: Provider[HttpSettings]) -> None:
        self._provider, settings = provider, provider.settings
        headers = {"accept": "application/json"} | settings.headers
        self._client = HttpClient(provider, address_setting="base_url", headers=headers, query=settings.query)

    @cached_property
    def _signer(self) -> WebhookSigner | None:
        secret, place = self._provider.settings.signing_secret, f"providers.{self._provider.name}"
        return WebhookSigner(secret.reveal().split(), f"{place}.signing_secret") if secret else None

    def prepare(self) -> None:
        self._client.prepare()
        _ = self._signer

    async def send(self, call: Call, request: Json, key: str | None = None) -> tuple[http.Response, Exchange]:
        """`key` is given for a write."""
        body, content_type = _body(request)
        headers, sign = request.get("headers", {}), None
        if content_type and "content-type" not in self._provider.settings.headers:
            headers = {"content-type": content_type} | headers
        if self._signer:
            # Receivers drop an id that they have seen: right for a resend, wrong for a second lookup.
            message = hashlib.sha256(key.encode()).hexdigest()[:32] if key else uuid.uuid4().hex
            sign = partial(self._signer.headers, f"msg_{message}")
        query = _as_texts(request.get("query", {}))
        return await self._client.request(
            call, request["method"], request["path"], query=query, body=body, headers=headers, sign=sign
        )


def _body(request: Json) -> tuple[bytes | None, str | None]:
    """Names are sorted: the database may reorder them, and a resend must be the same bytes."""
    if "form" in request:
        form = urlencode(sorted(_as_texts(request["form"]).items()), doseq=True, quote_via=quote)
        return form.encode(), "application/x-www-form-urlencoded"
    if "body" in request:
        return json.dumps(request["body"], sort_keys=True).encode(), "application/json"
    return None, None


def _as_texts(fields: Json) -> Json:
    return {name: list(map(as_text, v)) if isinstance(v, list) else as_text(v) for name, v in fields.items()}
