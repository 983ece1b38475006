"""The first schema. The connection maps these tables into the ledger's own PostgreSQL schema."""

import uuid

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import JSONB

revision = "0001"
down_revision = None

Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
Document = sa.JSON().with_variant(JSONB(), "postgresql")
Time = sa.DateTime(timezone=True)


def _index(name: str, *columns: str, where: str, unique: bool = False) -> sa.Index:
    return sa.Index(
        name, *columns, unique=unique, postgresql_where=sa.text(where), sqlite_where=sa.text(where)
    )


def upgrade() -> None:
    op.create_table(
        "alerts",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("raised_at", Time, nullable=False),
        sa.Column("count", sa.Integer, nullable=False),
    )
    op.create_table(
        "backlog",
        sa.Column("at", Time, primary_key=True),
        sa.Column("unresolved", sa.Integer, nullable=False),
        sa.Column("stuck", sa.Integer, nullable=False),
    )
    op.create_table(
        "checkins",
        sa.Column("id", Id, primary_key=True),
        sa.Column("decider", sa.Text, nullable=False),
        sa.Column("conversation", sa.Text, nullable=False),
        sa.Column("timezone", sa.Text, nullable=False),
        sa.Column("date_order", sa.Text),
        sa.Column("entries", Document, nullable=False),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("created_at", Time, nullable=False),
        sa.Column("root_id", Id, sa.ForeignKey("checkins.id")),
        sa.Column("asked_back_id", Id),
        sa.Index("checkins_by_decider", "decider", "id"),
    )
    op.create_table(
        "deliveries",
        sa.Column("receiver", sa.Text, primary_key=True),
        sa.Column("position", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("topic", sa.Text, nullable=False),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("attempts", sa.Integer, nullable=False),
        sa.Column("at", Time, nullable=False),
        sa.Column("error", sa.Text),
        sa.CheckConstraint(
            "state IN ('due', 'delivered', 'skipped', 'dead')", name="delivery_has_a_known_state"
        ),
        _index("deliveries_dead", "receiver", where="state = 'dead'"),
        _index("deliveries_due", "receiver", "at", "position", where="state = 'due'"),
        _index("deliveries_due_by_topic", "receiver", "topic", where="state = 'due'"),
    )
    op.create_table(
        "events",
        sa.Column("id", Id, primary_key=True),
        sa.Column("uid", sa.Text, nullable=False),
        sa.Column("position", sa.BigInteger),
        sa.Column("topic", sa.Text, nullable=False),
        sa.Column("revision", sa.Integer),
        sa.Column("type", sa.Text, nullable=False),
        sa.Column("subject", sa.Text, nullable=False),
        sa.Column("time", Time, nullable=False),
        sa.Column("data", sa.JSON, nullable=False),
        sa.UniqueConstraint("topic", "revision", name="one_event_per_revision"),
        _index("events_feed", "position", where="position IS NOT NULL", unique=True),
        _index("events_unpublished", "id", where="position IS NULL"),
    )
    ledger = op.create_table(
        "ledger",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("source", sa.Text, nullable=False),
        sa.Column("clock_offset", sa.Double, nullable=False),
        sa.Column("swept_at", Time),
        sa.Column("pruned_to", sa.BigInteger),
        sa.Column("pauses", Document),
        sa.CheckConstraint("id = 1", name="ledger_has_one_row"),
    )
    op.create_table(
        "operations",
        sa.Column("id", Id, primary_key=True),
        sa.Column("key", sa.Text, nullable=False),
        sa.Column("action", sa.Text, nullable=False),
        sa.Column("provider", sa.Text, nullable=False),
        sa.Column("subject", sa.Text, nullable=False),
        sa.Column("conversation", sa.Text, nullable=False),
        sa.Column("actor", sa.Text, nullable=False),
        sa.Column("created_at", Time, nullable=False),
        sa.Column("distinct_intent", sa.Boolean, nullable=False),
        sa.Column("parent_id", Id),
        sa.Column("own_call", sa.Boolean, nullable=False),
        sa.Column("imported", sa.Boolean, nullable=False),
        sa.Column("asked", sa.Text),
        sa.Column("proposed", Document, nullable=False),
        sa.Column("requested", Document, nullable=False),
        sa.Column("summary", sa.Text, nullable=False),
        sa.Column("amount", sa.BigInteger),
        sa.Column("currency", sa.Text),
        sa.Column("confirmation", sa.Text),
        sa.Column("approver", sa.Text),
        sa.Column("approvals", Document, nullable=False),
        sa.Column("expected", Document),
        sa.Column("not_after", Time),
        sa.Column("authorised_by", sa.Text),
        sa.Column("authorised_at", Time),
        sa.Column("submitted", Document),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("outcome", sa.Text, nullable=False),
        sa.Column("since", Time, nullable=False),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("reason", sa.Text),
        sa.Column("explanation", sa.Text),
        sa.Column("reference", sa.Text),
        sa.Column("url", sa.Text),
        sa.Column("confirmed", Document),
        sa.Column("before", Document),
        sa.Column("after", Document),
        sa.Column("follow_up", Document),
        sa.Column("corrects", sa.Text),
        sa.Column("stuck", sa.Text),
        sa.Column("dismissed", sa.Text),
        sa.Column("snoozed_until", Time),
        sa.Column("attested_by", sa.Text),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("also_tell", Document, nullable=False),
        sa.Column("told", sa.Text, nullable=False),
        sa.Column("attempts", sa.Integer, nullable=False),
        sa.Column("first_sent_at", Time),
        sa.Column("last_sent_at", Time),
        sa.Column("may_wake_until", Time),
        sa.Column("lane", sa.Text, nullable=False),
        sa.Column("next_check_at", Time),
        sa.Column("errors_since", Time),
        sa.Column("lease_until", Time),
        sa.Column("lease_token", sa.Integer, nullable=False),
        sa.Column("holds_subject", sa.Boolean, nullable=False),
        sa.Column("nudged", sa.Boolean, nullable=False),
        sa.Column("watched", sa.Boolean, nullable=False),
        sa.Column("unseen", sa.Boolean, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.UniqueConstraint("key", name="operations_key"),
        sa.CheckConstraint(
            "(state = 'requested' AND outcome IN ('queued', 'awaiting_approval')) OR (state = "
            "'submitting' AND outcome IN ('unconfirmed')) OR (state = 'unknown' AND outcome IN "
            "('unconfirmed')) OR (state = 'pending' AND outcome IN ('in_progress', 'awaiting_approval')) "
            "OR (state = 'succeeded' AND outcome IN ('done', 'partial', 'unchanged')) OR (state = "
            "'failed' AND outcome IN ('refused', 'failed', 'reversed'))",
            name="outcome_fits_state",
        ),
        sa.CheckConstraint("state <> 'requested' OR attempts = 0", name="requested_was_never_sent"),
        sa.CheckConstraint(
            "stuck IN ('not_found', 'lookup_errors', 'overdue', 'no_executor', 'mismatch', 'duplicate', "
            "'unrecognised_status', 'contradicted')",
            name="stuck_has_a_known_reason",
        ),
        sa.CheckConstraint("state <> 'submitting' OR lease_until IS NOT NULL", name="submitting_is_leased"),
        sa.CheckConstraint(
            "NOT state IN ('requested', 'submitting', 'unknown', 'pending') OR next_check_at IS NOT NULL "
            "OR (state = 'requested' AND outcome = 'awaiting_approval')",
            name="unresolved_is_scheduled",
        ),
        _index("one_write_per_subject", "provider", "subject", where="state = 'submitting'", unique=True),
        sa.Index("operations_by_conversation", "conversation", "id"),
        _index("operations_by_reference", "reference", where="reference IS NOT NULL"),
        sa.Index("operations_by_state", "state", "id"),
        sa.Index("operations_by_subject", "subject"),
        _index("operations_due", "lane", "next_check_at", where="next_check_at IS NOT NULL"),
        _index("operations_stuck", "provider", "stuck", where="stuck IS NOT NULL"),
        _index(
            "operations_unresolved",
            "provider",
            "subject",
            where="state IN ('requested', 'submitting', 'unknown', 'pending')",
        ),
        _index("operations_unseen", "id", where="unseen"),
    )
    op.create_table(
        "providers",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("free_at", Time),
        sa.Column("throttled_until", Time),
        sa.Column("down_until", Time),
        sa.Column("suspects_until", Time),
        sa.Column("failing", Document, nullable=False),
        sa.Column("probes", sa.Integer, nullable=False),
        sa.Column("denied", sa.Boolean, nullable=False),
        sa.Column("down_since", Time),
        sa.Column("error", sa.Text),
        sa.Column("scan_until", Time),
        sa.Column("scanned_to", Time),
    )
    op.create_table(
        "receivers",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("position", sa.BigInteger, nullable=False),
        sa.Column("lease_until", Time),
        sa.Column("lease_token", sa.Integer, nullable=False),
    )
    op.create_table(
        "replies",
        sa.Column("conversation", sa.Text, primary_key=True),
        sa.Column("message_id", sa.Text, primary_key=True),
        sa.Column("sender", sa.Text, nullable=False),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("received_at", Time, nullable=False),
        sa.Column("response", Document, nullable=False),
    )
    op.create_table(
        "turns",
        sa.Column("id", Id, primary_key=True),
        sa.Column("conversation", sa.Text, nullable=False),
        sa.Column("message_id", sa.Text, nullable=False),
        sa.Column("actor", sa.Text, nullable=False),
        sa.Column("workspace", sa.Text, nullable=False),
        sa.Column("created_at", Time, nullable=False),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("fit", Document),
        sa.Column("draft", sa.Text),
        sa.Column("wording", sa.Text, nullable=False),
        sa.Column("findings", Document, nullable=False),
        sa.Column("said", sa.Text),
        sa.UniqueConstraint("conversation", "message_id", name="one_turn_per_message"),
        sa.Index("turns_by_time", "created_at"),
    )
    op.create_table(
        "webhooks",
        sa.Column("provider", sa.Text, primary_key=True),
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("at", Time, nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("action", sa.Text),
        sa.Column("key", sa.Text),
        sa.Column("reference", sa.Text),
        sa.Column("record", Document, nullable=False),
        sa.Index("webhooks_by_key", "key"),
        sa.Index("webhooks_by_reference", "reference"),
    )
    op.create_table(
        "workers",
        sa.Column("actions", sa.Text, primary_key=True),
        sa.Column("names", Document, nullable=False),
        sa.Column("seen_at", Time, nullable=False),
    )
    op.create_table(
        "acts",
        sa.Column("id", Id, primary_key=True),
        sa.Column("operation_id", Id, sa.ForeignKey("operations.id")),
        sa.Column("at", Time, nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("operator", sa.Text, nullable=False),
        sa.Column("reason", sa.Text, nullable=False),
        sa.Column("detail", Document, nullable=False),
        sa.Index("acts_by_operation", "operation_id"),
    )
    op.create_table(
        "aliases",
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("operation_id", Id, sa.ForeignKey("operations.id"), nullable=False),
        sa.Column("conversation", sa.Text, nullable=False),
        sa.Column("actor", sa.Text, nullable=False),
        sa.Column("created_at", Time, nullable=False),
    )
    op.create_table(
        "cards",
        sa.Column("id", Id, primary_key=True),
        sa.Column("key", sa.Text, nullable=False),
        sa.Column("decider", sa.Text, nullable=False),
        sa.Column("question", sa.Text, nullable=False),
        sa.Column("options", Document, nullable=False),
        sa.Column("approves", sa.Boolean, nullable=False),
        sa.Column("why", sa.Text),
        sa.Column("created_at", Time, nullable=False),
        sa.Column("expires_at", Time),
        sa.Column("conversation", sa.Text),
        sa.Column("also_tell", Document, nullable=False),
        sa.Column("written", Document, nullable=False),
        sa.Column("shown", Document, nullable=False),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("answer", Document),
        sa.Column("answered_at", Time),
        sa.Column("awaits_release", sa.Boolean, nullable=False),
        sa.Column("reviewed_by", sa.Text),
        sa.Column("reviewed_at", Time),
        sa.Column("review_reason", sa.Text),
        sa.Column("words", sa.Text),
        sa.Column("note", sa.Text),
        sa.Column("operation_id", Id, sa.ForeignKey("operations.id")),
        sa.Column("replaced_by", sa.Text),
        sa.Column("reason", sa.Text),
        sa.Column("stuck", sa.Text),
        sa.Column("sentence", sa.Text, nullable=False),
        sa.Column("next_check_at", Time),
        sa.CheckConstraint(
            "state <> 'answered' OR (answer IS NOT NULL AND (next_check_at IS NOT NULL OR awaits_release))",
            name="answered_is_scheduled",
        ),
        sa.CheckConstraint(
            "state IN ('open', 'answered', 'executing', 'executed', 'recorded', 'refused', 'failed', "
            "'expired', 'withdrawn')",
            name="card_has_a_known_state",
        ),
        sa.UniqueConstraint("key", name="cards_key"),
        sa.CheckConstraint(
            "state NOT IN ('executing', 'executed') OR operation_id IS NOT NULL",
            name="executing_has_an_operation",
        ),
        sa.CheckConstraint(
            "NOT awaits_release OR (state = 'answered' AND next_check_at IS NULL)",
            name="unreleased_is_not_scheduled",
        ),
        _index("cards_awaiting_release", "id", where="awaits_release"),
        _index("cards_by_operation", "operation_id", where="operation_id IS NOT NULL"),
        _index("cards_due", "next_check_at", where="next_check_at IS NOT NULL"),
        _index("cards_open", "decider", "id", where="state = 'open'"),
        _index("cards_stuck", "id", where="stuck IS NOT NULL"),
    )
    op.create_table(
        "evidence",
        sa.Column("id", Id, primary_key=True),
        sa.Column("operation_id", Id, sa.ForeignKey("operations.id"), nullable=False),
        sa.Column("at", Time, nullable=False),
        sa.Column("step", sa.Text, nullable=False),
        sa.Column("by", sa.Text, nullable=False),
        sa.Column("finding", sa.Text, nullable=False),
        sa.Column("detail", sa.JSON, nullable=False),
        sa.Column("exchanges", sa.JSON, nullable=False),
        sa.Column("cleaned", sa.Boolean, nullable=False),
        sa.Column("late", sa.Boolean, nullable=False),
        sa.Index("evidence_by_operation", "operation_id"),
    )
    op.create_table(
        "steps",
        sa.Column("id", Id, primary_key=True),
        sa.Column("turn_id", Id, sa.ForeignKey("turns.id"), nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("operation_id", Id, sa.ForeignKey("operations.id")),
        sa.Column("outcome", sa.Text),
        sa.Column("reason", sa.Text),
        sa.Column("summary", sa.Text),
        sa.Column("reference", sa.Text),
        sa.Column("url", sa.Text),
        sa.Column("arguments", Document),
        sa.Column("returned", Document),
        sa.Column("shown", sa.Text),
        sa.UniqueConstraint("turn_id", "operation_id", name="one_step_per_operation"),
        sa.CheckConstraint("(operation_id IS NULL) <> (outcome IS NULL)", name="outcome_has_one_source"),
    )
    op.bulk_insert(ledger, [{"id": 1, "source": f"urn:uuid:{uuid.uuid4()}", "clock_offset": 0}])
