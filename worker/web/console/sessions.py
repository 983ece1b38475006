"""Who is signed in. The cookie is signed with a key made from the token's secret, and does not hold it.

So each server of a ledger knows the cookie with nothing stored, and it dies when the token is changed.
"""

import base64
import hmac
import json
import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from ledger.model.acts import Who
from ledger.model.settings import Settings
from worker.web.access import Caller

LIFETIME_SECONDS = 12 * 3600


@dataclass(frozen=True)
class Session:
    caller: Caller
    person: str  # the name that they gave, if any
    expires: int
    nonce: str = field(repr=False)
    key: bytes = field(repr=False)

    @property
    def name(self) -> str:
        return self.caller.signed(self.person)

    @property
    def may_act(self) -> bool:
        return self.caller.role == "operator"

    @property
    def csrf(self) -> str:
        return self.seal("csrf")

    @property
    def cookie(self) -> str:
        claims = json.dumps([self.caller.name, self.person, self.expires, self.nonce])
        body = base64.urlsafe_b64encode(claims.encode()).decode().rstrip("=")
        return f"{body}.{_sign(self.key, 'cookie', body)}"

    def who(self, reason: str) -> Who:
        return Who(self.name, reason.strip())

    def seal(self, *facts: object) -> str:
        """Proof that this session was shown these facts."""
        return _sign(self.key, "seal", self.nonce, *facts)


class Sessions:
    def __init__(self, settings: Settings, clock: Callable[[], float] = time.time) -> None:
        self.clock = clock
        self._ended: dict[str, int] = {}
        self._keys = {
            name: (
                Caller(name, token.role),
                hmac.digest(
                    token.secret.reveal().encode(), f"console/{name}/{token.role}".encode(), "sha256"
                ),
            )
            for name, token in settings.tokens.items()
            if token.role != "bot"
        }

    def begin(self, caller: Caller, person: str) -> Session | None:
        """None for a bot's token."""
        if caller.name not in self._keys:
            return None
        expires = int(self.clock()) + LIFETIME_SECONDS
        return Session(caller, person, expires, secrets.token_hex(16), self._keys[caller.name][1])

    def read(self, cookie: str) -> Session | None:
        body, _, signature = cookie.partition(".")
        for caller, key in self._keys.values():
            if same(signature, _sign(key, "cookie", body)):  # nothing is parsed before this
                _, person, expires, nonce = json.loads(base64.urlsafe_b64decode(body + "=="))
                live = self.clock() < expires and nonce not in self._ended
                return Session(caller, person, expires, nonce, key) if live else None
        return None

    def end(self, session: Session) -> None:
        """A copy of the cookie is refused too, though only by this process."""
        self._ended = {nonce: end for nonce, end in self._ended.items() if end > self.clock()}
        self._ended[session.nonce] = session.expires


def same(given: str, expected: str) -> bool:
    return bool(expected) and hmac.compare_digest(ascii(given), ascii(expected))


def _sign(key: bytes, *facts: object) -> str:
    return hmac.digest(key, json.dumps(facts).encode(), "sha256").hex()
