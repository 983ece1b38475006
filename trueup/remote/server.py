"""Asks the server, repeats what is safe to repeat, and turns its problems back into errors."""

import functools
import json
import os
import socket
import time
from collections.abc import Callable, Mapping
from typing import Any, TypeVar
from urllib.parse import quote, urlencode

import urllib3
from pydantic import TypeAdapter
from urllib3 import exceptions

from trueup.errors import (
    InvalidRequest,
    KeyConflict,
    NotAllowed,
    NotFound,
    SchemaMismatch,
    ServerUnreachable,
    SettingsError,
    TrueupError,
)
from trueup.receipts import Json
from trueup.remote.bodies import encode

T = TypeVar("T")

_CONNECT_SECONDS = 2
_QUICK_SECONDS = 10  # for a request that waits for no provider
_DOWN_SECONDS = 10  # for so long after it could not be reached, each request knocks only once
_KEPT_CONNECTIONS = 100
_AWAY = (408, 429, 502, 503, 504)
# Timeouts are counted as `other`, since each has taken long already.
_REPEATS = urllib3.Retry(total=4, other=1, backoff_factor=0.15, allowed_methods=None)
# With these, a host that has vanished is noticed in five seconds, however long an answer may take.
_PROBES = {"TCP_KEEPIDLE": 2, "TCP_KEEPINTVL": 1, "TCP_KEEPCNT": 3, "TCP_USER_TIMEOUT": 5000}
_SOCKET_OPTIONS = [
    (socket.IPPROTO_TCP, socket.TCP_NODELAY, 1),
    (socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1),
    *((socket.IPPROTO_TCP, getattr(socket, name), n) for name, n in _PROBES.items() if hasattr(socket, name)),
]
_ERRORS: dict[str, type[TrueupError]] = {
    "not_found": NotFound,
    "not_allowed": NotAllowed,
    "schema_mismatch": SchemaMismatch,
    "bad_settings": SettingsError,
    "internal_error": TrueupError,
}
_NOT_SENT = "This request recorded and ran nothing. Check the address, and that the server is running."
_TRY_LATER = "Try again later."
_REPEAT = "The request may have been recorded, so repeat it unchanged."
_NOT_REPEATED = "The request may have been recorded, so it was not repeated."
_NOT_RUN = "The call may have been recorded. Its tool was not run."

_adapter: Callable[[Any], TypeAdapter[Any]] = functools.cache(TypeAdapter)


class _Lost(Exception):
    """No answer of Trueup's came. `kind` is the error by which `Retry` counts it."""

    def __init__(self, why: str, *, arrived: bool = True, slow: bool = False) -> None:
        self.why, self.arrived = why, arrived
        self.kind = exceptions.TimeoutError() if slow else exceptions.ProtocolError()


class Server:
    def __init__(self, url: str, token: str, timeout: float) -> None:
        self._address = _read_address(url)
        if not (isinstance(token, str) and token.strip() and token.isascii() and token.strip().isprintable()):
            raise SettingsError(
                "The token must be the `secret` of a [tokens.NAME] table, in printable ASCII."
            )
        if not (isinstance(timeout, int | float) and 0 < timeout <= 86_400):
            raise SettingsError("The timeout must be a number of seconds, above zero and a day at most.")
        self.url = self._address.url.rstrip("/")
        self._headers = {"Authorization": f"Bearer {token.strip()}", "Content-Type": "application/json"}
        self._timeout = timeout
        self._down_until = 0.0
        self._pools: dict[int, urllib3.HTTPConnectionPool] = {}

    def close(self) -> None:
        if pool := self._pools.pop(os.getpid(), None):
            pool.close()

    def get(self, shape: type[T], path: str, /, **query: object) -> T:
        given = urlencode({n: v for n, v in query.items() if v is not None}, True, errors="surrogatepass")
        seconds = min(self._timeout, _QUICK_SECONDS)
        return self._read(shape, self._ask("GET", f"{path}?{given}".rstrip("?"), None, seconds, _TRY_LATER))

    def post(
        self, shape: type[T], path: str, body: Json, *, slow: bool = False, repeatable: bool = True
    ) -> T:
        """A `slow` request may wait for a provider. One that is not `repeatable` arrives once at most."""
        seconds = self._timeout if slow else min(self._timeout, _QUICK_SECONDS)
        # The leave that a nonce asks for is lost with this call, so repeating the call would not bring it.
        advice = _NOT_REPEATED if not repeatable else _NOT_RUN if "nonce" in body else _REPEAT
        try:
            return self._read(shape, self._ask("POST", path, encode(body), seconds, advice))
        except KeyConflict as conflict:  # the server repeats no value that it was sent
            raise KeyConflict(body.get("key") or conflict.key, conflict.fields) from None

    def _ask(self, method: str, path: str, body: bytes | None, seconds: float, advice: str) -> Any:
        """urllib3's own loop would not say whether any try arrived, nor repeat an answer with half a head."""
        retry, arrived = _REPEATS, False
        while True:
            try:
                answer, self._down_until = self._ask_once(method, path, body, seconds), 0
                return answer
            except _Lost as error:
                lost = error
            arrived |= lost.arrived
            failure = ServerUnreachable(
                f"The Trueup server at {self.url} {lost.why}. {advice if arrived else _NOT_SENT}"
            )
            known_down = time.monotonic() < self._down_until
            if (arrived and advice == _NOT_REPEATED) or (known_down and not arrived):
                raise failure
            try:
                retry = retry.increment(method, error=lost.kind)
            except exceptions.MaxRetryError:
                self._down_until = time.monotonic() + _DOWN_SECONDS
                raise failure from None
            retry.sleep()

    def _ask_once(self, method: str, path: str, body: bytes | None, seconds: float) -> Any:
        target = f"{(self._address.path or '').rstrip('/')}/v1{path}"
        timeout = urllib3.Timeout(connect=min(seconds, _CONNECT_SECONDS), read=seconds)
        try:
            response = self._pool().urlopen(
                method, target, body, self._headers, retries=False, redirect=False, timeout=timeout
            )
        except (exceptions.NewConnectionError, exceptions.ClosedPoolError):
            raise _Lost("cannot be reached", arrived=False) from None
        except exceptions.ConnectTimeoutError:
            raise _Lost("cannot be reached", arrived=False, slow=True) from None
        except exceptions.ReadTimeoutError:
            raise _Lost("did not answer in time", slow=True) from None
        except exceptions.HTTPError as error:
            raise self._broken(error) from None
        try:
            answer = json.loads(response.data)
        except ValueError:
            answer = None
        if response.status == 200 and answer is not None:
            return answer
        if response.status == 200 and not response.data:  # the connection ended among the headers
            raise _Lost("dropped the connection")
        is_problem = isinstance(answer, dict) and answer.keys() >= {"code", "detail", "status"}
        raise self._problem(answer) if is_problem else self._foreign(response.status)

    def _pool(self) -> urllib3.HTTPConnectionPool:
        """A forked child must not use its parent's connections, nor take their pool's lock to close them."""
        if pool := self._pools.get(os.getpid()):
            return pool
        made = urllib3.connection_from_url(
            self.url, maxsize=_KEPT_CONNECTIONS, socket_options=_SOCKET_OPTIONS
        )
        return self._pools.setdefault(os.getpid(), made)

    def _read(self, shape: type[T], answer: object) -> T:
        try:
            value: T = _adapter(shape).validate_python(answer)
        except ValueError:
            raise self._foreign(200) from None
        return value

    def _broken(self, error: exceptions.HTTPError) -> Exception:
        reason = getattr(error.args[0], "reason", None) if isinstance(error, exceptions.SSLError) else None
        if reason == "CERTIFICATE_VERIFY_FAILED":
            advice = "Check its name and dates. For an authority of your own, set SSL_CERT_FILE."
            return SettingsError(f"The certificate of {self.url} is not trusted. {advice}")
        if reason in ("WRONG_VERSION_NUMBER", "RECORD_LAYER_FAILURE"):
            return SettingsError(f"{self.url} does not speak TLS. Try http:// in the address.")
        return _Lost("dropped the connection")

    def _problem(self, problem: Mapping[str, Any]) -> Exception:
        match problem["code"]:
            case "key_conflict":
                return KeyConflict(problem.get("key", ""), problem.get("fields", []))
            case "database_unavailable":
                return _Lost("cannot use its database just now")
            case "unauthenticated":
                advice = "Pass the `secret` of a [tokens.NAME] table in its settings."
                return SettingsError(f"The Trueup server at {self.url} does not know the token. {advice}")
            case "forbidden":
                return SettingsError(f'{problem["detail"]} Pass a token whose role is "bot".')
            case "no_such_route" | "method_not_allowed" | "body_timeout":
                return self._foreign(problem["status"])
        return _ERRORS.get(problem["code"], InvalidRequest)(problem["detail"])

    def _foreign(self, status: int) -> Exception:
        """What such an answer says is left out, because it may quote the token."""
        if status in _AWAY or status >= 500:
            return _Lost(f"is away (HTTP {status})")
        if status == 413:
            return InvalidRequest(f"The request is too large for the proxy at {self.url}.")
        what = "a redirect, which is never followed" if 300 <= status < 400 else "not what Trueup would give"
        return SettingsError(
            f"The answer of {self.url} is {what} (HTTP {status}). Give the server's own address, without "
            "/v1, and check that the server is no older than this client."
        )


def path_of(template: str, *names: object) -> str:
    if not all(isinstance(name, str) and 0 < len(name) <= 255 for name in names):
        raise InvalidRequest("A key, an id or a conversation must be text of 1 to 255 characters.")
    return template.format(*(quote(str(name), safe="", errors="surrogatepass") for name in names))


def _read_address(url: object) -> urllib3.util.Url:
    """The error does not repeat it: it may hold a password, or be the token in the wrong place."""
    try:
        address = urllib3.util.parse_url(url.strip()) if isinstance(url, str) else None
    except ValueError:
        address = None
    if not (address and address.scheme in ("http", "https") and address.host):
        raise SettingsError("The server's address comes first, and is written as in http://127.0.0.1:8400.")
    if address.auth or address.query or address.fragment:
        raise SettingsError(
            "The server's address takes no user, password or query. Pass the token by itself."
        )
    return address
