"""What a running process tells its operators."""

import logging

from ledger.model.settings import Settings


def start(settings: Settings) -> None:
    # Only our own logger is let below WARNING: the libraries log addresses and bodies there.
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    logging.getLogger("trueup").setLevel(logging.INFO)
