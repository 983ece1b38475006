"""What the user says about a file, and what can be wrong with one."""

import contextlib
import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import tzinfo
from functools import lru_cache
from typing import Literal


@dataclass(frozen=True, kw_only=True)
class Options:
    encoding: str | None = None
    date_order: Literal["day-first", "month-first"] | None = None
    timezone: tzinfo | None = None
    amounts: Literal["minor", "major"] | None = None
    decimal_mark: Literal[".", ","] | None = None
    rename: Mapping[str, str] = field(default_factory=dict)  # both sides folded
    ignore: Collection[str] = ()  # folded
    conversation: str = "imported"
    actor: str = "import"

    def column(self, heading: str) -> str:
        name = fold(heading)
        return self.rename.get(name, name)


class BadValue(ValueError):
    def __init__(self, message: str, column: str | None = None) -> None:
        super().__init__(message)
        self.column = column


@contextlib.contextmanager
def at(column: str) -> Iterator[None]:
    """Blames a column for what goes wrong inside, unless one is blamed already."""
    try:
        yield
    except ValueError as error:
        raise BadValue(str(error), getattr(error, "column", None) or column) from None


@lru_cache(maxsize=256)
def fold(name: str) -> str:
    """ "Submitted At", "submitted-at" and "submittedAt" are one name."""
    return re.sub(r"[\s_\-\ufeff\u200b]", "", name).casefold()


def quote(value: object) -> str:
    text = str(value)
    return repr(text if len(text) <= 40 else f"{text[:40]}…")
