"""All that differs between PostgreSQL and SQLite."""

import contextlib
import hashlib
import os
import sqlite3
import threading
import time
import weakref
from abc import ABC, abstractmethod
from contextlib import AbstractContextManager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite

from ledger.model.errors import DatabaseUnavailable, SettingsError
from ledger.model.settings import Settings
from ledger.store import tables

WAIT_SECONDS = 30


class Dialect(ABC):
    engine: sa.Engine
    place: str  # for messages, so without credentials
    schema: str | None = None
    migrates_itself: bool

    def turn(self) -> AbstractContextManager[object]:
        """Held around each transaction."""
        return contextlib.nullcontext()

    @abstractmethod
    def begin(self, connection: sa.Connection, *, write: bool) -> None: ...

    @abstractmethod
    def read_clock(self, connection: sa.Connection) -> tuple[datetime, float, str, Any, str]:
        """The time, the offset that tests add to it, and the ledger's source, pauses and version."""

    @abstractmethod
    def lock(self, connection: sa.Connection, *names: str) -> None:
        """Excludes, until the transaction ends, all others that ask for one of the names."""

    @abstractmethod
    def insert_if_absent(self, table: sa.Table) -> sa.Insert: ...

    def drop_old_pages(self) -> bool:
        """Removes what overwritten rows left in the files, where that is ours to do. False on failure."""
        return True


_FACTS = (
    tables.ledger.c.clock_offset,
    tables.ledger.c.source,
    tables.ledger.c.pauses,
    sa.select(tables.version).scalar_subquery(),
)


class PostgreSQL(Dialect):
    """Keeps nothing in the session, so that a pooler may hand each transaction to another server."""

    migrates_itself = False

    # The timeouts ride on the first statement. They free the locks of a process that was frozen.
    _CLOCK = sa.select(
        sa.func.clock_timestamp(type_=tables.Time),
        *_FACTS,
        sa.func.set_config("idle_in_transaction_session_timeout", f"{WAIT_SECONDS // 2}s", True),
        sa.func.set_config("lock_timeout", f"{WAIT_SECONDS}s", True),
    )

    def __init__(self, url: sa.URL, schema: str) -> None:
        if "@" in (url.host or ""):
            raise SettingsError("Bad settings: database_url: write an @ in the password as %40.")
        self.schema = schema
        self.place = url.set(drivername="postgresql", query={}).render_as_string(hide_password=True)
        defaults = {"connect_timeout": "5", "tcp_user_timeout": "30000", "keepalives_idle": "15"}
        self.engine = sa.create_engine(
            url.set(drivername="postgresql+psycopg", query={**defaults, **url.query}),
            connect_args={"prepare_threshold": None, "client_encoding": "utf8"},
            isolation_level="READ COMMITTED",
            execution_options={"schema_translate_map": {None: schema}},
            hide_parameters=True,
            pool_size=8,
            max_overflow=0,
            pool_use_lifo=True,
        )
        _POSTGRESQL.add(self)

    def begin(self, connection: sa.Connection, *, write: bool) -> None:
        connection.begin()

    def read_clock(self, connection: sa.Connection) -> tuple[datetime, float, str, Any, str]:
        return connection.execute(self._CLOCK).one()[:5]

    def lock(self, connection: sa.Connection, *names: str) -> None:
        digests = (hashlib.sha256(f"trueup/{self.schema}/{name}".encode()).digest() for name in names)
        numbers = tuple(int.from_bytes(digest[:8], signed=True) for digest in digests)
        connection.exec_driver_sql("SELECT " + ", ".join(["pg_advisory_xact_lock(%s)"] * len(names)), numbers)

    def insert_if_absent(self, table: sa.Table) -> sa.Insert:
        return postgresql.insert(table).on_conflict_do_nothing()


class SQLite(Dialect):
    """One writer at a time, which makes every finer lock needless."""

    migrates_itself = True

    _CLOCK = sa.select(*_FACTS)

    def __init__(self, url: sa.URL, folder: Path) -> None:
        if url.database in (None, "", ":memory:"):
            raise SettingsError(
                "Bad settings: database_url: a ledger needs a file, as in sqlite:///trueup.db"
            )
        self.place = str(folder / Path(url.database or "").expanduser())
        if not Path(self.place).parent.is_dir():
            raise DatabaseUnavailable(f"Cannot use the database at {self.place}: its folder does not exist.")
        self.engine = sa.create_engine(
            "sqlite://", creator=self._connect, poolclass=sa.QueuePool, pool_size=1, hide_parameters=True
        )
        self.mutex = threading.Lock()
        _SQLITE.add(self)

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


def choose_dialect(settings: Settings) -> Dialect:
    try:
        url = sa.make_url(settings.database_url.reveal())
    except (sa.exc.ArgumentError, ValueError):
        url = sa.make_url("unreadable://")
    match url.get_backend_name():
        case "sqlite":
            return SQLite(url, settings.folder)
        case "postgresql" | "postgres":
            return PostgreSQL(url, settings.database_schema)
    raise SettingsError(
        "Bad settings: database_url: write sqlite:///trueup.db or postgresql://user:password@host:port/name"
    )


_POSTGRESQL: weakref.WeakSet[PostgreSQL] = weakref.WeakSet()
_SQLITE: weakref.WeakSet[SQLite] = weakref.WeakSet()
_forking = threading.Lock()
_stopped: list[SQLite] = []
_inherited: list[Any] = []


def _before_fork() -> None:
    # A child that inherits an open SQLite file believes that it holds the parent's locks.
    _forking.acquire()
    _stopped.extend(_SQLITE)
    for dialect in _stopped:
        dialect.mutex.acquire()
        dialect.engine.dispose()


def _after_fork() -> None:
    while _stopped:
        _stopped.pop().mutex.release()
    _forking.release()


def _in_child() -> None:
    _after_fork()
    for dialect in _POSTGRESQL:
        _inherited.append(dialect.engine.pool)  # the sockets are the parent's: neither use nor close them
        dialect.engine.dispose(close=False)


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_before_fork, after_in_parent=_after_fork, after_in_child=_in_child)
