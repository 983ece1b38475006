"""A connection to the chatbot's PostgreSQL, for one transaction, that is durable and has a deadline."""

import contextlib
import selectors
import threading
from collections.abc import Callable
from datetime import datetime
from functools import partial
from time import monotonic
from typing import Any, Self, TypeVar

import psycopg
import sqlalchemy as sa
from psycopg.abc import PQGen

T = TypeVar("T")

# Shares of the provider's `timeout`. Both end before it, so that the outcome is known to be "not written".
_SERVER_WAITS = 0.4  # for a statement with its locks, or for our next statement
_WE_WAIT = 0.8  # for the whole transaction

# They hold for one transaction, whatever the chatbot's database has set. A write that is reported as done
# must survive a crash, and a value must be read back as it was written.
_SETTINGS = sa.text(
    "SELECT pg_backend_pid(), now(), set_config('statement_timeout', :wait, true),"
    " set_config('idle_in_transaction_session_timeout', :wait, true),"
    " set_config('DateStyle', 'ISO', true), set_config('extra_float_digits', '1', true),"
    " CASE WHEN current_setting('synchronous_commit') <> 'remote_apply'"
    " THEN set_config('synchronous_commit', 'on', true) END"
)
_END_SESSION = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE pid = %s AND xact_start = %s"


def make_engine(url: sa.URL, timeout: float) -> sa.Engine:
    engine = sa.create_engine(
        url.set(drivername="postgresql+psycopg"),
        connect_args={
            "prepare_threshold": None,
            "connect_timeout": max(2, int(timeout / 2)),
            "client_encoding": "utf8",
        },
        poolclass=sa.NullPool,
        hide_parameters=True,
    )
    sa.event.listen(
        engine,
        "do_connect",
        lambda _, __, args, options: _ConnectionWithDeadline.open(timeout, args, options),
    )
    return engine


def begin(connection: sa.Connection) -> None:
    timed: Any = connection.connection.dbapi_connection
    wait = f"{max(1, int(timed.timeout * _SERVER_WAITS * 1000))}ms"
    timed.running = connection.execute(_SETTINGS, {"wait": wait}).one()[:2]


class _ConnectionWithDeadline(psycopg.Connection[Any]):
    """A proxy that has stopped forwarding still acknowledges bytes, so libpq would wait on it for ever."""

    timeout: float
    running: tuple[int, datetime] | None = None  # the server's process, and when our transaction began
    _deadline: float
    _again: Callable[[], "_ConnectionWithDeadline"]

    @classmethod
    def open(cls, timeout: float, args: list[Any], options: dict[str, Any]) -> Self:
        deadline = monotonic() + timeout * _WE_WAIT
        connection = cls.connect(*args, **options)
        connection.timeout, connection._deadline = timeout, deadline
        connection._again = partial(cls.open, timeout, args, options)
        return connection

    def wait(self, gen: PQGen[T], *args: Any, **kwargs: Any) -> T:
        return super().wait(self._until_deadline(gen), *args, **kwargs)

    def _until_deadline(self, exchange: PQGen[T]) -> PQGen[T]:
        """psycopg resumes this when the socket is ready, and after each tenth of a second of nothing."""
        try:
            wanted = next(exchange)
            while True:
                ready = yield wanted
                if monotonic() >= self._deadline and not self._is_ready(wanted):
                    break
                wanted = exchange.send(ready)
        except StopIteration as end:
            return end.value  # type: ignore[no-any-return]
        self.close()
        if self.running:
            threading.Thread(target=self._end_session, name="trueup-unlock", daemon=True).start()
        raise psycopg.OperationalError("the connection went silent")

    def _is_ready(self, wanted: int) -> bool:
        """psycopg up to 3.2.10 calls the socket ready in both cases."""
        with selectors.DefaultSelector() as selector:
            selector.register(self.pgconn.socket, wanted)
            return bool(selector.select(0))

    def _end_session(self) -> None:
        """Frees the row's lock. The server's own timeouts do not run while a statement is half received."""
        with contextlib.suppress(psycopg.Error), self._again() as other:
            other.execute(_END_SESSION, self.running)
