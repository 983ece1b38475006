"""Trueup as a bot sees it. `open` gives the ledger in this process, and `connect` the one behind a server."""

import os
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ledger import Ledger


def open(config: str | os.PathLike[str] | None = None) -> "Ledger":  # noqa: A001
    """Opens the ledger that `config` describes: else $TRUEUP_CONFIG, ./trueup.toml, or ./trueup.db."""
    from ledger import Ledger

    return Ledger.open(config)
