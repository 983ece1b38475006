"""What operators have done, and the jobs that they have left to the worker."""

import sqlalchemy as sa

from ledger.model.acts import Act
from ledger.model.jobs import JobState, RowState, StoredJob, StoredRow
from ledger.store.columns import Id
from ledger.store.tables.base import columns_of, metadata, one_of, partial_index, required, table

acts = table(
    "acts",
    sa.Column("id", Id, primary_key=True),
    sa.Column("operation_id", Id, sa.ForeignKey("operations.id")),
    *columns_of(Act),
    sa.Column("card_id", Id),
    sa.Column("entry", Id),  # the id of the first act of its row in the history
    sa.Index("acts_by_operation", "operation_id"),
    partial_index("acts_by_card", "card_id", where="card_id IS NOT NULL"),
    sa.Index("acts_by_batch", "batch", "kind", "id"),
    sa.Index("acts_by_entry", "entry", "id", "operation_id", "card_id"),
)

jobs = sa.Table(
    "jobs",
    metadata,
    *columns_of(StoredJob, sa.Column("snooze", sa.BigInteger)),
    sa.CheckConstraint(one_of("state", JobState), name="job_has_a_known_state"),
    sa.CheckConstraint("state <> 'running' OR reason IS NOT NULL", name="running_job_has_a_reason"),
    partial_index("jobs_due", "due_at", where="due_at IS NOT NULL"),
    sqlite_autoincrement=True,  # acts outlive a pruned job, so its id must not be given again
)

job_rows = table(
    "job_rows",
    *columns_of(
        StoredRow,
        sa.Column("job_id", Id, sa.ForeignKey("jobs.id"), primary_key=True),
        sa.Column("position", sa.Integer, primary_key=True),
        required("operation_id", Id),
        sa.Column("amount", sa.BigInteger),
    ),
    sa.CheckConstraint(one_of("state", RowState), name="job_row_has_a_known_state"),
    sa.Index("job_rows_in_turn", "job_id", "state", "provider", "tries", "position"),
    sa.Index("job_rows_by_operation", "operation_id", "job_id", unique=True),
)
