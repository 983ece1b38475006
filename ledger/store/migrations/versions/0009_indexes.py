"""Indexes for a conversation's page, for the cards that are answered and not yet done, and for search."""

import sqlalchemy as sa
from alembic import context, op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    schema = context.config.attributes["schema"]

    def index(name: str, table: str, *columns: str, where: str | None = None) -> None:
        only = sa.text(where) if where else None
        op.create_index(name, table, list(columns), schema=schema, postgresql_where=only, sqlite_where=only)

    op.drop_index("cards_by_conversation", "cards", schema=schema)
    for table in ("cards", "checkins", "turns"):
        index(f"{table}_by_conversation", table, "conversation", "id")
    index("cards_unexecuted", "cards", "id", where="state IN ('answered', 'executing')")
    index("replies_by_time", "replies", "conversation", "received_at", "message_id")
    index("steps_by_operation", "steps", "operation_id", where="operation_id IS NOT NULL")
    index("aliases_by_operation", "aliases", "operation_id")
