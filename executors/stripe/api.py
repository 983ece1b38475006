"""Requests to Stripe, through its SDK. The SDK is loaded only by a process that calls Stripe."""

import re
from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from datetime import datetime
from typing import TYPE_CHECKING, Any, Literal

from executors.stripe.settings import RefundParams, StripeSettings
from ledger.actions import Call, Exchange, Trouble, http
from ledger.actions.call import UNAUTHORISED
from ledger.actions.http import retry_after
from ledger.model.errors import SettingsError
from ledger.model.operation import Json

if TYPE_CHECKING:
    from executors.stripe.sdk import Client

MAX_PAGES = 200

# What the evidence keeps of an object. The rest holds cardholders' details and client secrets.
_KEPT = (
    "id", "object", "status", "amount", "amount_received", "amount_captured", "amount_refunded", "currency",
    "charge", "payment_intent", "created", "failure_reason", "pending_reason", "disputed", "has_more",
)  # fmt: skip


@dataclass(frozen=True)
class Reply:
    """A 2xx, or a 4xx that Stripe itself worded. Anything else is `Trouble`."""

    status: int
    body: Json = field(repr=False)
    replayed: bool
    exchange: Exchange
    date: datetime | None

    @property
    def error(self) -> Json | None:
        return self.body["error"] if self.status >= 400 else None

    @property
    def missing(self) -> bool:
        return self.error is not None and self.error.get("code") == "resource_missing"

    def require(self) -> Json:
        if self.error is not None:
            raise Trouble(UNAUTHORISED if self.status in (401, 403) else f"http_{self.status}")
        return self.body


def digest(thing: Json, key_field: str) -> Json:
    kept = {name: thing[name] for name in _KEPT if not isinstance(thing.get(name), dict | list | None)}
    if isinstance(metadata := thing.get("metadata"), dict) and key_field in metadata:
        kept["metadata"] = {key_field: metadata[key_field]}
    if isinstance(charge := thing.get("latest_charge"), dict):
        kept["latest_charge"] = digest(charge, key_field)
    return kept


class Api:
    def __init__(self, name: str, settings: StripeSettings) -> None:
        self._place = f"providers.{name}"
        self._settings = settings
        self._client: Client | None = None

    def connect(self) -> "Client":
        if self._client is None:
            key, base = self._settings.api_key.reveal(), self._settings.api_base.reveal().rstrip("/")
            if not re.fullmatch(r"[!-~]+", key):
                raise SettingsError(f"Bad settings: {self._place}.api_key: it holds a space or is not ASCII.")
            if not re.fullmatch(r"https?://[^\s/?#@]+(/[^\s?#]*)?", base):
                raise SettingsError(f"Bad settings: {self._place}.api_base: write it as https://host.")
            from executors.stripe.sdk import Client

            http.load()
            self._client = Client(key, base, self._settings.timeout.total_seconds())
        return self._client

    async def request(
        self, call: Call, method: Literal["get", "post"], path: str, params: Json, *, key: str | None = None
    ) -> Reply:
        async with call.request(f"{method.upper()} {path}", params or None) as exchange:
            status, body, headers = await self.connect().request(method, path, params, key)
            exchange.status = status
            error = body.get("error") if isinstance(body, dict) else None
            if isinstance(error, dict):
                denied = status in (401, 403) and error.get("code") != "approval_required"
                # Such a message quotes part of the API key.
                names = ("type", "code", "param") if denied else ("type", "code", "param", "message")
                call.trouble = Trouble(UNAUTHORISED) if denied else None
                exchange.answer = {name: error[name] for name in names if name in error}
            elif isinstance(body, dict):
                exchange.answer = digest(body, self._settings.key_field)
            else:
                exchange.answer = body
            _raise_unless_usable(status, body, error, headers)
            replayed = headers.get("Idempotent-Replayed") == "true"
            return Reply(status, body, replayed, exchange, http.date_of(headers))

    def refunds_of(self, call: Call, params: RefundParams) -> AsyncIterator[tuple[list[Json], Reply]]:
        return self.refunds(call, {params.payment_field: params.payment})

    async def refunds(self, call: Call, filters: Json) -> AsyncIterator[tuple[list[Json], Reply]]:
        """Every page. A list that cannot be read to its end is `Trouble`."""
        query = filters | {"limit": 100}
        for _ in range(MAX_PAGES):
            reply = await self.request(call, "get", "/v1/refunds", query)
            page, more = reply.require().get("data"), reply.body.get("has_more")
            if not isinstance(page, list) or not isinstance(more, bool) or (more and not page):
                raise Trouble("unreadable_answer")
            if not all(isinstance(refund, dict) and isinstance(refund.get("id"), str) for refund in page):
                raise Trouble("unreadable_answer")
            reply.exchange.answer["refunds"] = len(page)
            yield page, reply
            if not more:
                return
            if query.get("starting_after") == page[-1]["id"]:
                raise Trouble("unreadable_answer")
            query = query | {"starting_after": page[-1]["id"]}
        raise Trouble("too_many_pages")


def _raise_unless_usable(status: int, body: object, error: object, headers: Any) -> None:
    code = error.get("code") if isinstance(error, dict) else None
    if code == "approval_required" and status >= 400:
        return
    if status == 429 or (status == 400 and code == "rate_limit"):
        # A lock timeout concerns one payment, and is no reason to leave the whole account alone.
        wait = retry_after(headers) or (None if code == "lock_timeout" else 1.0)
        raise Trouble("rate_limited", reached=False, retry_after=wait)
    if status >= 500:
        raise Trouble(f"http_{status}", outage=True, retry_after=retry_after(headers))
    if 200 <= status < 300 and not isinstance(body, dict):
        raise Trouble("unreadable_answer")
    if not (200 <= status < 300 or (400 <= status < 500 and isinstance(error, dict))):
        raise Trouble(f"http_{status}")
