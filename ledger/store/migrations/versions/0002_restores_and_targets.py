"""What a ledger needs to survive a restore, a change of settings and a step of the clock. It only adds."""

from typing import Any

import sqlalchemy as sa
from alembic import context, op
from sqlalchemy.dialects.postgresql import JSONB

revision = "0002"
down_revision = "0001"

Document = sa.JSON().with_variant(JSONB(), "postgresql")
Time = sa.DateTime(timezone=True)


def upgrade() -> None:
    # The connection maps new tables into the ledger's schema, but not the table that an ALTER names.
    schema = context.config.attributes["schema"]
    columns: list[tuple[str, sa.Column[Any]]] = [
        ("ledger", sa.Column("restore", Document)),
        ("operations", sa.Column("target", Document)),
        ("operations", sa.Column("moved", sa.Boolean, nullable=False, server_default=sa.false())),
        ("operations", sa.Column("waiting_since", Time)),
        ("operations", sa.Column("restored_at", Time)),
        ("cards", sa.Column("targets", Document)),
        ("cards", sa.Column("first_asked_at", Time)),
        ("checkins", sa.Column("code", sa.Integer)),
        ("providers", sa.Column("written_at", Time)),
    ]
    for table, column in columns:
        op.add_column(table, column, schema=schema)

    unresolved = sa.text("state IN ('requested', 'submitting', 'unknown', 'pending')")
    op.create_index(
        "operations_unresolved_by_subject",
        "operations",
        ["subject"],
        schema=schema,
        postgresql_where=unresolved,
        sqlite_where=unresolved,
    )
    op.create_index("aliases_by_conversation", "aliases", ["conversation", "operation_id"], schema=schema)
