"""A backup of a ledger's rows, on either database."""

import sqlalchemy as sa

from ledger.store import tables


def dump(connection):
    return {
        table: connection.execute(sa.select(table)).mappings().all()
        for table in tables.metadata.sorted_tables
    }


def load(connection, rows, schema):
    """Ids go back too. The clock is left alone."""
    offset = connection.scalar(sa.select(tables.ledger.c.clock_offset))
    for table in reversed(rows):
        connection.execute(sa.delete(table))
    for table, kept in rows.items():
        for row in kept:
            connection.execute(sa.insert(table), dict(row))
        if schema and table._autoincrement_column is not None:  # public only from SQLAlchemy 2.0.4
            after = max((row["id"] for row in kept), default=0) + 1
            connection.exec_driver_sql(f"ALTER SEQUENCE {schema}.{table.name}_id_seq RESTART {after}")
    connection.execute(sa.update(tables.ledger).values(clock_offset=offset))
