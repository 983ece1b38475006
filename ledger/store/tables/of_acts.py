"""What operators have done."""

import sqlalchemy as sa

from ledger.model.acts import Act
from ledger.store.columns import Id
from ledger.store.tables.base import columns_of, table

acts = table(
    "acts",
    sa.Column("id", Id, primary_key=True),
    sa.Column("operation_id", Id, sa.ForeignKey("operations.id")),
    *columns_of(Act),
    sa.Index("acts_by_operation", "operation_id"),
)
