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
    ]
    for column in columns:
        op.add_column("cards", column, schema=context.config.attributes["schema"])
