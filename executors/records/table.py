"""Reads and writes one row. These calls block, so they run in threads."""

import contextlib
import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal
from pathlib import Path
from typing import Any, Literal
from urllib.parse import quote

import sqlalchemy as sa
from pydantic_core import to_jsonable_python

from ledger.actions import Json, SettingsError, as_stored, parse_iso_date

from .settings import RecordsSettings

RowId = int | str


class StatementRefused(Exception):
    """The database did not carry a statement out. Its message may quote the row, so only a code is kept."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason


@dataclass(frozen=True)
class WriteResult:
    result: Literal["written", "already", "changed", "cancelled"]
    before: Json = field(repr=False)
    after: Json = field(repr=False)


class _Untyped(sa.types.UserDefinedType[Any]):
    """Binds a value with no cast, so that the database reads it as whatever type its column has."""

    cache_ok = True


def satisfies(row: Json, values: Json) -> bool:
    return all(_same(name, row.get(name), value) for name, value in values.items())


def _same(name: str, stored: object, wanted: object) -> bool:
    """Compares by meaning, since the database may return a date or a number in another format."""
    if stored is None or wanted is None or stored == wanted:
        return stored == wanted
    if isinstance(stored, str) and isinstance(wanted, str):
        if name == "due" and len(wanted) == len("2026-10-16") and parse_iso_date(wanted):
            return parse_iso_date(stored) == parse_iso_date(wanted)
        with contextlib.suppress(ValueError):
            if parse_iso_date(stored) and parse_iso_date(wanted):
                return datetime.fromisoformat(stored) == datetime.fromisoformat(wanted)
        return stored.rstrip(" ") == wanted  # char(n) is padded
    with contextlib.suppress(ArithmeticError):
        return Decimal(str(stored)) == Decimal(str(wanted))
    return False


class RecordTable:
    def __init__(self, settings: RecordsSettings, folder: Path, place: str) -> None:
        self._settings = settings
        self._folder = folder
        self._place = place
        self._engine: sa.Engine | None = None
        self._id = sa.column(settings.columns["id"], _Untyped())
        self._fields = {name: sa.column(column, _Untyped()) for name, column in settings.fields.items()}
        self._table = _table(settings.table, {self._id.name, *settings.fields.values()})
        self._markers = _table(settings.marker_table, {"key", "result"}) if settings.marker_table else None

    def read(self, row_id: RowId) -> Json:
        with self._transaction() as connection:
            return _as_json(self._select(connection, row_id))

    def try_columns(self) -> None:
        with self._transaction() as connection:
            for table in (self._table, self._markers):
                if table is not None:
                    connection.execute(sa.select(table).limit(0))

    def find_marker(self, key: str) -> WriteResult | None:
        with self._transaction() as connection:
            return self._marker(connection, key)

    def write(self, key: str, row_id: RowId, before: Json, values: Json) -> WriteResult:
        """Writes if the row is still `before`. After any refusal but "commit_unconfirmed" nothing changed."""
        with self._transaction(write=True) as connection:
            found = self._select(connection, row_id, lock=True)
            if earlier := self._marker(connection, key):
                return earlier
            now = _as_json(found)
            if satisfies(now, values):
                return WriteResult("already", now, now)
            if now != before:
                return WriteResult("changed", before, now)
            columns = self._settings.fields
            update = sa.update(self._table).where(self._id == self._bind(row_id))
            connection.execute(
                update.values({columns[name]: self._bind(value) for name, value in values.items()})
            )
            if connection.dialect.name == "postgresql":
                connection.exec_driver_sql("SET CONSTRAINTS ALL IMMEDIATE")  # deferred triggers fire now
            try:
                after = _as_json(self._select(connection, row_id))
            except StatementRefused:
                raise StatementRefused("row_removed") from None
            if all(after[name] == before[name] for name in values):
                return WriteResult("cancelled", before, before)
            written = WriteResult("written", before, after)
            if self._markers is not None:
                connection.execute(sa.insert(self._markers).values(key=key, result=json.dumps(vars(written))))
            try:
                connection.commit()
            except sa.exc.DBAPIError as error:
                if not isinstance(error, sa.exc.IntegrityError):
                    raise StatementRefused("commit_unconfirmed") from None
                raise
            return written

    def _select(self, connection: sa.Connection, row_id: RowId, *, lock: bool = False) -> Json:
        query = sa.select(self._id, *(column.label(name) for name, column in self._fields.items()))
        query = query.select_from(self._table).where(self._id == self._bind(row_id)).limit(2)
        try:
            rows = connection.execute(query.with_for_update() if lock else query).all()
        except sa.exc.DataError as error:
            if not getattr(error.orig, "sqlstate", None):  # the driver's, as for a date of 'infinity'
                raise StatementRefused("unreadable_row") from None
            rows = []  # such as a word, where the ids are numbers
        if len(rows) != 1:
            raise StatementRefused("id_not_unique" if rows else "row_not_found")
        return dict(zip(self._fields, rows[0][1:], strict=True))

    def _marker(self, connection: sa.Connection, key: str) -> WriteResult | None:
        if self._markers is None:
            return None
        stored = connection.scalar(sa.select(self._markers.c.result).where(self._markers.c.key == key))
        return WriteResult(**json.loads(stored)) if stored else None

    def _bind(self, value: object) -> sa.BindParameter[Any]:
        as_text = value is not None and self.engine().dialect.name == "postgresql"
        return sa.bindparam(None, str(value) if as_text else value, type_=_Untyped())

    @contextlib.contextmanager
    def _transaction(self, *, write: bool = False) -> Iterator[sa.Connection]:
        """Rolls back unless the block commits."""
        try:
            connection = self.engine().connect()
        except sa.exc.DBAPIError:
            raise StatementRefused("unreachable") from None
        try:
            with connection:
                if connection.dialect.name == "postgresql":
                    from . import postgresql

                    postgresql.begin(connection)
                elif write:
                    connection.exec_driver_sql("PRAGMA foreign_keys = ON")  # SQLite's default is off
                    connection.exec_driver_sql("PRAGMA synchronous = EXTRA")  # durable in any journal mode
                    connection.exec_driver_sql("BEGIN IMMEDIATE")
                yield connection
        except sa.exc.DBAPIError as error:
            raise StatementRefused(_classify(error)) from None

    def engine(self) -> sa.Engine:
        """No pool: nothing is inherited by a fork, and no connection to the bot's database sits idle."""
        if self._engine is None:
            self._engine = self._make_engine()
        return self._engine

    def _make_engine(self) -> sa.Engine:
        seconds = self._settings.timeout.total_seconds()
        with contextlib.suppress(sa.exc.ArgumentError, ValueError):
            url = sa.make_url(self._settings.url.reveal())
            if url.get_backend_name() in ("postgresql", "postgres"):
                from . import postgresql  # psycopg is slow to import

                return postgresql.make_engine(url, seconds)
            if url.get_backend_name() == "sqlite" and url.database:
                path = self._folder / Path(url.database.removeprefix("file:")).expanduser()
                # mode=rw, because a mistyped path must not become a new, empty database.
                query = {"mode": "rw", **url.query, "uri": "true"}
                return sa.create_engine(
                    url.set(drivername="sqlite", database=f"file:{quote(str(path))}", query=query),
                    connect_args={"isolation_level": None, "timeout": seconds * 0.4},
                    poolclass=sa.NullPool,
                    hide_parameters=True,
                )
        raise SettingsError(f"Bad settings: {self._place}.url: write sqlite:///file.db or postgresql://...")


def _table(name: str, columns: set[str]) -> sa.TableClause:
    schema, _, name = name.rpartition(".")
    return sa.table(name, *map(sa.column, sorted(columns)), schema=schema or None)


def _as_json(row: Json) -> Json:
    decimals = {name: value for name, value in row.items() if isinstance(value, Decimal)}
    numbers = {name: float(d) if Decimal(str(float(d))) == d else str(d) for name, d in decimals.items()}
    return dict(as_stored(to_jsonable_python(row | numbers, bytes_mode="hex", serialize_unknown=True)))


def _classify(error: sa.exc.DBAPIError) -> str:
    """By SQLSTATE on PostgreSQL, and by result code on SQLite."""
    code = getattr(error.orig, "sqlstate", None) or getattr(error.orig, "sqlite_errorname", None) or "08"
    kinds = {
        "read_only": ("25006", "SQLITE_READONLY"),
        "permission_denied": ("42501", "SQLITE_PERM", "SQLITE_AUTH"),
        "busy": ("40", "55P03", "57014", "25P03", "25P04", "SQLITE_BUSY", "SQLITE_LOCKED"),
        "unreachable": ("08", "53", "57", "58", "SQLITE_CANTOPEN", "SQLITE_IOERR", "SQLITE_FULL"),
        "table_does_not_fit": ("42", "3F", "SQLITE_ERROR"),
    }
    return next((reason for reason, codes in kinds.items() if code.startswith(codes)), "rule_violated")
