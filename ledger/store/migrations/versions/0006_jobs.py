"""Jobs, and a history of acts in which all that one command did is one entry."""

import sqlalchemy as sa
from alembic import context, op
from sqlalchemy.dialects.postgresql import JSONB

revision = "0006"
down_revision = "0005"

Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
Document = sa.JSON().with_variant(JSONB(), "postgresql")
Time = sa.DateTime(timezone=True)


def upgrade() -> None:
    _group_acts(context.config.attributes["schema"])
    _create_jobs()


def _group_acts(schema: str | None) -> None:
    for column in (sa.Column("batch", sa.Text), sa.Column("card_id", Id), sa.Column("entry", Id)):
        op.add_column("acts", column, schema=schema)
    # Earlier acts do not say which command made them. A run of them with one kind, name and reason did.
    acts = f'"{schema}".acts' if schema else "acts"
    same = " AND ".join(f"{name} = lag({name}) OVER (ORDER BY id)" for name in ("kind", "operator", "reason"))
    op.execute(
        f"UPDATE {acts} SET entry = runs.head FROM ("  # noqa: S608
        "SELECT id AS member, max(head) OVER (ORDER BY id) AS head FROM ("
        f"SELECT id, CASE WHEN operation_id IS NOT NULL AND {same} THEN 0 ELSE id END AS head FROM {acts}"
        ") AS heads) AS runs WHERE runs.member = id"
    )
    on_card = sa.text("card_id IS NOT NULL")
    op.create_index(
        "acts_by_card", "acts", ["card_id"], schema=schema, postgresql_where=on_card, sqlite_where=on_card
    )
    op.create_index("acts_by_batch", "acts", ["batch", "kind", "id"], schema=schema)
    op.create_index("acts_by_entry", "acts", ["entry", "id", "operation_id", "card_id"], schema=schema)


def _create_jobs() -> None:
    due = sa.text("due_at IS NOT NULL")
    op.create_table(
        "jobs",
        sa.Column("id", Id, primary_key=True),
        sa.Column("verb", sa.Text, nullable=False),
        sa.Column("verdict", sa.Text),
        sa.Column("snooze", sa.BigInteger),
        sa.Column("providers", Document, nullable=False),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("created_at", Time, nullable=False),
        sa.Column("created_by", sa.Text, nullable=False),
        sa.Column("expires_at", Time, nullable=False),
        sa.Column("started_at", Time),
        sa.Column("started_by", sa.Text),
        sa.Column("reason", sa.Text),
        sa.Column("ended_at", Time),
        sa.Column("stopped_by", sa.Text),
        sa.Column("due_at", Time),
        sa.Column("leased", sa.Boolean, nullable=False),
        sa.Column("lease_token", sa.Integer, nullable=False),
        sa.Column("batch_size", sa.Integer, nullable=False),
        sa.Column("setbacks", sa.Integer, nullable=False),
        sa.Column("trouble", sa.Text),
        sa.CheckConstraint(
            "state IN ('previewing', 'ready', 'running', 'done', 'stopped', 'expired')",
            name="job_has_a_known_state",
        ),
        sa.CheckConstraint("state <> 'running' OR reason IS NOT NULL", name="running_job_has_a_reason"),
        sa.Index("jobs_due", "due_at", postgresql_where=due, sqlite_where=due),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "job_rows",
        sa.Column("job_id", Id, sa.ForeignKey("jobs.id"), primary_key=True),
        sa.Column("position", sa.Integer, primary_key=True),
        sa.Column("operation_id", Id, nullable=False),
        sa.Column("provider", sa.Text, nullable=False),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("attempts", sa.Integer, nullable=False),
        sa.Column("amount", sa.BigInteger),
        sa.Column("currency", sa.Text),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("result", sa.Text),
        sa.Column("others", Document),
        sa.Column("tries", sa.Integer, nullable=False),
        sa.CheckConstraint(
            "state IN ('unchecked', 'todo', 'skipped', 'done')", name="job_row_has_a_known_state"
        ),
        sa.Index("job_rows_in_turn", "job_id", "state", "provider", "tries", "position"),
        sa.Index("job_rows_by_operation", "operation_id", "job_id", unique=True),
    )
