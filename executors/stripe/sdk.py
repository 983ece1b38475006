"""Stripe's SDK, with its retries off and our transport beneath it."""

from collections.abc import Mapping
from typing import Any

import stripe

from ledger.actions import Trouble, http
from ledger.model.operation import Json

stripe.enable_telemetry = False  # or the SDK writes a file in the home folder


class _Transport(stripe.HTTPClient):
    """The SDK's own aiohttp client follows a 307 and posts again."""

    name = "aiohttp"

    def __init__(self, timeout: float) -> None:
        super().__init__()
        self._timeout = timeout

    async def request_async(
        self, method: str, url: str, headers: Mapping[str, str], post_data: Any = None
    ) -> tuple[bytes, int, Mapping[str, str]]:
        response = await http.send(method, url, headers=headers, body=post_data, timeout=self._timeout)
        # The SDK would raise on a proxy's error page that is not UTF-8, and its status would be lost.
        return response.body.decode(errors="replace").encode(), response.status, response.headers


class Client:
    def __init__(self, api_key: str, api_base: str, timeout: float) -> None:
        self._sdk = stripe.StripeClient(
            api_key, base_addresses={"api": api_base}, max_network_retries=0, http_client=_Transport(timeout)
        )

    async def request(
        self, method: str, path: str, params: Json, key: str | None
    ) -> tuple[int, Any, Mapping[str, str]]:
        """The status, the parsed body (or its start, if it is not JSON) and the headers."""
        options = {"idempotency_key": key} if key else {}
        try:
            response = await self._sdk.raw_request_async(method, path, **params, **options)
        except stripe.StripeError as error:
            if isinstance(error.json_body, dict):
                return error.http_status or 0, error.json_body, error.headers or {}
            # For a body that is not JSON, the SDK passes the headers in the place of the parsed body.
            headers = error.json_body if isinstance(error.json_body, Mapping) else error.headers
            return error.http_status or 0, (error.http_body or "")[:500], headers or {}
        except (AttributeError, TypeError):  # the SDK takes the shape of an error on trust
            raise Trouble("unreadable_answer") from None
        return response.code, response.data, response.headers
