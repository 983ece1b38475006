"""Stands on loopback between Trueup and a fake provider, and spoils the answers to chosen requests."""

import http.client
import json
import random
import threading
import zlib
from functools import cache
from urllib.parse import urlsplit

from tests.fuzz.mutation import RAW, at, dumps, places, put
from tests.support.loopback import Loopback

VALUES = {
    "nul": "1\0",
    "surrogate": "1\ud800",
    "nan": RAW + "NaN",
    "huge": random.Random(1).getrandbits(14_000),  # random, since PostgreSQL compresses what it indexes
    "vast": RAW + "9" * 5000,  # more digits than Python converts
    "deep": RAW + "[" * 100_000 + "]" * 100_000,
}
BODIES = ("binary", "bomb", "large", "endless")
_DECISIVE = ("id", "number", "ts", "amount")


@cache
def bomb(mebibytes):
    """Valid gzip of that many spaces, about a thousandth of the size."""
    packer, block = zlib.compressobj(wbits=31), b" " * 2**20
    first, later = (packer.compress(block) + packer.flush(zlib.Z_FULL_FLUSH) for _ in range(2))
    return first + later * (mebibytes - 1)


class Spoiler(Loopback):
    """`plan` maps a word to what happens to the answer of each request that holds it. The provider acts."""

    def __init__(self, upstream, large=0):
        self.plan = {}
        self.writes_only = False
        self._upstream = urlsplit(upstream).netloc
        self._large = large
        self._closed = threading.Event()
        super().__init__(self._serve)

    def __exit__(self, *_):
        self._closed.set()
        super().__exit__()

    def _serve(self, handler):
        sent = handler.rfile.read(int(handler.headers.get("Content-Length", 0)))
        connection = http.client.HTTPConnection(self._upstream)
        connection.request(handler.command, handler.path, sent or None, dict(handler.headers))
        answer = connection.getresponse()
        body, request = answer.read(), handler.path + sent.decode()
        connection.close()
        fault = next((fault for word, fault in self.plan.items() if word in request), None)
        if self.writes_only and handler.command == "GET":
            fault = None
        if fault == "lost":
            return
        handler.send_response(answer.status)
        if fault == "bomb":
            handler.send_header("Content-Encoding", "gzip")
        handler.end_headers()
        while fault == "endless" and not self._closed.is_set():
            handler.wfile.write(b" " * 2**16)
        while fault == "drip" and not self._closed.wait(0.05):
            handler.wfile.write(b" ")
        handler.wfile.write(self._spoil(body, fault))

    def _spoil(self, body, fault):
        match fault:
            case None:
                return body
            case "binary":
                return random.Random(1).randbytes(1000)
            case "bomb":
                return bomb(1024)
            case "large":
                return body + b" " * self._large
        value = json.loads(body)
        for path in list(places(value)):
            if path and path[-1] in _DECISIVE and at(value, path) is not None:
                value = put(value, path, VALUES[fault])
        return dumps(value).encode()
