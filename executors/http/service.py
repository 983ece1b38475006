"""Puts a filled request on the wire. Only this module sees the address and the secrets."""

import hashlib
import json
import re
import uuid
from dataclasses import dataclass
from urllib.parse import quote, urlsplit

from executors.http.settings import HttpSettings
from executors.http.templates import HEADER_VALUE, as_text, bad_setting
from ledger.actions import Call, Exchange, http
from ledger.actions.signing import Signer
from ledger.model.operation import Json

_PLAIN = re.compile(r"[A-Za-z0-9_.~-]*")


@dataclass(frozen=True, repr=False)
class _Access:
    base_url: str
    headers: dict[str, str]
    query: dict[str, str]
    signer: Signer | None


class Service:
    def __init__(self, settings: HttpSettings, place: str) -> None:
        self._settings = settings
        self._place = place
        self._access: _Access | None = None
        if settings.base_url.literal:
            self._base_url()

    def connect(self) -> _Access:
        if self._access is None:
            settings, secret = self._settings, self._settings.signing_secret
            headers = {name: value.reveal() for name, value in settings.headers.items()}
            for name, value in headers.items():
                if not HEADER_VALUE.fullmatch(value):
                    raise bad_setting(f"{self._place}.headers.{name}", "it must be one line of ASCII")
            http.load()
            self._access = _Access(
                self._base_url(),
                {"accept": "application/json"} | headers,
                {name: value.reveal() for name, value in settings.query.items()},
                Signer(secret.reveal().split(), f"{self._place}.signing_secret") if secret else None,
            )
        return self._access

    async def send(self, call: Call, request: Json, key: str | None = None) -> tuple[http.Response, Exchange]:
        """`key` is given for a write."""
        access, method, path = self.connect(), request["method"], request["path"]
        body, headers = _body(request)
        headers |= access.headers | request.get("headers", {})
        if access.signer:
            # Receivers drop an id that they have seen: right for a resend, wrong for a second lookup.
            message = hashlib.sha256(key.encode()).hexdigest()[:32] if key else uuid.uuid4().hex
            await call.prepay()  # so that the timestamp does not age in the wait for the rate limit
            headers |= access.signer.headers(f"msg_{message}", body or b"")
        query = _encode(request.get("query", {}) | access.query)
        url = access.base_url + path + (f"?{query}" if query else "")
        return await http.request(call, method, url, label=f"{method} {path}", headers=headers, body=body)

    def _base_url(self) -> str:
        url = self._settings.base_url.reveal().rstrip("/")
        try:
            parts = urlsplit(url)
            usable = parts.hostname and parts.port != 0
        except ValueError:
            usable = False
        if not (usable and re.fullmatch(r"https?://[^\s/?#@{}\\]+(/[^\s?#{}]*)?", url)):
            raise bad_setting(f"{self._place}.base_url", "write it as https://host or https://host/path")
        return url


def _body(request: Json) -> tuple[bytes | None, dict[str, str]]:
    """Names are sorted: the database may reorder them, and a resend must be the same bytes."""
    if "form" in request:
        return _encode(request["form"]).encode(), {"content-type": "application/x-www-form-urlencoded"}
    if "body" in request:
        return json.dumps(request["body"], sort_keys=True).encode(), {"content-type": "application/json"}
    return None, {}


def _encode(fields: Json) -> str:
    pairs = [
        f"{_escape(name)}={_escape(as_text(item))}"
        for name, value in sorted(fields.items())
        for item in (value if isinstance(value, list) else [value])
    ]
    return "&".join(pairs)


def _escape(text: str) -> str:
    return text if _PLAIN.fullmatch(text) else quote(text, safe="")
