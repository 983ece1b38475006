"""Every parser that Trueup wrote."""

import asyncio
import contextlib
import tempfile
from pathlib import Path

from ledger import Ledger
from tests.fuzz.answers import answer_parsers
from tests.fuzz.parser import SLOT
from tests.fuzz.texts import SETTINGS, text_parsers


@contextlib.contextmanager
def parsers():
    with tempfile.TemporaryDirectory() as name, contextlib.closing(asyncio.new_event_loop()) as loop:
        (config := Path(name, "trueup.toml")).write_text(SETTINGS.replace(SLOT, ""))
        with Ledger.open(config) as ledger:
            yield [*text_parsers(ledger, Path(name)), *answer_parsers(ledger, loop)]
