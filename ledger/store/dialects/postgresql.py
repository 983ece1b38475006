"""The ledger on PostgreSQL."""

import functools
import hashlib
import os
import weakref
from datetime import datetime
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler

from ledger.model.errors import SettingsError
from ledger.store import tables
from ledger.store.dialects.base import ENGINE_OPTIONS, FACTS, WAIT_SECONDS, Dialect, Listed, Rows, to_json


class PostgreSQL(Dialect):
    """Behind a pooler it keeps nothing in the session, since each transaction may get another server."""

    migrates_itself = False

    # The timeouts ride on the first statement. They free the locks of a process that was frozen.
    _CLOCK = sa.select(
        sa.func.clock_timestamp(type_=tables.Time),
        *FACTS,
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
            pool_size=8,
            max_overflow=0,
            pool_use_lifo=True,
            **ENGINE_OPTIONS,
        )
        sa.event.listen(self.engine, "connect", _prepare_unless_pooled)
        _OPEN.add(self)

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

    def insert_rows(self, connection: sa.Connection, table: sa.Table, rows: Rows) -> None:
        connection.execute(_insert(table, tuple(rows[0])), {"rows": to_json(rows)})

    def update_rows(self, connection: sa.Connection, table: sa.Table, rows: Rows) -> None:
        connection.execute(_update(table, tuple(rows[0])), {"rows": to_json(rows)})


@compiles(Listed, "postgresql")
def _any(test: Listed, compiler: SQLCompiler, **options: Any) -> str:
    column, numbers = (compiler.process(each, **options) for each in test.clauses)
    return f"{column} = ANY(translate({numbers}, '[]', '{{}}')::bigint[])"


def _given(table: sa.Table, names: tuple[str, ...]) -> sa.TableValuedAlias:
    """The rows travel as one JSON text, which costs far less than a parameter for each value."""
    rows = sa.func.json_to_recordset(sa.cast(sa.bindparam("rows", type_=sa.Text), sa.JSON))
    columns = (sa.column(name, table.c[name].type) for name in names)
    return rows.table_valued(*columns).render_derived("given", with_types=True)


@functools.lru_cache(maxsize=256)
def _insert(table: sa.Table, names: tuple[str, ...]) -> sa.Insert:
    return sa.insert(table).from_select(names, sa.select(_given(table, names)))


@functools.lru_cache(maxsize=256)
def _update(table: sa.Table, names: tuple[str, ...]) -> sa.Update:
    given, keys = _given(table, names), table.primary_key.columns
    return (
        sa.update(table)
        .where(*(key == given.c[key.name] for key in keys))
        .values({name: given.c[name] for name in names if name not in keys})
    )


def _prepare_unless_pooled(connection: Any, _: object) -> None:
    """A pooler makes up the process id that it gives at the start, since it has no one server to name."""
    [(backend,)] = connection.execute("SELECT pg_backend_pid()")
    connection.rollback()
    if backend == connection.info.backend_pid:
        connection.prepare_threshold = 2


_OPEN: weakref.WeakSet[PostgreSQL] = weakref.WeakSet()
_inherited: list[sa.Pool] = []


def _in_child() -> None:
    for dialect in _OPEN:
        _inherited.append(dialect.engine.pool)  # the sockets are the parent's: neither use nor close them
        dialect.engine.dispose(close=False)


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_in_child)
