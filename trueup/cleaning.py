"""Makes foreign values storable: PostgreSQL refuses NUL, lone surrogates and NaN."""

import json
import math
import re
from collections.abc import Iterator, Mapping
from typing import Any

from trueup.errors import InvalidRequest

MAX_TEXT = 20_000
MAX_TOTAL = 100_000
MAX_DEPTH = 20
MAX_NAME = 500  # characters of an indexed text. At four bytes each, they fit an entry of a PostgreSQL index.
MAX_METADATA = 4000
_USUAL = 5000
CUT = "…[cut]"

UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


class Cleaner:
    """Copies values into bounded, storable JSON, and remembers whether it had to change any."""

    def __init__(self) -> None:
        self.changed = False
        self._room = MAX_TOTAL

    def text(self, value: str) -> str:
        limit = max(255, min(MAX_TEXT, self._room))
        kept = UNSTORABLE.sub("\ufffd", value if len(value) <= limit else value[:limit] + CUT)
        self._room -= len(kept)
        self.changed |= kept != value
        return kept

    def json(self, value: Any, depth: int = 0) -> Any:
        self._room -= 4
        if isinstance(value, str):
            return self.text(value)
        if value is None or (isinstance(value, int) and value.bit_length() <= 64):
            return value
        if isinstance(value, float) and math.isfinite(value):
            return value
        if isinstance(value, Mapping) and depth < MAX_DEPTH:
            return {self.text(str(name)): self.json(value[name], depth + 1) for name in self._fit(value)}
        if isinstance(value, list | tuple) and depth < MAX_DEPTH:
            return [self.json(item, depth + 1) for item in self._fit(value)]
        self.changed = True
        return CUT if isinstance(value, Mapping | list | tuple | int) else self.text(str(value))

    def _fit(self, items: Any) -> Any:
        for item in items:
            if self._room <= 0:
                self.changed = True
                return
            yield item


def clean(value: Any) -> Any:
    return Cleaner().json(value)


def require_name(what: str, name: object) -> None:
    if (
        not isinstance(name, str)
        or not 0 < len(name) <= 255
        or name != name.strip()
        or UNSTORABLE.search(name)
    ):
        raise InvalidRequest(
            f"The {what} must be text of 1 to 255 characters, with no NUL and no space at either end."
        )


def check_metadata(metadata: object) -> dict[str, Any] | None:
    """It is echoed in every event, so it must be small and come back as it was given."""
    cleaner = Cleaner()
    stored: dict[str, Any] | None = cleaner.json(metadata)
    if not isinstance(metadata, Mapping | None) or cleaner.changed or len(json.dumps(stored)) > MAX_METADATA:
        raise InvalidRequest(f"`metadata` must be one JSON object of {MAX_METADATA:,} characters at most.")
    return stored


def is_clean(values: list[Any]) -> bool:
    """A quick test that passes the usual value, which is small and plain. What fails it needs a `Cleaner`."""
    room = _USUAL
    for _ in range(MAX_DEPTH):
        inner: list[Any] = []
        texts: list[Any] = []
        for value in values:
            kind = type(value)
            if kind is str:
                texts.append(value)
            elif kind is dict:
                texts += value
                inner += value.values()
            elif kind is list:
                inner += value
            elif not (value is None or kind is bool or (kind is int and value.bit_length() <= 64)):
                return False
        try:
            text = "".join(texts)
        except TypeError:  # a name that is no text
            return False
        room -= len(text) + 4 * len(values)
        if room < 0 or (UNSTORABLE.search(text) if not text.isascii() else "\0" in text):
            return False
        if not (values := inner):
            return True
    return False


def texts_in(document: Any) -> Iterator[str]:
    if isinstance(document, str):
        yield document
    elif isinstance(document, dict | list):
        for item in document.values() if isinstance(document, dict) else document:
            yield from texts_in(item)


def escape(value: object) -> str:
    """Stored text must not move the cursor, change colours or reverse a line."""
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], str(value))


def without_controls(text: str) -> str:
    """For a sentence that holds someone's text, which must not start a line of its own or redraw one."""
    return text if text.isprintable() else _CONTROL.sub(" ", text)
