"""HTTP as a write needs it: sent once, never redirected, bounded, and clear about "never sent"."""

import email.utils
import math
import time
from collections.abc import Mapping
from dataclasses import dataclass, field

import aiohttp

from ledger.actions import runtime
from ledger.actions.call import Trouble

MAX_BODY = 16 * 1024 * 1024
MAX_RETRY_AFTER = 3600.0

# Below the five seconds that many servers allow. A write on a connection just as it closes is `unknown`.
_KEEP_ALIVE_SECONDS = 2
_NEVER_CONNECTED = (aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError)


@dataclass(frozen=True, slots=True)
class Response:
    status: int
    headers: Mapping[str, str] = field(repr=False)
    body: bytes = field(repr=False)


async def send(
    method: str, url: str, *, headers: Mapping[str, str], body: bytes | str | None, timeout: float
) -> Response:
    """Raises `Trouble` when there is no whole answer. The caller sets the total deadline."""
    limits = aiohttp.ClientTimeout(total=None, connect=timeout / 2)
    try:
        async with _session().request(
            method, url, headers=headers, data=body, timeout=limits, allow_redirects=False
        ) as response:
            received = bytearray()
            async for chunk in response.content.iter_any():
                received += chunk
                if len(received) > MAX_BODY:
                    raise Trouble("answer_too_large")
            return Response(response.status, response.headers, bytes(received))
    except _NEVER_CONNECTED:
        raise Trouble("unreachable", reached=False, outage=True) from None
    except aiohttp.ClientError:
        raise Trouble("connection_lost", outage=True) from None


def retry_after(headers: Mapping[str, str]) -> float | None:
    """The Retry-After header in seconds, whether it holds a number or a date."""
    text = headers.get("Retry-After", "")
    try:
        seconds = float(text)
    except ValueError:
        try:
            seconds = email.utils.parsedate_to_datetime(text).timestamp() - time.time()
        except (ValueError, OverflowError):
            return None
    return min(seconds, MAX_RETRY_AFTER) if math.isfinite(seconds) and seconds > 0 else None


def _session() -> aiohttp.ClientSession:
    shared = runtime.current()
    if shared.session is None:
        shared.session = aiohttp.ClientSession(
            # No pool limit: one provider's hanging connections must not make another's requests queue.
            connector=aiohttp.TCPConnector(limit=0, keepalive_timeout=_KEEP_ALIVE_SECONDS),
            cookie_jar=aiohttp.DummyCookieJar(),
            middlewares=(_never_repeat,),
        )
    session: aiohttp.ClientSession = shared.session
    return session


async def _never_repeat(
    request: aiohttp.ClientRequest, handler: aiohttp.ClientHandlerType
) -> aiohttp.ClientResponse:
    """aiohttp repeats GET, PUT and DELETE after these two errors. It lets their base class through."""
    try:
        return await handler(request)
    except aiohttp.ClientConnectorError:
        raise
    except (aiohttp.ClientOSError, aiohttp.ServerDisconnectedError):
        raise aiohttp.ClientConnectionError from None
