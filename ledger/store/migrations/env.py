"""Alembic's entry point. It runs on the connection, and in the transaction, that `upgrade` hands it."""

from alembic import context

from ledger.store import tables

context.configure(
    connection=context.config.attributes["connection"],
    version_table=tables.version.name,
    version_table_schema=context.config.attributes["schema"],
)
context.run_migrations()
