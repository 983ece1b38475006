"""A card's steps, amendments, delegates and reminders. No row changes."""

from typing import Any

import sqlalchemy as sa
from alembic import context, op
from sqlalchemy.dialects.postgresql import JSONB

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    document, time = sa.JSON().with_variant(JSONB(), "postgresql"), sa.DateTime(timezone=True)
    columns: list[sa.Column[Any]] = [
        sa.Column("also", document),
        sa.Column("answer_note", sa.Text),
        sa.Column("answered_by", sa.Text),
        sa.Column("earlier_steps", document),
        sa.Column("amends", sa.Text),
        sa.Column("amended_by", sa.Text),
        sa.Column("delegates", document),
        sa.Column("delegated_to", sa.Text),
        sa.Column("snoozed_until", time),
        sa.Column("remind_every", sa.Integer),
        sa.Column("remind_at", time),
        sa.Column("reversals", document),
    ]
    schema = context.config.attributes["schema"]
    for column in columns:
        op.add_column("cards", column, schema=schema)

    def index(name: str, *on: str | sa.TextClause, where: str | None = None) -> None:
        only = sa.text(where) if where else None
        op.create_index(name, "cards", list(on), schema=schema, postgresql_where=only, sqlite_where=only)

    index("cards_open_in_any_case", sa.text("lower(decider)"), where="state = 'open'")
    index("cards_by_decider", "decider", "id")
    index("cards_delegated", "delegated_to", "id", where="delegated_to IS NOT NULL")
    index("cards_to_remind", "remind_at", where="remind_at IS NOT NULL")
