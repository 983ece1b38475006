"""The ledger in a SQLite file."""

import contextlib
import functools
import os
import sqlite3
import threading
import time
import weakref
from collections.abc import Sequence
from contextlib import AbstractContextManager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects import sqlite
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler

from ledger.model.errors import DatabaseUnavailable, SettingsError
from ledger.store.dialects.base import ENGINE_OPTIONS, FACTS, WAIT_SECONDS, Dialect, Listed, Write


class SQLite(Dialect):
    """One writer at a time, which makes every finer lock needless."""

    migrates_itself = True
    one_writer = True

    _CLOCK = sa.select(*FACTS)

    def __init__(self, url: sa.URL, folder: Path) -> None:
        if url.database in (None, "", ":memory:"):
            raise SettingsError(
                "Bad settings: database_url: a ledger needs a file, as in sqlite:///trueup.db"
            )
        self.place = str(folder / Path(url.database or "").expanduser())
        if not Path(self.place).parent.is_dir():
            raise DatabaseUnavailable(f"Cannot use the database at {self.place}: its folder does not exist.")
        self.engine = sa.create_engine(
            "sqlite://", creator=self._connect, poolclass=sa.QueuePool, pool_size=1, **ENGINE_OPTIONS
        )
        self.mutex = threading.Lock()
        _OPEN.add(self)

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(
            self.place, timeout=WAIT_SECONDS, isolation_level=None, check_same_thread=False
        )
        give_up = time.monotonic() + WAIT_SECONDS
        while True:
            try:
                connection.execute("PRAGMA journal_mode = WAL")
                break
            except sqlite3.OperationalError as error:
                # Two processes that create the file at once: this pragma ignores the busy timeout.
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > give_up:
                    connection.close()
                    raise
                time.sleep(0.01)
        connection.executescript("PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON")
        return connection

    def turn(self) -> AbstractContextManager[object]:
        return self.mutex

    def begin(self, connection: sa.Connection, *, write: bool) -> None:
        connection.exec_driver_sql("BEGIN IMMEDIATE" if write else "BEGIN")

    def read_clock(self, connection: sa.Connection) -> tuple[datetime, float, str, Any, str]:
        return (datetime.now(UTC), *connection.execute(self._CLOCK).one())

    def lock(self, connection: sa.Connection, *names: str) -> None:
        return

    def insert_if_absent(self, table: sa.Table) -> sa.Insert:
        return sqlite.insert(table).on_conflict_do_nothing()

    def write(self, connection: sa.Connection, writes: Sequence[Write]) -> None:
        for table, rows, new in writes:
            if new:
                connection.execute(_insert(table), rows)
            else:
                keys = table.primary_key.columns.keys()
                named = [{f"old_{n}" if n in keys else n: value for n, value in row.items()} for row in rows]
                connection.execute(_update(table), named)

    def drop_old_pages(self) -> bool:
        try:
            with self.mutex, contextlib.closing(self._connect()) as connection:
                # secure_delete is not enough: rows that move between pages leave copies behind.
                connection.execute("VACUUM")
                # Writers queue behind the checkpoint, so it must give up on a reader before they give up.
                connection.execute("PRAGMA busy_timeout = 2000")
                return not connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
        except sqlite3.Error:
            return False


@compiles(Listed, "sqlite")
def _in_json(test: Listed, compiler: SQLCompiler, **options: Any) -> str:
    column, numbers = (compiler.process(each, **options) for each in test.clauses)
    return f"{column} IN (SELECT value FROM json_each({numbers}))"  # noqa: S608 - both are compiled parts


@functools.cache
def _insert(table: sa.Table) -> sa.Insert:
    return sa.insert(table)


@functools.cache
def _update(table: sa.Table) -> sa.Update:
    return sa.update(table).where(*(key == sa.bindparam(f"old_{key.name}") for key in table.primary_key))


_OPEN: weakref.WeakSet[SQLite] = weakref.WeakSet()
_forking = threading.Lock()
_stopped: list[SQLite] = []


def _before_fork() -> None:
    # A child that inherits an open SQLite file believes that it holds the parent's locks.
    _forking.acquire()
    _stopped.extend(_OPEN)
    for dialect in _stopped:
        dialect.mutex.acquire()
        dialect.engine.dispose()


def _after_fork() -> None:
    while _stopped:
        _stopped.pop().mutex.release()
    _forking.release()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_before_fork, after_in_parent=_after_fork, after_in_child=_after_fork)
