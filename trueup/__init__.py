"""Trueup as a bot sees it. `open` gives the ledger in this process, and `connect` the one behind a server."""

import importlib
import importlib.util
import os
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ledger import Ledger
    from trueup.public import *  # noqa: F403
    from trueup.remote.ledger import RemoteLedger
else:

    def __getattr__(name: str) -> object:
        """The values are loaded on first use, so importing this package costs nothing."""
        # Python asks for a submodule by name before it imports it, and that must not load the rest.
        if name[:1].isupper() or name == "__all__":
            public = importlib.import_module("trueup.public")
            if name in (*public.__all__, "__all__"):
                return getattr(public, name)
        raise AttributeError(f"module 'trueup' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__getattr__("__all__"), "connect", "open"]


def open(config: str | os.PathLike[str] | None = None) -> "Ledger":  # noqa: A001
    """Opens the ledger that `config` describes: else $TRUEUP_CONFIG, ./trueup.toml, or ./trueup.db."""
    _require_our_ledger()
    from ledger import Ledger

    return Ledger.open(config)


def connect(url: str, token: str, *, timeout: float = 60) -> "RemoteLedger":
    """The ledger behind `trueup run --port`. `timeout` is the longest wait for one answer, in seconds."""
    from trueup.remote.ledger import RemoteLedger

    return RemoteLedger(url, token, timeout=timeout)


def _require_our_ledger() -> None:
    """It only looks, because importing a bot's own `ledger` would run it."""
    from pathlib import Path

    from trueup.errors import SettingsError

    ours = Path(__file__).parents[1] / "ledger"
    if not (ours / "public.py").is_file():
        raise SettingsError(
            "`trueup.open()` needs the whole of Trueup, and only its client is installed. "
            "Use `trueup.connect(url, token)`, or install `trueup` in place of `trueup-client`."
        )
    found = importlib.util.find_spec("ledger")
    if found and found.origin and not Path(found.origin).parent.samefile(ours):
        raise SettingsError(
            f"`trueup.open()` needs Trueup's `ledger` package, which {found.origin} hides. "
            "Use `trueup.connect(url, token)`, or rename that module."
        )
