"""What a database has to supply."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from datetime import datetime
from typing import Any, NamedTuple

import pydantic_core
import sqlalchemy as sa

from ledger.store import tables

WAIT_SECONDS = 30

Rows = Sequence[Mapping[str, Any]]


class Write(NamedTuple):
    """Rows that all name the same columns. Unless they are new, the primary key is among those."""

    table: sa.Table
    rows: Rows
    new: bool


class SetupFault(NamedTuple):
    """Something wrong with the way that the database is set up, in sentences for an operator."""

    found: str
    fix: str


FACTS = (
    tables.ledger.c.clock_offset,
    tables.ledger.c.source,
    tables.ledger.c.pauses,
    sa.select(tables.version).scalar_subquery(),
)


def to_json(value: object) -> str:
    return pydantic_core.to_json(value).decode()


ENGINE_OPTIONS: dict[str, Any] = {
    "hide_parameters": True,
    "json_serializer": to_json,
    "json_deserializer": pydantic_core.from_json,
}


class Dialect(ABC):
    engine: sa.Engine
    place: str  # for messages, so without credentials
    schema: str | None = None
    embedded = False  # a file of ours: it is migrated on opening, and has one writer at a time

    @abstractmethod
    def begin(self, *, write: bool) -> AbstractContextManager[sa.Connection]:
        """A connection in a new transaction, which is rolled back unless the block commits it."""

    def close(self) -> None:
        self.engine.dispose()

    @abstractmethod
    def read_clock(self, connection: sa.Connection) -> tuple[datetime, float, str, Any, str]:
        """The time, the offset that tests add to it, and the ledger's source, pauses and version."""

    @abstractmethod
    def lock(self, connection: sa.Connection, *names: str) -> None:
        """Excludes, until the transaction ends, all others that ask for one of the names."""

    @abstractmethod
    def insert_if_absent(self, table: sa.Table) -> sa.Insert: ...

    @abstractmethod
    def write(self, connection: sa.Connection, writes: Sequence[Write]) -> None:
        """Each is to another table."""

    def prepare_migration(self, connection: sa.Connection) -> None:
        """Comes first in a migration's transaction, which has no clock to read."""
        return

    def encoding_problem(self, connection: sa.Connection) -> SetupFault | None:
        return None

    def problems(self, connection: sa.Connection) -> list[SetupFault]:
        return []

    def drop_old_pages(self) -> bool:
        """Removes what overwritten rows left in the files, where that is ours to do. False on failure."""
        return True


class InList(sa.sql.functions.FunctionElement[bool]):
    """`InList(column, "name")`: an integer column is in the list of that name, given as `to_json` text.

    Unlike IN, it is one parameter and one statement however long the list is.
    """

    inherit_cache = True

    def __init__(self, column: sa.ColumnElement[int], name: str) -> None:
        super().__init__(column, sa.bindparam(name, type_=sa.Text))
