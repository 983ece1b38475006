"""Transactions. Each one reads the database's clock, and refuses a schema of another version."""

import asyncio
import contextlib
import time
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime, timedelta
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar

import sqlalchemy as sa
from pydantic import TypeAdapter

from ledger.model.acts import Pause
from ledger.model.errors import DatabaseError, DatabaseUnavailable
from ledger.model.operation import Json
from ledger.model.settings import Settings
from ledger.store import migrations
from ledger.store.dialects import NO_RIDER, Dialect, Query, Rider, Rows, SetupFault, Write, choose_dialect
from ledger.wording import Wording

P = ParamSpec("P")
T = TypeVar("T")

_PAUSES = TypeAdapter(list[Pause], config={"defer_build": True})
_TRIES = 10
_DEADLOCK = "40P01"


class MustGiveWay(DatabaseUnavailable):
    """To go on, a transaction would wait for one that waits for it. It is rolled back and run again."""


class _Facts(NamedTuple):
    now: datetime
    source: str
    pauses: tuple[Pause, ...]


class Transaction:
    """Its first statement reads the clock. That waits until it is needed, so that a lock can ride on it."""

    __slots__ = ("_connection", "_drawn", "_facts", "_writes", "dialect", "wording")

    def __init__(self, connection: sa.Connection, dialect: Dialect, wording: Wording) -> None:
        self.dialect = dialect
        self.wording = wording  # for the sentences that are written, or drawn, in it
        self._connection = connection
        self._facts: _Facts | None = None
        self._writes: list[Write] = []
        self._drawn: dict[sa.Table, int] = {}

    @property
    def now(self) -> datetime:
        return (self._facts or self._open()[0]).now

    @property
    def source(self) -> str:
        return (self._facts or self._open()[0]).source

    @property
    def pauses(self) -> tuple[Pause, ...]:
        return (self._facts or self._open()[0]).pauses

    def paused(self, lane: str) -> Pause | None:
        return next((pause for pause in self.pauses if pause.covers(lane)), None)

    def execute(
        self, statement: sa.Executable, parameters: Any = None
    ) -> "sa.CursorResult[*tuple[Any, ...]]":
        self.flush()
        return self._connection.execute(statement, parameters)

    def rows(self, query: Query | sa.Executable, /, **parameters: Any) -> Sequence[Sequence[Any]]:
        if not isinstance(query, Query):
            return self.execute(query, parameters).all()
        self.flush()
        return self.dialect.rows(self._connection, query, parameters)

    def values(self, query: sa.Executable) -> list[Any]:
        """The first column of each row."""
        return list(self.execute(query).scalars())

    def load(self, model: Callable[..., T], query: sa.Executable) -> list[T]:
        """Each row as a `model`, whose fields are the query's columns."""
        return [model(**row) for row in self.execute(query).mappings()]

    def execute_each(self, statement: sa.Executable, rows: list[dict[str, Any]]) -> None:
        if rows:  # with an empty list, SQLAlchemy would run the statement once
            self.execute(statement, rows)

    def draw_id(self, table: sa.Table, query: Query, /, **parameters: Any) -> bool:
        """Whether the query gave a `NextId` and not NULL. The next `insert` then needs no statement."""
        [(drawn,)] = self.rows(query, **parameters)
        if drawn:
            self._drawn[table] = drawn
        return drawn is not None

    def insert(self, table: sa.Table, rows: Rows, *, if_absent: bool = False) -> list[int]:
        """`insert_rows`, for a caller who needs the ids. With `if_absent`, a clash gets none."""
        if (drawn := self._drawn.pop(table, None)) and len(rows) == 1 and not if_absent:
            self.insert_rows(table, [{**rows[0], "id": drawn}])
            return [drawn]
        self.flush()
        return self.dialect.insert(self._connection, table, rows, if_absent=if_absent)

    def insert_rows(self, table: sa.Table, rows: Rows) -> None:
        self._queue(Write(table, rows, new=True))

    def update_rows(self, table: sa.Table, rows: Rows) -> None:
        self._queue(Write(table, rows, new=False))

    def lock(self, *names: str) -> None:
        if not self.ride(self.dialect.try_lock(names)):
            self.flush()
            self.dialect.lock(self._connection, *names)

    def ride(self, rider: Rider | None) -> Any:
        """Its value, at no cost, if this is the transaction's first request. Otherwise None."""
        return None if rider is None or self._facts or self._writes else self._open(rider)[1]

    def flush(self) -> None:
        """Rows wait for the next statement or the commit, so that several tables share a round trip."""
        if not self._facts:
            self._open()
        if self._writes:
            writes, self._writes = self._writes, []
            self.dialect.write(self._connection, writes)

    def _open(self, rider: Rider = NO_RIDER) -> tuple[_Facts, Any]:
        try:
            read = self.dialect.read_clock(self._connection, rider)
        except sa.exc.DBAPIError as error:
            # The first statement doubles as a ping of a pooled connection. Nothing is done yet.
            if not error.connection_invalidated:
                raise
            self._connection.rollback()
            self._connection.begin()
            read = self.dialect.read_clock(self._connection, rider)
        now, offset, source, pauses, version, ridden = read
        migrations.require_head(version)
        now += timedelta(seconds=offset)
        self._facts = _Facts(now, source, pauses_in_force(pauses, now))
        return self._facts, ridden

    def _queue(self, write: Write) -> None:
        if write.rows:
            if any(each.table is write.table for each in self._writes):
                self.flush()
            self._writes.append(write)


def pauses_in_force(stored: list[Json] | None, now: datetime) -> tuple[Pause, ...]:
    pauses = _PAUSES.validate_python(stored) if stored else ()
    return tuple(pause for pause in pauses if pause.until is None or pause.until > now)


class Store:
    def __init__(self, settings: Settings) -> None:
        self.dialect = choose_dialect(settings)
        self.wording = Wording(settings.locale, settings.wording)

    def verify(self) -> bool:
        """Raises unless the schema is this code's. The embedded default is created or upgraded first.

        Returns whether it upgraded an earlier ledger.
        """
        with self._connect(write=False) as connection:
            found = migrations.stored_version(connection, self.dialect)
        if found != migrations.HEAD and self.dialect.embedded:
            self.migrate()
        else:
            migrations.require_head(found)
        return found not in (None, migrations.HEAD)

    def migrate(self) -> tuple[str | None, str]:
        """Upgrades the schema in one transaction. Returns the versions before and after."""
        with self._connect(write=True) as connection:
            return migrations.upgrade(connection, self.dialect), migrations.HEAD

    def problems(self) -> list[SetupFault]:
        """What is wrong with the way that the database is set up. It need not hold a ledger yet."""
        with self._connect(write=False) as connection:
            return self.dialect.problems(connection)

    def close(self) -> None:
        self.dialect.close()

    def read(self, work: Callable[Concatenate[Transaction, P], T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        return self._transact(lambda tx: work(tx, *args, **kwargs), write=False)

    def write(
        self, work: Callable[Concatenate[Transaction, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        return self._transact(lambda tx: work(tx, *args, **kwargs), write=True)

    async def commit(
        self, work: Callable[Concatenate[Transaction, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """`write`, awaited. A cancellation waits for the next await, so the caller learns what it holds."""
        future = asyncio.get_running_loop().run_in_executor(None, lambda: self.write(work, *args, **kwargs))
        cancelled = False
        while not future.done():
            try:
                await asyncio.wait([future])
            except asyncio.CancelledError:
                cancelled = True
        if cancelled and (task := asyncio.current_task()):
            task.uncancel()
            task.cancel()
        return future.result()

    @contextlib.contextmanager
    def sharing(self, gap: float = 0) -> Iterator[None]:
        """Around each write of a long run. SQLite's writers poll for the lock, so they need a gap to find.

        `gap` is the seconds that the caller leaves between two writes anyway.
        """
        began = time.monotonic()
        yield
        if self.dialect.embedded:
            time.sleep(max(0, min(0.1, (time.monotonic() - began) / 2) - gap))

    def _transact(self, work: Callable[[Transaction], T], *, write: bool) -> T:
        """`work` may run again, so it must leave nothing outside the database that would count twice."""
        for _ in range(_TRIES - 1):
            with contextlib.suppress(MustGiveWay):
                return self._transact_once(work, write=write)
        return self._transact_once(work, write=write)

    def _transact_once(self, work: Callable[[Transaction], T], *, write: bool) -> T:
        with self._connect(write=write) as connection:
            tx = Transaction(connection, self.dialect, self.wording)
            result = work(tx)
            tx.flush()
            return result

    @contextlib.contextmanager
    def _connect(self, *, write: bool) -> Iterator[sa.Connection]:
        try:
            with self.dialect.begin(write=write) as connection:
                yield connection
                connection.commit()
        except sa.exc.SQLAlchemyError as error:
            raise self._explain(error) from None

    def _explain(self, error: sa.exc.SQLAlchemyError) -> DatabaseError:
        cause = getattr(error, "orig", None) or error
        # Only a first line is safe to repeat, and not even that of a data error: the rest quotes the row.
        line = str(cause).partition("\n")[0].rpartition("failed: ")[2].strip().rstrip(".")
        if isinstance(error, sa.exc.IntegrityError):
            return DatabaseError(f"The database refused a row: {line}.")
        code = getattr(cause, "sqlstate", None) or getattr(cause, "sqlite_errorname", None) or ""
        too_big = code.startswith(("54", "SQLITE_TOOBIG"))  # it would be so again, however long one waits
        from_driver = isinstance(error, sa.exc.DBAPIError | sa.exc.TimeoutError)
        if too_big or isinstance(error, sa.exc.DataError) or not from_driver:
            return DatabaseError(f"The database refused a value ({type(cause).__name__}).")
        # SQLite reports a quota, or no room for its shared memory, as a plain I/O error.
        no_room = code.startswith(("53100", "SQLITE_FULL", "SQLITE_IOERR"))
        advice = " See that its disk has room, then repeat the request unchanged." if no_room else ""
        kind = MustGiveWay if code == _DEADLOCK else DatabaseUnavailable
        return kind(f"Cannot use the database at {self.dialect.place}: {line}.{advice}")
