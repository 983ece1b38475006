"""Evidence says whether the provider answered. Earlier rows say nothing, and stay out of the index."""

import sqlalchemy as sa
from alembic import context, op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    schema, tried = context.config.attributes["schema"], sa.text("tried IS NOT NULL")
    op.add_column("evidence", sa.Column("tried", sa.Text), schema=schema)
    op.add_column("evidence", sa.Column("failed", sa.Boolean), schema=schema)
    op.create_index(
        "evidence_tries",
        "evidence",
        ["tried", "failed", "id"],
        schema=schema,
        postgresql_where=tried,
        sqlite_where=tried,
    )
