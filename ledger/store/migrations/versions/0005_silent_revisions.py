"""Revisions that change no sentence, the grounds of flags, and deadlines set at a resume. No row changes."""

from typing import Any

import sqlalchemy as sa
from alembic import context, op
from sqlalchemy.dialects.postgresql import JSONB

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    columns: list[sa.Column[Any]] = [
        sa.Column("silent_revisions", sa.Integer, nullable=False, server_default="0"),
        sa.Column("worded_revision", sa.Integer),
        sa.Column("grounds", sa.JSON().with_variant(JSONB(), "postgresql")),
        sa.Column("send_until", sa.DateTime(timezone=True)),
    ]
    for column in columns:
        op.add_column("operations", column, schema=context.config.attributes["schema"])
