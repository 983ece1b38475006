"""Who is signed in. The cookie is signed with a key made from the token's secret, and does not hold it.

So each server of a ledger knows the cookie, and it dies when the token is changed. Only its end is stored.
"""

import contextlib
import hashlib
import hmac
import json
import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from itsdangerous import BadData, URLSafeSerializer

from ledger.admin import Admin
from ledger.model.acts import Who
from ledger.model.settings import Settings
from worker.web.access import TokenHolder

LIFETIME_SECONDS = 12 * 3600


@dataclass(frozen=True)
class Session:
    caller: TokenHolder
    person: str  # the name that they gave, if any
    expires: int
    nonce: str = field(repr=False)
    signer: URLSafeSerializer = field(repr=False)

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
        return self.signer.dumps([self.person, self.expires, self.nonce])

    def who(self, reason: str) -> Who:
        return Who(self.name, reason.strip())

    def seal(self, *facts: object) -> str:
        """Proof that this session was shown these facts."""
        return self.signer.make_signer().get_signature(json.dumps(["seal", self.nonce, *facts])).decode()


class Sessions:
    def __init__(self, settings: Settings, clock: Callable[[], float] = time.time) -> None:
        self.clock = clock
        self._signers = {
            name: (
                TokenHolder(name, token.role),
                URLSafeSerializer(
                    token.secret.reveal(),
                    salt=f"console/{name}/{token.role}",
                    signer_kwargs={"key_derivation": "hmac", "digest_method": hashlib.sha256},
                ),
            )
            for name, token in settings.tokens.items()
            if token.role != "bot"
        }

    def begin(self, caller: TokenHolder, person: str) -> Session | None:
        """None for a bot's token."""
        if caller.name not in self._signers:
            return None
        expires = int(self.clock()) + LIFETIME_SECONDS
        return Session(caller, person, expires, secrets.token_hex(16), self._signers[caller.name][1])

    def read(self, cookie: str) -> Session | None:
        for caller, signer in self._signers.values():
            with contextlib.suppress(BadData):
                person, expires, nonce = signer.loads(cookie)
                return Session(caller, person, expires, nonce, signer) if self.clock() < expires else None
        return None

    def end(self, session: Session, admin: Admin) -> None:
        # The record outlives the cookie, since another server's clock may be behind this one's.
        admin.visits.sign_out(session.nonce, session.expires, int(self.clock()) - LIFETIME_SECONDS)


def same(given: str, expected: str) -> bool:
    return bool(expected) and hmac.compare_digest(ascii(given), ascii(expected))
