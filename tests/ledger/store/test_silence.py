"""A proxy stops forwarding connections to PostgreSQL, and still acknowledges their bytes."""

import contextlib
import threading
import uuid
from concurrent.futures import ThreadPoolExecutor

import pytest
import sqlalchemy as sa

from ledger import DatabaseUnavailable
from ledger.model.settings import Settings
from ledger.store import Store
from ledger.store.dialects import postgresql, silence
from tests.support.relay import Relay
from tests.support.servers import PgBouncer, wait_for
from tests.support.world import ISSUED

WHOLE = 10**6  # the request arrives, and only its answer is lost


@pytest.fixture(autouse=True)
def _short_waits(monkeypatch):
    monkeypatch.setattr(silence, "QUIET_SECONDS", 0.3)
    monkeypatch.setattr(silence, "GRACE_SECONDS", 0.3)


@pytest.fixture(params=["direct", "pooled"])
def relay(request, pg, postgres):
    with contextlib.ExitStack() as stack:
        server = postgres if request.param == "direct" else stack.enter_context(PgBouncer(postgres, size=12))
        relay = stack.enter_context(Relay(server.port))
        pg.configure(database_url=f"postgresql://trueup@127.0.0.1:{relay.port}/postgres?connect_timeout=2")
        yield relay


direct = pytest.mark.parametrize("relay", ["direct"], indirect=True)


def sleep(tx, seconds):
    return tx.execute(sa.text(f"SELECT 'woke' FROM pg_sleep({seconds})")).scalar()


def locks(postgres):
    with postgres.connect() as spy:
        return spy.execute("SELECT count(*) FROM pg_locks WHERE locktype = 'advisory'").fetchone()[0]


def test_one_wait_replaces_every_silent_connection_of_the_pool_and_the_call_goes_on(pg, relay):
    def fill_the_pool():
        together = threading.Barrier(8)
        with ThreadPoolExecutor(8) as pool:
            list(pool.map(lambda _: pg.store.read(lambda tx: together.wait(30)), range(8)))

    fill_the_pool()
    errors = []
    sa.event.listen(pg.store.dialect.engine, "handle_error", errors.append)
    assert relay.silence() == 8
    assert pg.refund().text == ISSUED
    fill_the_pool()
    assert (len(errors), len(pg.sandbox.refunds())) == (1, 1)
    wait_for(lambda: relay.clients() == 8)


@pytest.mark.parametrize(
    ("at", "passing"),
    [
        (b"pg_sleep", 0),
        (b"pg_sleep", -20),
        (b"pg_sleep", WHOLE),
        (b"COMMIT", 0),
        (b"COMMIT", WHOLE),
        (b"ROLLBACK", 0),
    ],
)
def test_silence_inside_a_transaction_ends_it_and_frees_its_locks(pg, postgres, relay, at, passing):
    def work(tx):
        tx.lock("subject")
        relay.silence_at(at, passing)
        tx.execute(sa.text("SELECT pg_sleep(0), length(:text)"), {"text": "x" * 100})
        if at == b"ROLLBACK":
            raise LookupError

    with pytest.raises(DatabaseUnavailable, match=f"{relay.port}.*went silent"):
        pg.store.write(work)
    wait_for(lambda: not locks(postgres), seconds=5)  # the server's own timeout would take 15
    assert pg.refund().text == ISSUED


@direct
def test_a_connection_that_is_silent_as_it_is_set_up(pg, relay):
    pg.store.close()
    relay.silence_at(b"pg_backend_pid")
    with pytest.raises(DatabaseUnavailable, match="went silent"):
        pg.refund()
    assert pg.refund().text == ISSUED


@direct
def test_silence_of_new_connections_too_ends_the_call(pg, relay, monkeypatch):
    monkeypatch.setattr(silence, "PATIENCE_SECONDS", 1)
    relay.silences_new = True
    relay.silence()
    with pytest.raises(DatabaseUnavailable, match="timeout"):
        pg.refund()
    relay.silences_new = False
    assert pg.refund().text == ISSUED


@direct
def test_closing_waits_for_no_answer(pg, relay):
    assert relay.silence() == 1
    pg.store.close()
    wait_for(lambda: not relay.clients())


def test_a_silent_migration_ends_and_does_not_hold_up_the_next(pg, relay):
    with contextlib.closing(
        Store(Settings.read(pg.table | {"database_schema": f"t{uuid.uuid4().hex}"}))
    ) as store:
        relay.silence_at(b"CREATE TABLE")
        with pytest.raises(DatabaseUnavailable, match="went silent"):
            store.migrate()
        assert store.migrate()[0] is None


def test_long_work_and_waits_for_locks_are_not_cut(pg, relay, monkeypatch):
    monkeypatch.setattr(silence, "PATIENCE_SECONDS", 0.5)

    def hold(tx):
        tx.lock("migrate")
        waiting = [pool.submit(pg.store.migrate), pool.submit(pg.store.write, lambda tx: tx.lock("migrate"))]
        return sleep(tx, 2), waiting

    with ThreadPoolExecutor() as pool:
        woke, waiting = pg.store.write(hold)
    assert (woke, [each.exception() for each in waiting]) == ("woke", [None, None])


def test_a_first_statement_may_wait_for_a_table_that_a_migration_holds(pg, postgres, relay):
    errors = []
    sa.event.listen(pg.store.dialect.engine, "handle_error", errors.append)
    with ThreadPoolExecutor() as pool, postgres.connect(autocommit=False) as migration:
        migration.execute(f"LOCK TABLE {pg.store.dialect.schema}.ledger")
        call = pool.submit(pg.refund)
        migration.execute("SELECT pg_sleep(1.5)")
    assert (call.result().text, errors) == (ISSUED, [])


def test_that_wait_has_an_end_and_leaves_nothing_waiting(pg, postgres, relay, monkeypatch):
    monkeypatch.setattr(silence, "PATIENCE_SECONDS", 0.5)
    monkeypatch.setattr(postgresql, "WAIT_SECONDS", 1)
    pg.store.close()
    with postgres.connect(autocommit=False) as migration:
        migration.execute(f"LOCK TABLE {pg.store.dialect.schema}.ledger")
        with pytest.raises(DatabaseUnavailable):
            pg.refund()
        wait_for(lambda: not migration.execute("SELECT 1 FROM pg_locks WHERE NOT granted").fetchall(), 5)


def test_work_goes_on_while_a_full_pooler_lets_nobody_ask_about_it(pg, postgres):
    with PgBouncer(postgres, size=1) as pooler:
        pg.configure(database_url=pooler.url)
        assert pg.store.write(sleep, 2) == "woke"


@direct
def test_sigterm_ends_a_worker_whose_connections_went_silent(pg, relay):
    pg.sandbox.script("hang")
    pg.refund(defer=True)
    code = "from ledger.store.dialects import silence; silence.QUIET_SECONDS = 0.5\n"
    worker = pg.start("run", code=code + "from worker.cli import main; main()")
    wait_for(pg.sandbox.refunds)
    relay.silence()
    pg.sandbox.release()
    worker.terminate()
    assert worker.wait(60) == 0, worker.output()
    pg.sweep(after="1m")
    assert (pg.receipt().text, len(pg.sandbox.refunds())) == (ISSUED, 1)
