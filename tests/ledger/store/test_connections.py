"""Sharing PostgreSQL with a chatbot, a pooler and forked children."""

import multiprocessing
import re
import signal
import threading
import uuid
from concurrent.futures import ThreadPoolExecutor

import pytest
import sqlalchemy as sa

from ledger import DatabaseUnavailable
from tests.support.servers import PgBouncer, Postgres, wait_for
from tests.support.world import ISSUED, World
from worker.sweeps import Sweeper


def record_statements(world):
    statements = []
    sa.event.listen(
        world.store.dialect.engine, "before_cursor_execute", lambda *event: statements.append(event[2:4])
    )
    return statements


def test_forked_children_use_connections_of_their_own(world):
    def backend():
        return world.sql("SELECT pg_backend_pid()")[0][0] if world.store.dialect.schema else uuid.uuid4()

    def child(number):
        world.sweep()
        world.refund(f"child{number}", 100, distinct=True)
        backends.put(backend())

    world.lose(20)
    world.advance("3s")
    forking = multiprocessing.get_context("fork")
    backends, parent = forking.SimpleQueue(), backend()
    children = [forking.Process(target=child, args=[number]) for number in range(4)]
    for process in children:
        process.start()
    for process in children:
        process.join()
    assert [process.exitcode for process in children] == [0] * 4
    assert len({parent, *(backends.get() for _ in children)}) == 5
    assert world.refund("parent").text == ISSUED
    assert (world.states(), len(world.sandbox.refunds())) == (["succeeded"] * 25, 25)


def test_migrations_and_sweeps_through_pgbouncer_in_transaction_mode(pg, postgres):
    with PgBouncer(postgres) as pooler:
        direct = pg.table["database_schema"]
        pg.config.write_text(
            pg.config.read_text().replace(postgres.url, pooler.url).replace(direct, f"{direct}_b")
        )
        assert [process.wait() for process in [pg.start("migrate") for _ in range(2)]] == [0, 0]
        pg.configure(database_url=pooler.url, database_schema=f"{direct}_b")
        pg.lose(20, "drop")
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(pg.sweep, ["2h"] * 50))
        assert pg.refund("new").text == ISSUED
        assert pg.sql("SELECT count(*) FROM pg_prepared_statements") == [(0,)]
        assert pg.sql("SHOW lock_timeout") == [("0",)]


def test_statements_are_prepared_on_a_direct_connection(pg):
    pg.lose(4)
    assert pg.sql("SELECT count(*) FROM pg_prepared_statements") > [(0,)]


@pytest.mark.parametrize("step", ["payment", "refund", "lookup"])
def test_no_transaction_or_lock_is_held_during_a_call(pg, postgres, step):
    pg.lose(1)
    pg.sandbox.script("hang", on=step)
    seen = len(pg.sandbox.requests(step))
    with ThreadPoolExecutor() as pool, postgres.connect() as spy:
        job = pool.submit(pg.sweep, "3s") if step == "lookup" else pool.submit(pg.refund)
        wait_for(lambda: len(pg.sandbox.requests(step)) > seen)
        held = """SELECT (SELECT count(*) FROM pg_locks WHERE locktype = 'advisory') + count(*)
                  FROM pg_stat_activity WHERE state LIKE 'idle in transaction%'"""
        wait_for(lambda: spy.execute(held).fetchone() == (0,), seconds=5)
        assert not job.done()
        pg.sandbox.release()


def test_an_idle_sweep_writes_no_operation_and_nothing_notifies(world):
    statements = record_statements(world)
    world.refund()
    busy = len(statements)
    world.sweep()
    assert Sweeper(world.ledger).tick() == []
    assert not [
        text for text, _ in statements[busy:] if "operations" in text and not text.startswith("SELECT")
    ]
    assert not [text for text, _ in statements if "notify" in text.lower()]


def test_the_claim_uses_its_partial_index_among_settled_rows_and_under_an_old_snapshot(pg, postgres):
    pg.refund()
    pg.lose(20, "drop", prefix="open")
    pg.sql(
        "CREATE TABLE {}copies AS SELECT * FROM {}operations, generate_series(1, 20000) n WHERE key = 'k1'"
    )
    pg.sql("UPDATE {}copies SET id = n + 1000, key = 'settled' || n, next_check_at = NULL")
    pg.sql(
        "ALTER TABLE {}copies DROP n; INSERT INTO {}operations SELECT * FROM {}copies; ANALYZE {}operations"
    )
    with postgres.connect() as old:
        old.execute("BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT 1")
        statements = record_statements(pg)
        for _ in range(10):
            pg.sweep(after="2h")
    on_operations = {
        text: values for text, values in statements if ".operations" in text and isinstance(values, dict)
    }
    with pg.store.dialect.engine.connect() as connection:
        plans = [
            str(connection.exec_driver_sql(f"EXPLAIN {text}", v).all()) for text, v in on_operations.items()
        ]
    assert sum("operations_due" in plan for plan in plans) >= 2
    # These two tables have one row each, and the statement that reads them may lock an operation too.
    assert not [plan for plan in plans if re.search("Seq Scan on (?!ledger |trueup_version )", plan)]


def test_a_database_that_goes_away_during_a_send_loses_nothing(tmp_path, sandbox):
    with Postgres() as own, ThreadPoolExecutor() as pool:
        world = World(tmp_path, {"database_url": own.url}, sandbox)
        sandbox.script("hang")
        call = pool.submit(world.refund)
        wait_for(sandbox.refunds)
        own.stop()
        sandbox.release()
        assert call.result().outcome == "unconfirmed"
        with pytest.raises(DatabaseUnavailable, match=f"127.0.0.1:{own.port}"):
            world.refund("k2")
        own.start()
        world.sweep(after="1m")
        assert (world.receipt().text, len(sandbox.refunds())) == (ISSUED, 1)

        own.stop()
        own.start()
        assert world.refund("k2").text == ISSUED


@pytest.mark.parametrize("held", ["SELECT 1 FROM {}operations FOR UPDATE", "LOCK TABLE {}aliases"])
def test_a_time_limit_that_a_signal_raises_reaches_the_bot_as_it_is(pg, held):
    """As Celery's soft limit does. It must not pass for an outage, after which a bot would try again."""

    class TimeIsUp(Exception):
        pass

    def give_up(*_):
        raise TimeIsUp

    def interrupt():
        pg.wait_until_blocked_by(pid)
        signal.pthread_kill(threading.main_thread().ident, signal.SIGUSR1)

    pg.refund(defer=True)
    usual = signal.signal(signal.SIGUSR1, give_up)
    try:
        with ThreadPoolExecutor(1) as pool, pg.store.dialect.engine.begin() as other:
            pid = other.exec_driver_sql("SELECT pg_backend_pid()").scalar()
            other.exec_driver_sql(held.format(f"{pg.store.dialect.schema}."))
            pool.submit(interrupt)
            with pytest.raises(TimeIsUp):
                pg.refund()
    finally:
        signal.signal(signal.SIGUSR1, usual)
    assert (pg.refund().text, len(pg.sandbox.refunds())) == (ISSUED, 1)
