"""What a ledger needs to guard a bot's own tools, and to route announcements. It only adds."""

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
        ("cards", sa.Column("metadata", Document)),
        ("turns", sa.Column("metadata", Document)),
        ("turns", sa.Column("no_change_line", sa.Text)),
    ]
    for table, column in columns:
        op.add_column(table, column, schema=schema)
