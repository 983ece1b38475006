"""What a ledger needs to guard a bot's own tools, and to route announcements. No row changes."""

from typing import Any

import sqlalchemy as sa
from alembic import context, op
from sqlalchemy.dialects.postgresql import JSONB

revision = "0003"
down_revision = "0002"

Document = sa.JSON().with_variant(JSONB(), "postgresql")


def upgrade() -> None:
    schema = context.config.attributes["schema"]
    columns: list[tuple[str, sa.Column[Any]]] = [
        ("operations", sa.Column("metadata", Document)),
        ("operations", sa.Column("nonce", sa.Text)),
        ("operations", sa.Column("settled_late", sa.Boolean)),
        ("aliases", sa.Column("metadata", Document)),
        ("cards", sa.Column("metadata", Document)),
        ("turns", sa.Column("metadata", Document)),
        ("turns", sa.Column("no_change_line", sa.Text)),
        ("turns", sa.Column("expects_reply", sa.Boolean)),
    ]
    for table, column in columns:
        op.add_column(table, column, schema=schema)

    op.drop_index("operations_by_subject", "operations", schema=schema)
    op.create_index("operations_by_subject", "operations", ["subject", "id"], schema=schema)
    op.create_index("cards_by_conversation", "cards", ["conversation"], schema=schema)
    op.create_table(
        "listeners",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("position", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "announcements",
        sa.Column("listener", sa.Text, primary_key=True),
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("position", sa.BigInteger, nullable=False),
        sa.Column("conversation", sa.Text, nullable=False),
        sa.Column("attempts", sa.Integer, nullable=False),
        sa.Column("due_at", sa.DateTime(timezone=True), nullable=False),
    )
    op.create_index("announcements_due", "announcements", ["listener", "due_at", "position"], schema=schema)
