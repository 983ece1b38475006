"""How things stand with each receiver, and what became of each listener's messages. No row changes."""

from typing import Any

import sqlalchemy as sa
from alembic import context, op

revision = "0007"
down_revision = "0006"

Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
Time = sa.DateTime(timezone=True)


def upgrade() -> None:
    schema = context.config.attributes["schema"]
    columns: list[tuple[str, sa.Column[Any]]] = [
        ("receivers", sa.Column("trouble", sa.Text)),
        ("receivers", sa.Column("error", sa.Text)),
        ("receivers", sa.Column("since", Time)),
        ("receivers", sa.Column("next_try", Time)),
        ("receivers", sa.Column("address", sa.Text)),
        ("deliveries", sa.Column("in_doubt", sa.Boolean)),
        ("deliveries", sa.Column("passed", sa.Integer)),
        ("deliveries", sa.Column("tried_at", Time)),
        ("deliveries", sa.Column("running_until", Time)),
    ]
    for table, column in columns:
        op.add_column(table, column, schema=schema)

    owed = sa.text("state IN ('due', 'dead')")
    op.create_index(
        "deliveries_owed",
        "deliveries",
        ["receiver", "position"],
        schema=schema,
        postgresql_where=owed,
        sqlite_where=owed,
    )
    op.create_table(
        "announced",
        sa.Column("event_id", Id, sa.ForeignKey("events.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("listener", sa.Text, primary_key=True),
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("at", Time, nullable=False),
    )
