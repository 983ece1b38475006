"""The tables. Their constraints refuse rows that the rules could never produce."""

from collections.abc import Iterable, Sequence
from dataclasses import fields
from datetime import datetime
from enum import StrEnum
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

import sqlalchemy as sa

from ledger.model.acts import Act
from ledger.model.cards import CardState, StoredCard
from ledger.model.checkins import StoredCheckin
from ledger.model.operation import Evidence, Operation, StoredWebhook
from ledger.model.peers import Delivery, ProviderState
from ledger.model.states import OUTCOMES, UNRESOLVED, State, Stuck
from ledger.model.turns import StoredStep, StoredTurn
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


def _columns_of(model: Any, *special: sa.Column[Any], last: Sequence[str] = ()) -> list[sa.Column[Any]]:
    """A column for each field of a dataclass: as `special` has it, or else as its annotation implies.

    They stand in the order of the fields, except for those named in `last`.
    """
    columns = {field.name: _column_for(field.name, field.type) for field in fields(model)}
    columns |= {column.name: column for column in special}
    return [columns[name] for name in columns if name not in last] + [columns[name] for name in last]


def _column_for(name: str, annotation: Any) -> sa.Column[Any]:
    kind, *others = get_args(annotation) if get_origin(annotation) in (Union, UnionType) else [annotation]
    plain = {str: sa.Text, Literal: sa.Text, int: sa.Integer, bool: sa.Boolean, datetime: Time}
    if isinstance(kind, type) and issubclass(kind, StrEnum):
        stored: Any = Word(kind)
    else:
        stored = Id if name == "id" and kind is int else plain.get(get_origin(kind) or kind, Document)
    return sa.Column(name, stored, primary_key=name == "id", nullable=NoneType in others or kind is Any)


metadata = sa.MetaData()


def _table(name: str, *parts: Any) -> sa.Table:
    return sa.Table(name, metadata, *parts)


# Alembic owns this one. Its name is ours, so that it cannot collide with the chatbot's.
version = sa.Table("trueup_version", sa.MetaData(), sa.Column("version_num", sa.Text))

ledger = _table(
    "ledger",
    sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
    _required("source", sa.Text),
    _required("clock_offset", sa.Double),
    sa.Column("swept_at", Time),
    sa.Column("pruned_to", sa.BigInteger),  # the last position on the feed that may be gone
    sa.Column("pauses", Document),  # here, so that each transaction reads them with the clock
    sa.Column("restore", Document),  # the last time that an operator said it was restored
    sa.CheckConstraint("id = 1", name="ledger_has_one_row"),
)

# As the migrations made them. `Operation` groups its fields by meaning instead.
_STORED_ORDER = (
    "key", "action", "provider", "subject", "conversation", "actor", "created_at", "distinct_intent",
    "parent_id", "own_call", "imported", "asked", "proposed", "requested", "summary", "amount", "currency",
    "confirmation", "approver", "approvals", "expected", "not_after", "authorised_by", "authorised_at",
    "submitted", "state", "outcome", "since", "revision", "reason", "explanation", "reference", "url",
    "confirmed", "before", "after", "follow_up", "corrects", "stuck", "dismissed", "snoozed_until",
    "attested_by", "text", "also_tell", "told", "attempts", "first_sent_at", "last_sent_at", "may_wake_until",
    "lane", "next_check_at", "errors_since", "lease_until", "lease_token", "holds_subject", "nudged",
    "watched", "unseen", "version", "target", "moved", "waiting_since", "restored_at",
    "metadata", "nonce", "settled_late",
)  # fmt: skip

operations = _table(
    "operations",
    *_columns_of(
        Operation,
        sa.Column("parent_id", Id),
        sa.Column("amount", sa.BigInteger),
        _required("lane", sa.Text),
        sa.Column("version", sa.Integer, nullable=False, onupdate=sa.literal_column("version + 1")),
        sa.Column("moved", sa.Boolean, nullable=False, server_default=sa.false()),
        last=_STORED_ORDER,
    ),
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
    sa.Index("operations_by_subject", "subject", "id"),
    sa.Index("operations_by_state", "state", "id"),
    partial_index("operations_unseen", "id", where="unseen"),
    partial_index("operations_stuck", "provider", "stuck", where="stuck IS NOT NULL"),
    partial_index("one_write_per_subject", "provider", "subject", where="state = 'submitting'", unique=True),
)

aliases = _table(
    "aliases",
    sa.Column("key", sa.Text, primary_key=True),
    _required("operation_id", Id, sa.ForeignKey("operations.id")),
    _required("conversation", sa.Text),
    _required("actor", sa.Text),
    _required("created_at", Time),
    sa.Column("metadata", Document),
    sa.Index("aliases_by_conversation", "conversation", "operation_id"),
)

evidence = _table(
    "evidence",
    sa.Column("id", Id, primary_key=True),
    _required("operation_id", Id, sa.ForeignKey("operations.id")),
    *_columns_of(Evidence, _required("detail", Verbatim), _required("exchanges", Verbatim)),
    sa.Index("evidence_by_operation", "operation_id"),
)

acts = _table(
    "acts",
    sa.Column("id", Id, primary_key=True),
    sa.Column("operation_id", Id, sa.ForeignKey("operations.id")),
    *_columns_of(Act),
    sa.Index("acts_by_operation", "operation_id"),
)

webhooks = _table(
    "webhooks",
    *_columns_of(StoredWebhook, sa.Column("provider", sa.Text, primary_key=True)),
    sa.Index("webhooks_by_key", "key"),
    sa.Index("webhooks_by_reference", "reference"),
)

cards = _table(
    "cards",
    *_columns_of(
        StoredCard,
        sa.Column("operation_id", Id, sa.ForeignKey("operations.id")),
        last=("targets", "first_asked_at", "metadata"),
    ),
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
    sa.Index("cards_by_conversation", "conversation"),
    partial_index("cards_due", "next_check_at", where="next_check_at IS NOT NULL"),
    partial_index("cards_stuck", "id", where="stuck IS NOT NULL"),
    partial_index("cards_awaiting_release", "id", where="awaits_release"),
    partial_index("cards_open", "decider", "id", where="state = 'open'"),
    partial_index("cards_by_operation", "operation_id", where="operation_id IS NOT NULL"),
)

checkins = _table(
    "checkins",
    *_columns_of(
        StoredCheckin, sa.Column("root_id", Id, sa.ForeignKey("checkins.id")), sa.Column("asked_back_id", Id)
    ),
    sa.Index("checkins_by_decider", "decider", "id"),
)

replies = _table(
    "replies",
    sa.Column("conversation", sa.Text, primary_key=True),
    sa.Column("message_id", sa.Text, primary_key=True),
    _required("sender", sa.Text),
    _required("text", sa.Text),
    _required("received_at", Time),
    _required("response", Document),
)

turns = _table(
    "turns",
    *_columns_of(StoredTurn),
    sa.UniqueConstraint("conversation", "message_id", name="one_turn_per_message"),
    sa.Index("turns_by_time", "created_at"),
)

steps = _table(
    "steps",
    *_columns_of(
        StoredStep,
        _required("turn_id", Id, sa.ForeignKey("turns.id")),
        sa.Column("operation_id", Id, sa.ForeignKey("operations.id")),
    ),
    sa.UniqueConstraint("turn_id", "operation_id", name="one_step_per_operation"),
    sa.CheckConstraint("(operation_id IS NULL) <> (outcome IS NULL)", name="outcome_has_one_source"),
)

events = _table(
    "events",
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

providers = _table("providers", *_columns_of(ProviderState, sa.Column("name", sa.Text, primary_key=True)))

receivers = _table(
    "receivers",
    sa.Column("name", sa.Text, primary_key=True),
    _required("position", sa.BigInteger),
    sa.Column("lease_until", Time),
    _required("lease_token", sa.Integer),
)

deliveries = _table(
    "deliveries",
    *_columns_of(
        Delivery,
        sa.Column("receiver", sa.Text, primary_key=True),
        sa.Column("position", sa.BigInteger, primary_key=True, autoincrement=False),
    ),
    sa.CheckConstraint(
        one_of("state", ("due", "delivered", "skipped", "dead")), name="delivery_has_a_known_state"
    ),
    partial_index("deliveries_due", "receiver", "at", "position", where=IS_DUE),
    partial_index("deliveries_due_by_topic", "receiver", "topic", where=IS_DUE),
    partial_index("deliveries_dead", "receiver", where="state = 'dead'"),
)

listeners = _table(
    "listeners", sa.Column("name", sa.Text, primary_key=True), _required("position", sa.BigInteger)
)

announcements = _table(
    "announcements",
    sa.Column("listener", sa.Text, primary_key=True),
    sa.Column("id", sa.Text, primary_key=True),
    _required("position", sa.BigInteger),
    _required("conversation", sa.Text),
    _required("attempts", sa.Integer),
    _required("due_at", Time),
    sa.Index("announcements_due", "listener", "due_at", "position"),
)

workers = _table(
    "workers",
    sa.Column("actions", sa.Text, primary_key=True),  # a digest: workers with the same settings share a row
    _required("names", Document),
    _required("seen_at", Time),
)

backlog = _table(
    "backlog",
    sa.Column("at", Time, primary_key=True),
    _required("unresolved", sa.Integer),
    _required("stuck", sa.Integer),
)

alerts = _table(
    "alerts",
    sa.Column("name", sa.Text, primary_key=True),
    _required("raised_at", Time),
    _required("count", sa.Integer),
)
