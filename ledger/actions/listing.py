"""A provider's list of records by time, which answers a hundred lookups with one request."""

from collections.abc import AsyncGenerator, Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from ledger.actions.call import Call
from ledger.model.operation import Json


@dataclass(frozen=True, slots=True)
class Listed:
    reference: str
    key: str | None  # the operation key that it carries
    record: Json = field(repr=False)  # for `read_listed` and the evidence, so no secret and nobody's words


@dataclass(frozen=True, slots=True)
class Page:
    records: Sequence[Listed]
    more: bool
    clock: datetime | None  # the provider's own time. Without it, a window proves no absence.
    # Lists the pages after this one. With it, a scan that breaks off goes on from here.
    rest: Callable[[Call], AsyncGenerator["Page", None]] | None = None
