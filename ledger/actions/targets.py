"""What a provider's settings point at. Work is bound to that, so a change cannot misdirect it."""

import contextlib
import hashlib
from typing import Any

from ledger.actions.port import Provider
from ledger.model.errors import SettingsError
from ledger.model.operation import Json
from ledger.model.section import Secret

_TYPE = "type"  # it helps to know a renamed provider, and is no part of the target: code may move


def describe_target(provider: Provider[Any]) -> Json:
    """A digest of each part, since an address may hold a secret. What cannot be read here is left out."""
    parts: dict[str, str | Secret | None] = {
        _TYPE: provider.settings.type,
        "account": provider.settings.account,
    }
    with contextlib.suppress(SettingsError):
        parts |= provider.target()
    digests = {}
    for name, part in parts.items():
        with contextlib.suppress(SettingsError):
            if (text := part.reveal() if isinstance(part, Secret) else part) is not None:
                digests[name] = hashlib.sha256(text.rstrip("/").encode(errors="replace")).hexdigest()[:12]
    return digests


def differing_parts(bound: Json | None, now: Json) -> list[str]:
    """Compares only the parts that both sides have. If both name an account, the address is ignored."""
    if bound is None or bound == now:
        return []
    shared = bound.keys() & now.keys() - {_TYPE}
    return sorted(
        name for name in shared - ({"address"} if "account" in shared else set()) if bound[name] != now[name]
    )


def is_same_provider(bound: Json | None, now: Json) -> bool:
    """Whether a provider of another name could be this one, renamed."""
    return bound is None or (bound.get(_TYPE) == now.get(_TYPE) and not differing_parts(bound, now))
