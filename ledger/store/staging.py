"""Where an import keeps its rows until all are checked: a scratch file, so that memory stays flat."""

import pickle
import sqlite3
from collections.abc import Iterator
from typing import Any, Generic, TypeVar

from ledger.model.errors import DatabaseError

T = TypeVar("T")


class Staging(Generic[T]):
    def __init__(self) -> None:
        # With no name, SQLite makes a private file and unlinks it at once.
        self._connection = sqlite3.connect("")
        self._execute("CREATE TABLE staged (name TEXT NOT NULL UNIQUE, value BLOB NOT NULL)")

    def close(self) -> None:
        self._connection.close()

    def add(self, name: str, value: T) -> T | None:
        """Keeps the first value under each name. Returns that one if this is not it."""
        if self._execute("INSERT OR IGNORE INTO staged VALUES (?, ?)", name, pickle.dumps(value)).rowcount:
            return None
        return self._load(self._execute("SELECT value FROM staged WHERE name = ?", name).fetchall())[0]

    def batches(self, size: int) -> Iterator[list[T]]:
        cursor = self._execute("SELECT value FROM staged ORDER BY rowid")
        while rows := cursor.fetchmany(size):
            yield self._load(rows)

    def _load(self, rows: list[Any]) -> list[T]:
        return [pickle.loads(value) for (value,) in rows]  # noqa: S301 - only `add` has written them

    def _execute(self, statement: str, *values: object) -> sqlite3.Cursor:
        try:
            return self._connection.execute(statement, values)
        except sqlite3.OperationalError as error:
            raise DatabaseError(
                f"Cannot use a scratch file: {error}. Set TMPDIR to a folder with room."
            ) from None
