"""Who is calling, and what they may do.

Two defaults deny: a route needs a token unless its router is listed as open, and a route that names no
role is for operators.
"""

import hashlib
import hmac
from collections.abc import Sequence
from dataclasses import dataclass

from fastapi import APIRouter, Depends, Request
from starlette.datastructures import Headers
from starlette.routing import Match
from starlette.types import ASGIApp, Receive, Scope, Send

from ledger import SettingsError
from ledger.model.errors import log
from ledger.model.settings import Role, Settings
from worker.web.guesses import LONG_TOKEN, Guesses, TooManyGuesses
from worker.web.problems import Problem

_SHORT = 16
_HOW_TO_START = (
    'The HTTP API needs a token. Make one with `export BOT_TOKEN="$(openssl rand -hex 32)"`, then add a '
    '[tokens.bot] table to the settings, with role = "bot" and secret = "${BOT_TOKEN}".'
)


@dataclass(frozen=True)
class TokenHolder:
    name: str
    role: Role

    def signed(self, operator: str | None) -> str:
        """The name for the record. Anyone can claim a name, so the token's stands beside it."""
        return f"{operator.strip()} via {self.name}" if operator and operator.strip() else self.name


class Tokens:
    """Making it reads the secrets, so only a process that serves needs them."""

    def __init__(self, settings: Settings) -> None:
        if not settings.tokens:
            raise SettingsError(_HOW_TO_START)
        self._callers: dict[bytes, TokenHolder] = {}
        self._guessable: set[str] = set()
        self.guesses = Guesses()
        for name, token in settings.tokens.items():
            secret = token.secret.reveal()
            if not (secret.isascii() and secret.isprintable()) or secret != secret.strip():
                raise SettingsError(
                    f"Bad settings: tokens.{name}.secret: use printable ASCII, with no space at either end."
                )
            if twin := self._callers.get(_digest(secret)):
                raise SettingsError(f"Bad settings: tokens.{twin.name} and tokens.{name} share a secret.")
            if len(secret) < _SHORT:
                log.warning("tokens.%s is short enough to guess. Make one with: openssl rand -hex 32", name)
            if len(secret) < LONG_TOKEN:
                self._guessable.add(name)
            self._callers[_digest(secret)] = TokenHolder(name, token.role)

    def identify(self, secret: str) -> TokenHolder | None:
        """Compares digests, and all of them, so the time taken shows neither a length nor which matched."""
        given = _digest(secret)
        matches = [caller for known, caller in self._callers.items() if hmac.compare_digest(known, given)]
        return matches[0] if matches else None

    def limit_guesses(self, scope: Scope, offered: str, caller: TokenHolder | None) -> None:
        """Follows each check of a token, or of a cookie made from one. Raises `TooManyGuesses`."""
        if caller is None and offered:
            self.guesses.count_wrong(scope, _digest(offered))
        elif caller and caller.name in self._guessable:
            self.guesses.require_guesses_left(scope)


def _digest(secret: str) -> bytes:
    return hashlib.sha256(secret.encode(errors="backslashreplace")).digest()


class Gate:
    """Turns away a request with no known token before its body is read. Open routers guard themselves."""

    def __init__(self, app: ASGIApp, tokens: Tokens, open_routers: Sequence[APIRouter]) -> None:
        self._app = app
        self._tokens = tokens
        self._open = [route for router in open_routers for route in router.routes]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "lifespan":
            scheme, _, secret = Headers(scope=scope).get("authorization", "").partition(" ")
            scope["caller"] = self._caller(scope, secret.strip() if scheme.lower() == "bearer" else "")
        await self._app(scope, receive, send)

    def _caller(self, scope: Scope, secret: str) -> TokenHolder | None:
        """An open route answers the same to any token, so it tests no guess."""
        caller = self._tokens.identify(secret)
        if caller is None and self._is_open(scope):
            return None
        try:
            self._tokens.limit_guesses(scope, secret, caller)
        except TooManyGuesses as error:
            if self._is_open(scope):
                return None
            # Released clients know this code, and would take a new one for a fault in the request.
            raise Problem("unauthenticated", str(error), headers=error.headers, status=429) from None
        if caller is None:
            raise _unauthenticated()
        return caller

    def _is_open(self, scope: Scope) -> bool:
        return any(route.matches(scope)[0] is not Match.NONE for route in self._open)


class Allow:
    """A dependency that gives the `TokenHolder`, if they have one of the roles."""

    def __init__(self, *roles: Role) -> None:
        self.roles = roles

    async def __call__(self, request: Request) -> TokenHolder:
        caller: TokenHolder | None = request.scope.get("caller")
        if caller is None:
            raise _unauthenticated()
        if caller.role not in self.roles:
            raise Problem("forbidden", f"This needs the role {' or '.join(self.roles)}, not {caller.role}.")
        return caller


# As `dependencies=[BOT]` on a route or its router, or as `caller: Annotated[TokenHolder, BOT]`.
ANY_ROLE = Depends(Allow("bot", "viewer", "operator"))
BOT = Depends(Allow("bot", "operator"))
VIEWER = Depends(Allow("viewer", "operator"))
OPERATOR = Depends(Allow("operator"))


async def operators_by_default(request: Request) -> None:
    if not any(isinstance(each.call, Allow) for each in request.scope["route"].dependant.dependencies):
        await Allow("operator")(request)


def _unauthenticated() -> Problem:
    detail = "Send one of the configured tokens, as in `Authorization: Bearer TOKEN`."
    return Problem("unauthenticated", detail, headers={"WWW-Authenticate": "Bearer"})
