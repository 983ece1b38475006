"""The tables. Their constraints refuse rows that the rules could never produce."""

from collections.abc import Iterable
from typing import Any

import sqlalchemy as sa

from ledger.model.cards import CardState
from ledger.model.states import OUTCOMES, UNRESOLVED, Outcome, State, Stuck
from ledger.store.columns import Document, Id, Time, Verbatim, Word


def one_of(column: str, words: Iterable[str]) -> str:
    return f"{column} IN ({', '.join(repr(str(word)) for word in words)})"


# A planner uses a partial index only if the query repeats its condition, as a literal.
IS_UNRESOLVED = one_of("state", UNRESOLVED)
IS_DUE = "state = 'due'"


def partial_index(name: str, *columns: str, where: str, unique: bool = False) -> sa.Index:
    """Migrations make the indexes. Naming each dialect's own option here would import both dialects."""
    return sa.Index(name, *columns, unique=unique, info={"where": where})


def _required(name: str, kind: Any, *more: Any) -> sa.Column[Any]:
    return sa.Column(name, kind, *more, nullable=False)


metadata = sa.MetaData()

# Alembic owns this one. Its name is ours, so that it cannot collide with the chatbot's.
version = sa.Table("trueup_version", sa.MetaData(), sa.Column("version_num", sa.Text))

ledger = sa.Table(
    "ledger",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
    _required("source", sa.Text),
    _required("clock_offset", sa.Double),
    sa.Column("swept_at", Time),
    sa.Column("pruned_to", sa.BigInteger),  # the last position on the feed that may be gone
    sa.Column("pauses", Document),  # here, so that each transaction reads them with the clock
    sa.Column("restore", Document),  # the last time that an operator said it was restored
    sa.CheckConstraint("id = 1", name="ledger_has_one_row"),
)

operations = sa.Table(
    "operations",
    metadata,
    sa.Column("id", Id, primary_key=True),
    _required("key", sa.Text),
    _required("action", sa.Text),
    _required("provider", sa.Text),
    _required("subject", sa.Text),
    _required("conversation", sa.Text),
    _required("actor", sa.Text),
    _required("created_at", Time),
    _required("distinct_intent", sa.Boolean),
    sa.Column("parent_id", Id),
    _required("own_call", sa.Boolean),
    _required("imported", sa.Boolean),
    sa.Column("asked", sa.Text),
    _required("proposed", Document),
    _required("requested", Document),
    _required("summary", sa.Text),
    sa.Column("amount", sa.BigInteger),
    sa.Column("currency", sa.Text),
    sa.Column("confirmation", sa.Text),
    sa.Column("approver", sa.Text),
    _required("approvals", Document),
    sa.Column("expected", Document),
    sa.Column("not_after", Time),
    sa.Column("authorised_by", sa.Text),
    sa.Column("authorised_at", Time),
    sa.Column("submitted", Document),
    _required("state", Word(State)),
    _required("outcome", Word(Outcome)),
    _required("since", Time),
    _required("revision", sa.Integer),
    sa.Column("reason", sa.Text),
    sa.Column("explanation", sa.Text),
    sa.Column("reference", sa.Text),
    sa.Column("url", sa.Text),
    sa.Column("confirmed", Document),
    sa.Column("before", Document),
    sa.Column("after", Document),
    sa.Column("follow_up", Document),
    sa.Column("corrects", Word(Outcome)),
    sa.Column("stuck", Word(Stuck)),
    sa.Column("dismissed", Word(Stuck)),
    sa.Column("snoozed_until", Time),
    sa.Column("attested_by", sa.Text),
    _required("text", sa.Text),
    _required("also_tell", Document),
    _required("told", sa.Text),
    _required("attempts", sa.Integer),
    sa.Column("first_sent_at", Time),
    sa.Column("last_sent_at", Time),
    sa.Column("may_wake_until", Time),
    _required("lane", sa.Text),
    sa.Column("next_check_at", Time),
    sa.Column("errors_since", Time),
    sa.Column("lease_until", Time),
    _required("lease_token", sa.Integer),
    _required("holds_subject", sa.Boolean),
    _required("nudged", sa.Boolean),
    _required("watched", sa.Boolean),
    _required("unseen", sa.Boolean),
    sa.Column("version", sa.Integer, nullable=False, onupdate=sa.literal_column("version + 1")),
    sa.Column("target", Document),
    sa.Column("moved", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("waiting_since", Time),
    sa.Column("restored_at", Time),
    sa.UniqueConstraint("key", name="operations_key"),
    sa.CheckConstraint(
        " OR ".join(f"(state = '{state}' AND {one_of('outcome', OUTCOMES[state])})" for state in State),
        name="outcome_fits_state",
    ),
    sa.CheckConstraint(one_of("stuck", Stuck), name="stuck_has_a_known_reason"),
    sa.CheckConstraint("state <> 'requested' OR attempts = 0", name="requested_was_never_sent"),
    sa.CheckConstraint("state <> 'submitting' OR lease_until IS NOT NULL", name="submitting_is_leased"),
    sa.CheckConstraint(
        f"NOT {IS_UNRESOLVED} OR next_check_at IS NOT NULL"
        " OR (state = 'requested' AND outcome = 'awaiting_approval')",
        name="unresolved_is_scheduled",
    ),
    partial_index("operations_due", "lane", "next_check_at", where="next_check_at IS NOT NULL"),
    partial_index("operations_unresolved", "provider", "subject", where=IS_UNRESOLVED),
    partial_index("operations_unresolved_by_subject", "subject", where=IS_UNRESOLVED),
    partial_index("operations_by_reference", "reference", where="reference IS NOT NULL"),
    sa.Index("operations_by_conversation", "conversation", "id"),
    sa.Index("operations_by_subject", "subject"),
    sa.Index("operations_by_state", "state", "id"),
    partial_index("operations_unseen", "id", where="unseen"),
    partial_index("operations_stuck", "provider", "stuck", where="stuck IS NOT NULL"),
    partial_index("one_write_per_subject", "provider", "subject", where="state = 'submitting'", unique=True),
)

aliases = sa.Table(
    "aliases",
    metadata,
    sa.Column("key", sa.Text, primary_key=True),
    _required("operation_id", Id, sa.ForeignKey("operations.id")),
    _required("conversation", sa.Text),
    _required("actor", sa.Text),
    _required("created_at", Time),
    sa.Index("aliases_by_conversation", "conversation", "operation_id"),
)

evidence = sa.Table(
    "evidence",
    metadata,
    sa.Column("id", Id, primary_key=True),
    _required("operation_id", Id, sa.ForeignKey("operations.id")),
    _required("at", Time),
    _required("step", sa.Text),
    _required("by", sa.Text),
    _required("finding", sa.Text),
    _required("detail", Verbatim),
    _required("exchanges", Verbatim),
    _required("cleaned", sa.Boolean),
    _required("late", sa.Boolean),
    sa.Index("evidence_by_operation", "operation_id"),
)

acts = sa.Table(
    "acts",
    metadata,
    sa.Column("id", Id, primary_key=True),
    sa.Column("operation_id", Id, sa.ForeignKey("operations.id")),
    _required("at", Time),
    _required("kind", sa.Text),
    _required("operator", sa.Text),
    _required("reason", sa.Text),
    _required("detail", Document),
    sa.Index("acts_by_operation", "operation_id"),
)

webhooks = sa.Table(
    "webhooks",
    metadata,
    sa.Column("provider", sa.Text, primary_key=True),
    sa.Column("id", sa.Text, primary_key=True),
    _required("at", Time),
    _required("kind", sa.Text),
    sa.Column("action", sa.Text),
    sa.Column("key", sa.Text),
    sa.Column("reference", sa.Text),
    _required("record", Document),
    sa.Index("webhooks_by_key", "key"),
    sa.Index("webhooks_by_reference", "reference"),
)

cards = sa.Table(
    "cards",
    metadata,
    sa.Column("id", Id, primary_key=True),
    _required("key", sa.Text),
    _required("decider", sa.Text),
    _required("question", sa.Text),
    _required("options", Document),
    _required("approves", sa.Boolean),
    sa.Column("why", sa.Text),
    _required("created_at", Time),
    sa.Column("expires_at", Time),
    sa.Column("conversation", sa.Text),
    _required("also_tell", Document),
    _required("written", Document),
    _required("shown", Document),
    _required("state", Word(CardState)),
    _required("revision", sa.Integer),
    sa.Column("answer", Document),
    sa.Column("answered_at", Time),
    _required("awaits_release", sa.Boolean),
    sa.Column("reviewed_by", sa.Text),
    sa.Column("reviewed_at", Time),
    sa.Column("review_reason", sa.Text),
    sa.Column("words", sa.Text),
    sa.Column("note", sa.Text),
    sa.Column("operation_id", Id, sa.ForeignKey("operations.id")),
    sa.Column("replaced_by", sa.Text),
    sa.Column("reason", sa.Text),
    sa.Column("stuck", Word(Stuck)),
    _required("sentence", sa.Text),
    sa.Column("next_check_at", Time),
    sa.Column("targets", Document),
    sa.Column("first_asked_at", Time),
    sa.UniqueConstraint("key", name="cards_key"),
    sa.CheckConstraint(one_of("state", CardState), name="card_has_a_known_state"),
    sa.CheckConstraint(
        "state <> 'answered' OR (answer IS NOT NULL AND (next_check_at IS NOT NULL OR awaits_release))",
        name="answered_is_scheduled",
    ),
    sa.CheckConstraint(
        "NOT awaits_release OR (state = 'answered' AND next_check_at IS NULL)",
        name="unreleased_is_not_scheduled",
    ),
    sa.CheckConstraint(
        "state NOT IN ('executing', 'executed') OR operation_id IS NOT NULL",
        name="executing_has_an_operation",
    ),
    partial_index("cards_due", "next_check_at", where="next_check_at IS NOT NULL"),
    partial_index("cards_stuck", "id", where="stuck IS NOT NULL"),
    partial_index("cards_awaiting_release", "id", where="awaits_release"),
    partial_index("cards_open", "decider", "id", where="state = 'open'"),
    partial_index("cards_by_operation", "operation_id", where="operation_id IS NOT NULL"),
)

checkins = sa.Table(
    "checkins",
    metadata,
    sa.Column("id", Id, primary_key=True),
    _required("decider", sa.Text),
    _required("conversation", sa.Text),
    _required("timezone", sa.Text),
    sa.Column("date_order", sa.Text),
    _required("entries", Document),
    _required("text", sa.Text),
    _required("created_at", Time),
    sa.Column("root_id", Id, sa.ForeignKey("checkins.id")),
    sa.Column("asked_back_id", Id),
    sa.Column("code", sa.Integer),
    sa.Index("checkins_by_decider", "decider", "id"),
)

replies = sa.Table(
    "replies",
    metadata,
    sa.Column("conversation", sa.Text, primary_key=True),
    sa.Column("message_id", sa.Text, primary_key=True),
    _required("sender", sa.Text),
    _required("text", sa.Text),
    _required("received_at", Time),
    _required("response", Document),
)

turns = sa.Table(
    "turns",
    metadata,
    sa.Column("id", Id, primary_key=True),
    _required("conversation", sa.Text),
    _required("message_id", sa.Text),
    _required("actor", sa.Text),
    _required("workspace", sa.Text),
    _required("created_at", Time),
    _required("text", sa.Text),
    sa.Column("fit", Document),
    sa.Column("draft", sa.Text),
    _required("wording", sa.Text),
    _required("findings", Document),
    sa.Column("said", sa.Text),
    sa.UniqueConstraint("conversation", "message_id", name="one_turn_per_message"),
    sa.Index("turns_by_time", "created_at"),
)

steps = sa.Table(
    "steps",
    metadata,
    sa.Column("id", Id, primary_key=True),
    _required("turn_id", Id, sa.ForeignKey("turns.id")),
    _required("kind", sa.Text),
    _required("name", sa.Text),
    sa.Column("operation_id", Id, sa.ForeignKey("operations.id")),
    sa.Column("outcome", Word(Outcome)),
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

events = sa.Table(
    "events",
    metadata,
    sa.Column("id", Id, primary_key=True),
    _required("uid", sa.Text),
    sa.Column("position", sa.BigInteger),  # given after commit, so that the feed has no late arrivals
    _required("topic", sa.Text),  # what the event is about, and the scope of its order
    sa.Column("revision", sa.Integer),  # null for a notice that made no new revision
    _required("type", sa.Text),
    _required("subject", sa.Text),
    _required("time", Time),
    _required("data", Verbatim),
    sa.UniqueConstraint("topic", "revision", name="one_event_per_revision"),
    partial_index("events_feed", "position", where="position IS NOT NULL", unique=True),
    partial_index("events_unpublished", "id", where="position IS NULL"),
)

providers = sa.Table(
    "providers",
    metadata,
    sa.Column("name", sa.Text, primary_key=True),
    sa.Column("free_at", Time),
    sa.Column("throttled_until", Time),
    sa.Column("down_until", Time),
    sa.Column("suspects_until", Time),
    _required("failing", Document),
    _required("probes", sa.Integer),
    _required("denied", sa.Boolean),
    sa.Column("down_since", Time),
    sa.Column("error", sa.Text),
    sa.Column("scan_until", Time),
    sa.Column("scanned_to", Time),
    sa.Column("written_at", Time),
)

receivers = sa.Table(
    "receivers",
    metadata,
    sa.Column("name", sa.Text, primary_key=True),
    _required("position", sa.BigInteger),
    sa.Column("lease_until", Time),
    _required("lease_token", sa.Integer),
)

deliveries = sa.Table(
    "deliveries",
    metadata,
    sa.Column("receiver", sa.Text, primary_key=True),
    sa.Column("position", sa.BigInteger, primary_key=True, autoincrement=False),
    _required("topic", sa.Text),
    _required("state", sa.Text),
    _required("attempts", sa.Integer),
    _required("at", Time),  # when it is due, or when it ended
    sa.Column("error", sa.Text),
    sa.CheckConstraint(
        one_of("state", ("due", "delivered", "skipped", "dead")), name="delivery_has_a_known_state"
    ),
    partial_index("deliveries_due", "receiver", "at", "position", where=IS_DUE),
    partial_index("deliveries_due_by_topic", "receiver", "topic", where=IS_DUE),
    partial_index("deliveries_dead", "receiver", where="state = 'dead'"),
)

workers = sa.Table(
    "workers",
    metadata,
    sa.Column(
        "actions", sa.Text, primary_key=True
    ),  # a digest, so workers with the same settings share a row
    _required("names", Document),
    _required("seen_at", Time),
)

backlog = sa.Table(
    "backlog",
    metadata,
    sa.Column("at", Time, primary_key=True),
    _required("unresolved", sa.Integer),
    _required("stuck", sa.Integer),
)

alerts = sa.Table(
    "alerts",
    metadata,
    sa.Column("name", sa.Text, primary_key=True),
    _required("raised_at", Time),
    _required("count", sa.Integer),
)
