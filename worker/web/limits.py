"""Refuses a body that is too large, too deep or too slow, before anything parses it."""

import asyncio
import re
from itertools import accumulate

from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from worker.web.problems import Problem

MAX_BYTES = 1_000_000
MAX_DEPTH = 64
BODY_SECONDS = 30

_ESCAPE = re.compile(rb"\\.", re.DOTALL)
_STEPS = {ord("["): 1, ord("{"): 1, ord("]"): -1, ord("}"): -1}
_NOT_BRACKETS = bytes(set(range(256)) - set(_STEPS))


class Limits:
    """Hands the body on byte for byte, so a signature over it still holds."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        request = Request(scope, receive)
        try:
            body = await _read(request)
        except ClientDisconnect:
            return None
        if "json" in request.headers.get("content-type", "").lower() and _too_deep(body):
            raise Problem("too_deep", f"The body is nested more than {MAX_DEPTH} levels deep.")
        unread: list[Message] = [{"type": "http.request", "body": body}]

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        return await self._app(scope, replay, send)


async def _read(request: Request) -> bytes:
    _require_small(int(request.headers.get("content-length", 0)))
    body = bytearray()
    try:
        async with asyncio.timeout(BODY_SECONDS):
            async for chunk in request.stream():
                body += chunk
                _require_small(len(body))
    except TimeoutError:
        detail = f"The body did not arrive within {BODY_SECONDS} seconds."
        raise Problem("body_timeout", detail, headers={"Connection": "close"}) from None
    return bytes(body)


def _require_small(size: int) -> None:
    if size > MAX_BYTES:
        raise Problem("too_large", f"The body is over {MAX_BYTES:,} bytes.")


def _too_deep(body: bytes) -> bool:
    outside_strings = b"".join(_ESCAPE.sub(b"", body).split(b'"')[::2])
    brackets = outside_strings.translate(None, _NOT_BRACKETS)
    return any(depth > MAX_DEPTH for depth in accumulate(map(_STEPS.__getitem__, brackets)))
