"""Limits how fast tokens can be guessed, for each address, in this process.

A limit means nothing unless a right guess is turned away with the wrong ones. So an address that has used
up its guesses loses its short tokens too. A long token cannot be guessed, and is never turned away.
Loopback is not exempt, because behind a proxy or a tunnel it is everybody's address.
"""

import contextlib
import ipaddress
import math
import time
from dataclasses import dataclass, field

from starlette.types import Scope

from ledger.model.errors import log

MOST_WRONG = 10
WINDOW_SECONDS = 60
MOST_ADDRESSES = 1000
LONG_TOKEN = 32
_OTHERS = "other addresses"


class TooManyGuesses(Exception):
    def __init__(self, seconds: int) -> None:
        super().__init__(f"Too many wrong tokens came from your address. Try again in {seconds} seconds.")
        self.headers = {"Retry-After": str(seconds)}


@dataclass
class _Window:
    ends: float
    wrong: int = 0
    different: set[bytes] = field(default_factory=set)


class Guesses:
    """Only the event loop calls it, so it needs no lock."""

    def __init__(self) -> None:
        self.clock = time.monotonic
        self._windows: dict[str, _Window] = {}  # the one that ends first comes first

    def __len__(self) -> int:
        return len(self._windows)

    def count_wrong(self, scope: Scope, digest: bytes) -> None:
        now = self.clock()
        address = self._counted_as(scope, now)
        window = self._windows.setdefault(address, _Window(now + WINDOW_SECONDS))
        window.wrong += 1
        if len(window.different) < MOST_WRONG and digest not in window.different:
            window.different.add(digest)
            if len(window.different) == MOST_WRONG:
                log.warning(
                    "One address has tried %d wrong tokens. For up to %d seconds, it can only use tokens of "
                    "at least %d characters.",
                    *(MOST_WRONG, WINDOW_SECONDS, LONG_TOKEN),
                )
        if window.wrong > MOST_WRONG:
            raise TooManyGuesses(math.ceil(window.ends - now))

    def require_guesses_left(self, scope: Scope) -> None:
        """Repeats do not count here, so a bot that still sends an old token locks nobody out."""
        now = self.clock()
        window = self._windows.get(self._counted_as(scope, now))
        if window and len(window.different) == MOST_WRONG:
            raise TooManyGuesses(math.ceil(window.ends - now))

    def _counted_as(self, scope: Scope, now: float) -> str:
        while self._windows and self._windows[first := next(iter(self._windows))].ends <= now:
            del self._windows[first]
        # Making room would let a guesser with many addresses wipe the counts.
        address = _address(scope)
        return address if address in self._windows or len(self._windows) < MOST_ADDRESSES else _OTHERS


def _address(scope: Scope) -> str:
    """Uvicorn has applied `X-Forwarded-For` already, if it came from a proxy that is trusted."""
    host, _ = scope.get("client") or ("", 0)
    with contextlib.suppress(ValueError):
        address = ipaddress.ip_address(host)
        if isinstance(address, ipaddress.IPv4Address):
            return str(address)
        return str(address.ipv4_mapped or int(address) >> 64)  # one host has a whole /64
    return _OTHERS
