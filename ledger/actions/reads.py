"""A GET on a kept connection, at a fifth of aiohttp's cost, for lookups that run by the thousand a second.

httptools parses the answer. No write ever comes this way.
"""

import asyncio
import functools
import re
import socket
import ssl
import weakref
import zlib
from collections import defaultdict, deque
from collections.abc import Mapping
from typing import Any, NamedTuple

import aiohappyeyeballs
import httptools
from multidict import CIMultiDict
from yarl import URL

from ledger.actions.call import Trouble

_ADDRESS = re.compile(r"(https?://[^/?#@]+)(/[!-\"$-~]*)")
_HEADERS = re.compile(r"(?:[!-9;-~]+: [ -~]*\r\n)*")
_LONGEST_HEAD = 100_000


class Limits(NamedTuple):
    connect_seconds: float
    idle_seconds: float
    body_bytes: int


class _Connection(asyncio.Protocol):
    """Carries one request at a time. After anything unexpected it is closed, so no answer meets another."""

    transport: asyncio.Transport

    def __init__(self, most: int) -> None:
        self.open = True
        self.idle_since = 0.0
        self._most = most
        self._parser = httptools.HttpResponseParser(self)
        self._answer: asyncio.Future[tuple[int, CIMultiDict[str], bytes]] | None = None

    def ask(self, request: bytes, answer: asyncio.Future[Any]) -> None:
        self._answer, self._size = answer, 0
        self._headers: CIMultiDict[str] = CIMultiDict()
        self._body: list[bytes] | None = None  # until the head is whole
        self.transport.write(request)

    def close(self, trouble: Trouble | None = None) -> None:
        self.open = False
        self.transport.abort()
        if self._answer and not self._answer.done():
            self._answer.set_exception(trouble or Trouble("connection_lost", outage=True))

    def connection_made(self, transport: Any) -> None:
        self.transport = transport

    def data_received(self, data: bytes) -> None:
        if self._answer is None:
            self.close()
            return
        self._size += len(data)
        try:
            self._parser.feed_data(data)
        except (httptools.HttpParserError, httptools.HttpParserUpgrade):
            self.close()
            return
        if self._answer and self._size > _LONGEST_HEAD + (0 if self._body is None else self._most):
            self.close(Trouble("answer_too_large"))

    def connection_lost(self, exc: Exception | None) -> None:
        if self.open and exc is None and self._answer and self._body is not None:
            framed = "Content-Length" in self._headers or "Transfer-Encoding" in self._headers
            if not framed:  # the end of the connection is then the end of the body
                self.on_message_complete()
        self.close()

    def on_message_begin(self) -> None:
        if self._answer is None:
            raise httptools.HttpParserError("an answer that nobody asked for")
        self._headers, self._body = CIMultiDict(), None

    def on_header(self, name: bytes, value: bytes) -> None:
        self._headers.add(name.decode("latin-1"), value.decode("latin-1"))

    def on_headers_complete(self) -> None:
        self._body = []

    def on_body(self, body: bytes) -> None:
        if self._body is not None:
            self._body.append(body)

    def on_message_complete(self) -> None:
        if (status := self._parser.get_status_code()) < 200:
            self._body = None
        elif answer := self._answer:
            self._answer = None
            self.open &= self._parser.should_keep_alive()
            if not answer.done():
                answer.set_result((status, self._headers, b"".join(self._body or ())))


# By loop, so that a forked child leaves its parent's sockets alone. The newest are on the right.
_idle: weakref.WeakKeyDictionary[Any, dict[str, deque[_Connection]]] = weakref.WeakKeyDictionary()


async def get(
    url: str, headers: Mapping[str, str], limits: Limits
) -> tuple[int, Mapping[str, str], bytes] | None:
    """The status, the headers and the body. None, with nothing sent, if the request needs escaping."""
    lines = "".join([f"{name}: {value}\r\n" for name, value in headers.items()])
    address = _ADDRESS.fullmatch(url)
    if not (address and _HEADERS.fullmatch(lines) and lines.count("\n") == len(headers)):
        return None
    (origin, target), loop = address.groups(), asyncio.get_running_loop()
    request = f"GET {target} HTTP/1.1\r\n{_default_headers(origin, tuple(headers))}{lines}\r\n"
    if (pools := _idle.get(loop)) is None:
        pools = _idle[loop] = defaultdict(deque)
        _close_idle(loop, pools, limits.idle_seconds)
    connection = _take(pools[origin], loop.time() - limits.idle_seconds) or await _connect(
        URL(origin), limits
    )
    try:
        connection.ask(request.encode(), answer := loop.create_future())
        status, received, body = await answer
    except BaseException:
        connection.close()
        raise
    if connection.open:
        connection.idle_since = loop.time()
        pools[origin].append(connection)
    else:
        connection.close()
    if received.get("Content-Encoding", "").lower() in ("gzip", "deflate"):
        body = _unpack(body, limits.body_bytes)
    if len(body) > limits.body_bytes:
        raise Trouble("answer_too_large")
    return status, received, body


@functools.lru_cache(256)
def _default_headers(origin: str, given: tuple[str, ...]) -> str:
    defaults = {"host": URL(origin).host_port_subcomponent, "user-agent": "trueup", "accept-encoding": "gzip"}
    taken = {name.lower() for name in given}
    return "".join(f"{name}: {value}\r\n" for name, value in defaults.items() if name not in taken)


def _take(pool: deque[_Connection], fresh_since: float) -> _Connection | None:
    while pool:
        if (connection := pool.pop()).open and connection.idle_since > fresh_since:
            return connection
        connection.close()
    return None


def _close_idle(
    loop: asyncio.AbstractEventLoop, pools: dict[str, deque[_Connection]], seconds: float
) -> None:
    for pool in pools.values():
        while pool and pool[0].idle_since < loop.time() - seconds:
            pool.popleft().close()
    loop.call_later(seconds, _close_idle, loop, pools, seconds)


async def _connect(origin: URL, limits: Limits) -> _Connection:
    loop, secure = asyncio.get_running_loop(), origin.scheme == "https"
    try:
        async with asyncio.timeout(limits.connect_seconds):
            addresses = await loop.getaddrinfo(origin.raw_host, origin.port, type=socket.SOCK_STREAM)
            _, connection = await loop.create_connection(
                lambda: _Connection(limits.body_bytes),
                sock=await aiohappyeyeballs.start_connection(addresses, happy_eyeballs_delay=0.25),
                ssl=_trusted() if secure else None,
                server_hostname=origin.raw_host if secure else None,
            )
    except OSError:
        raise Trouble("unreachable", reached=False, outage=True) from None
    if not connection.open:
        raise Trouble("connection_lost", outage=True)
    return connection


@functools.cache
def _trusted() -> ssl.SSLContext:
    return ssl.create_default_context()


def _unpack(body: bytes, most: int) -> bytes:
    """Stops one byte past the limit."""
    stream = zlib.decompressobj(zlib.MAX_WBITS | 32)
    try:
        unpacked = stream.decompress(body, most + 1)
    except zlib.error:
        raise Trouble("unreadable_answer") from None
    if body and not stream.eof and len(unpacked) <= most:
        raise Trouble("unreadable_answer")
    return unpacked
