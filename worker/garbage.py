"""Keeps the memory of a process that lives long flat, whether it is busy or nearly idle."""

import gc
import threading
import time

_SECONDS = 60


def collect_regularly() -> None:
    """Call it once, after the start-up. The command's threshold alone would let garbage lie for hours."""
    gc.freeze()  # so that no collection walks the libraries
    threading.Thread(target=_collect, name="garbage", daemon=True).start()


def _collect() -> None:
    while True:
        time.sleep(_SECONDS)
        gc.collect()
