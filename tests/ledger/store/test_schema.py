"""Migrations, versions, and the rows that the database refuses."""

import uuid
from concurrent.futures import ThreadPoolExecutor

import pytest
import sqlalchemy as sa

from ledger import Ledger, SchemaMismatch
from ledger.model.settings import Settings
from ledger.store import Store, migrations, tables


def describe(engine, schema):
    inspector = sa.inspect(engine)
    return {
        name: repr(
            (
                [
                    (c["name"], c["type"], c["nullable"], c["default"] is None)
                    for c in inspector.get_columns(name, schema)
                ],
                sorted((c["name"], c["sqltext"]) for c in inspector.get_check_constraints(name, schema)),
                sorted(
                    (c["name"], c["column_names"]) for c in inspector.get_unique_constraints(name, schema)
                ),
                inspector.get_pk_constraint(name, schema)["constrained_columns"],
                sorted(
                    (c["constrained_columns"], c["referred_table"], c["referred_columns"], c["options"])
                    for c in inspector.get_foreign_keys(name, schema)
                ),
                sorted(
                    (
                        i["name"],
                        i["column_names"],
                        i["unique"],
                        [str(o) for o in i.get("dialect_options", {}).values()],
                    )
                    for i in inspector.get_indexes(name, schema)
                ),
            )
        )
        for name in inspector.get_table_names(schema)
        if name != "trueup_version"
    }


@pytest.mark.filterwarnings("ignore:Skipped unsupported reflection")  # on SQLite; PostgreSQL compares it
def test_the_migrations_yield_the_declared_tables(world, tmp_path):
    migrated = world.store.dialect
    if migrated.schema:
        schema = f"{migrated.schema}_declared"
        world.sql(f"CREATE SCHEMA {schema}")
        engine = migrated.engine.execution_options(schema_translate_map={None: schema})
    else:
        schema, engine = None, sa.create_engine(f"sqlite:///{tmp_path}/declared.db")
    for index in (index for table in tables.metadata.tables.values() for index in table.indexes):
        if where := index.info.get("where"):
            index.dialect_kwargs[f"{engine.name}_where"] = sa.text(where)
    tables.metadata.create_all(engine)
    assert describe(migrated.engine, migrated.schema) == describe(engine, schema) != {}


def test_a_newer_ledger_is_refused_even_by_a_process_that_has_it_open(world):
    world.sql("UPDATE {}trueup_version SET version_num = '9999'")
    for use in (lambda: Ledger.open(world.config), world.store.migrate, world.refund):
        with pytest.raises(SchemaMismatch, match="newer than this code"):
            use()


def test_postgresql_is_migrated_only_on_request_and_stays_in_its_schema(postgres):
    url = postgres.url.replace("postgresql:", "postgres:")
    settings = Settings.read({"database_url": url, "database_schema": f"t{uuid.uuid4().hex}"})
    with pytest.raises(SchemaMismatch, match="trueup migrate"):
        Ledger(settings)
    store = Store(settings)
    assert (store.migrate(), store.migrate()) == ((None, migrations.HEAD), (migrations.HEAD, migrations.HEAD))
    assert not {"operations", "alembic_version", "trueup_version"} & set(
        sa.inspect(store.dialect.engine).get_table_names("public")
    )


def test_processes_that_create_the_embedded_ledger_at_once(lite):
    lite.config.write_text('database_url = "sqlite:///new.db"')
    processes = [lite.start("list") for _ in range(4)]
    assert [(process.wait(), process.output()) for process in processes] == [(0, "No operations.\n")] * 4


def test_the_embedded_ledger_is_durable(lite):
    assert (lite.sql("PRAGMA journal_mode"), lite.sql("PRAGMA synchronous")) == ([("wal",)], [(2,)])


@pytest.mark.parametrize(
    "change",
    [
        "operations SET state = 'paid'",
        "operations SET outcome = 'done'",
        "operations SET state = 'requested', outcome = 'queued'",
        "operations SET next_check_at = NULL",
        "operations SET stuck = 'somehow'",
        "operations SET state = 'submitting'",
        "operations SET state = 'submitting', lease_until = since, subject = 'one'",
        "events SET revision = 1",
    ],
)
def test_the_database_refuses_impossible_rows(world, change):
    world.lose(2)
    with pytest.raises(sa.exc.IntegrityError):
        world.sql("UPDATE {}" + change)


def test_threads_may_open_ledgers_at_once(tmp_path):
    settings = [Settings.read({"database_url": f"sqlite:///{tmp_path}/{n % 2}.db"}) for n in range(6)]
    with ThreadPoolExecutor(6) as pool:
        assert [ledger.events() for ledger in pool.map(Ledger, settings)] == [[]] * 6
