"""What the ledger inherits from a PostgreSQL database that was set up for something else."""

import contextlib
import signal
import uuid
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

import pytest
import sqlalchemy as sa

from ledger import DatabaseError, DatabaseUnavailable
from ledger.model.settings import Settings
from ledger.store import Store
from ledger.store.dialects import postgresql
from tests.support.servers import PgBouncer, Postgres
from tests.support.tasks import Tasks
from tests.support.world import ISSUED, World


@pytest.fixture
def database(postgres):
    """Makes a database with an encoding and settings of its own, and returns its address."""
    name = f"d{uuid.uuid4().hex}"

    def make(*settings, encoding="UTF8"):
        admin.execute(f"CREATE DATABASE {name} TEMPLATE template0 ENCODING '{encoding}'")
        for setting in settings:
            admin.execute(f"ALTER DATABASE {name} SET {setting}")
        return f"{postgres.url.rpartition('/')[0]}/{name}"

    with postgres.connect() as admin:
        yield make
        admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def world_at(tmp_path, sandbox):
    with contextlib.ExitStack() as stack:
        yield lambda url: stack.enter_context(
            contextlib.closing(World(tmp_path, {"database_url": url}, sandbox))
        )


def store_at(url):
    return contextlib.closing(Store(Settings.read({"database_url": url})))


def note_at_commit(store, setting):
    """The setting's value in each transaction, as it commits."""
    seen = []

    def note(connection):
        seen.append(connection.exec_driver_sql(f"SHOW {setting}").scalar())

    sa.event.listen(store.dialect.engine, "commit", note)
    return seen


@pytest.mark.parametrize(
    ("inherited", "used"),
    [("off", "on"), ("local", "on"), ("remote_write", "on"), ("on", "on"), ("remote_apply", "remote_apply")],
)
def test_migrations_and_writes_commit_durably(database, inherited, used):
    with store_at(database(f"synchronous_commit = {inherited}")) as store:
        seen = note_at_commit(store, "synchronous_commit")
        store.migrate()
        store.write(lambda tx: None)
    assert seen == [used, used]


def test_behind_a_pooler_commits_are_durable_and_the_next_client_inherits_nothing(database, postgres):
    name = database("synchronous_commit = off", "DateStyle = German").rpartition("/")[2]
    with PgBouncer(postgres, name) as pooler, store_at(pooler.url) as store:
        seen = note_at_commit(store, "synchronous_commit")
        store.migrate()
        for _ in range(4):
            store.write(lambda tx: None)
        assert seen == ["on"] * 5
        for _ in range(2):
            with store.dialect.engine.connect() as plain:
                assert plain.exec_driver_sql("SHOW synchronous_commit").scalar() == "off"
                assert plain.exec_driver_sql("SHOW DateStyle").scalar() == "German, DMY"


def test_a_crash_loses_no_refund_and_no_record_under_asynchronous_commit(world_at, sandbox):
    with Postgres("synchronous_commit=off", "wal_writer_delay=10s", "fsync=off") as own:
        world = world_at(own.url)
        tasks = Tasks(world)
        tasks.sql("CHECKPOINT")
        assert (world.refund().text, tasks.submit("complete", key="k2").outcome) == (ISSUED, "done")
        own.stop(signal.SIGQUIT)
        own.start_after_crash()
        assert (world.states(), tasks.get("status")) == (["succeeded"] * 2, "done")


@pytest.mark.parametrize(
    "setting",
    [
        "DateStyle = 'SQL, DMY'",
        "search_path = ''",
        "default_transaction_isolation = serializable",
        "standard_conforming_strings = off",
        "extra_float_digits = -15",
    ],
)
def test_a_lost_refund_is_settled_whatever_the_database_sets(database, world_at, setting):
    world = world_at(database(setting))
    [key] = world.lose(1)
    world.sweep(after="86401.5s")
    assert world.receipt(key).text == ISSUED
    assert world.store.read(lambda tx: tx.execute(sa.text("SELECT 86401.5::float8")).scalar()) == 86401.5


def test_inherited_timeouts_cut_neither_a_migration_nor_a_wait_for_a_lock(database):
    url = database() + "?options=" + quote("-cstatement_timeout=300 -clock_timeout=100")
    with store_at(url) as store, ThreadPoolExecutor() as pool:
        store.migrate()

        def hold(tx):
            tx.lock("migrate")
            waiting = [pool.submit(store.migrate), pool.submit(store.write, lambda tx: tx.lock("migrate"))]
            tx.execute(sa.text("SELECT pg_sleep(0.8)"))
            return waiting

        assert [each.exception() for each in store.write(hold)] == [None, None]


def test_a_database_that_was_made_read_only_stays_so_and_is_named(pg):
    pg.configure(database_url=pg.table["database_url"] + "?options=-cdefault_transaction_read_only%3Don")
    with pytest.raises(DatabaseUnavailable, match="read-only"):
        pg.refund()
    [(found, fix)] = pg.store.problems()
    assert ("read-only" in found, "default_transaction_read_only" in fix) == (True, True)
    assert pg.sandbox.refunds() == []


def test_a_sound_database_has_no_problems(world):
    assert world.store.problems() == []


@pytest.mark.parametrize("encoding", ["LATIN1", "WIN1252", "EUC_JP"])
def test_no_ledger_is_made_where_some_text_cannot_be_stored(database, encoding):
    with store_at(database(encoding=encoding)) as store:
        with pytest.raises(DatabaseError, match=f"No ledger was made.* {encoding}.*ENCODING 'UTF8'"):
            store.migrate()
        assert sa.inspect(store.dialect.engine).get_schema_names() == ["information_schema", "public"]
        [(found, fix)] = store.problems()
        assert (encoding in found, "UTF8" in fix) == (True, True)


@pytest.mark.parametrize("encoding", ["LATIN1", "WIN1252", "EUC_JP", "SQL_ASCII"])
def test_a_ledger_that_is_there_already_keeps_all_text(database, world_at, monkeypatch, encoding):
    with monkeypatch.context() as as_before:
        if encoding != "SQL_ASCII":  # which stores whatever bytes it is given
            as_before.setattr(postgresql.PostgreSQL, "encoding_problem", lambda *_: None)
        world = world_at(database(encoding=encoding))
    before, after = world.store.migrate()
    assert (before, len(world.store.problems())) == (after, encoding != "SQL_ASCII")

    text = 'José’s 返金 🙂 {U+2713} \\{U+007B} "x"'
    turn = world.turn(message_id=text, text=text)
    turn.submit("stripe.refund", world.params())
    assert turn.reply(text).text == f"{text}\n\n✓ {ISSUED}"
    again = world.turn(message_id=text, text=text)
    assert (again.stored.id, again.stored.text, again.stored.draft) == (turn.stored.id, text, text)

    world.ledger.submit("stripe.refund", world.params(7), key="k2", actor=text, conversation=text)
    assert world.operation("k2").actor == text
    assert {event.data.conversation for event in world.events("k2")} == {text}


def test_doctor_names_an_encoding_that_cannot_hold_a_ledger(database, lite):
    lite.config.write_text(f"database_url = '{database(encoding='LATIN1')}'")
    result = lite.cli("doctor")
    assert (result.exit_code, "LATIN1" in result.output, "UTF8" in result.output) == (3, True, True)


def test_text_that_the_encoding_holds_is_stored_as_it_is(database, world_at, monkeypatch):
    monkeypatch.setattr(postgresql.PostgreSQL, "encoding_problem", lambda *_: None)
    world = world_at(database(encoding="LATIN1"))
    world.turn(text="José ✓")
    assert world.sql("SELECT convert_to(text, 'LATIN1') FROM {}turns") == [(b"Jos\xe9 {U+2713}",)]
