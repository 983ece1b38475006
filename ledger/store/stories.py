"""Queries for the page of one operation, card or conversation. Each is bounded, and goes by an index."""

from collections.abc import Collection
from dataclasses import dataclass, fields
from datetime import datetime
from typing import Any, Literal, TypeAlias

import sqlalchemy as sa

from ledger.model.cards import StoredCard
from ledger.model.operation import Operation
from ledger.store import operations, plans, tables
from ledger.store.database import Transaction

Source: TypeAlias = Literal["turn", "operation", "joined", "card", "checkin", "reply"]

_o, _alias, _card, _checkin = tables.operations.c, tables.aliases.c, tables.cards.c, tables.checkins.c
_turn, _step, _reply, _event = tables.turns.c, tables.steps.c, tables.replies.c, tables.events.c

# What a conversation is made of: the column that names a row, and the one that dates it.
_SOURCES: dict[Source, tuple[sa.Column[Any], sa.Column[Any]]] = {
    "turn": (_turn.id, _turn.created_at),
    "operation": (_o.id, _o.created_at),
    "joined": (_alias.operation_id, _alias.created_at),
    "card": (_card.id, _card.created_at),
    "checkin": (_checkin.id, _checkin.created_at),
    "reply": (_reply.message_id, _reply.received_at),
}
SOURCES = tuple(_SOURCES)


@dataclass(frozen=True)
class Alias:
    key: str
    conversation: str
    actor: str
    created_at: datetime


def aliases_of(tx: Transaction, operation: Operation, limit: int) -> list[Alias]:
    """The other keys that lead to it. A name with a tab only ties a conversation to it."""
    query = sa.select(*(_alias[each.name] for each in fields(Alias))).where(
        _alias.conversation.in_([operation.conversation, *operation.also_tell[:limit]]),
        _alias.operation_id == operation.id,
    )
    found = tx.load(Alias, query.order_by(_alias.created_at, _alias.key).limit(2 * limit))
    return [each for each in found if "\t" not in each.key][:limit]


def cards_of(tx: Transaction, operation: Operation, limit: int) -> list[str]:
    query = sa.select(_card.key).where(_card.operation_id == operation.id).order_by(_card.id).limit(limit)
    own = plans.card_of_step(tx, operation)
    return list(dict.fromkeys([*([own.key] if own else []), *tx.values(query)]))


def beside(tx: Transaction, operation: Operation, limit: int) -> list[Operation]:
    """The newest other operations of its provider on its subject."""
    near = sa.select(_o.id).where(_o.subject == operation.subject, _o.id != operation.id)
    ids = tx.values(near.order_by(_o.id.desc()).limit(limit))
    return [each for each in operations.get(tx, ids)[::-1] if each.provider == operation.provider]


def checkins_since(tx: Transaction, card: StoredCard, until: datetime, limit: int) -> list[int]:
    """The newest lists that its decider or a delegate was sent while it could be on them."""
    then = _checkin.created_at.between(card.created_at, until)
    query = sa.select(_checkin.id).where(_checkin.decider.in_([card.decider, *card.delegates]), then)
    return tx.values(query.order_by(_checkin.id.desc()).limit(limit))


def newest_in(
    tx: Transaction, conversation: str, source: Source, before: int | str | None, limit: int
) -> list[tuple[Any, datetime]]:
    """The name and the time of each row that is older than the one named `before`, newest first."""
    name, time = _SOURCES[source]
    here = name.table.c.conversation == conversation
    order = (time, name) if source == "reply" else (name,)  # a message's id says nothing of its age
    query = sa.select(name, time).where(here).order_by(*(each.desc() for each in order)).limit(limit)
    if before is not None and source == "reply":
        if not (last := tx.values(sa.select(time).where(here, name == before))):
            return []  # it was pruned, and so was all that is older
        query = query.where(
            sa.tuple_(time, name) < sa.tuple_(sa.literal(last[0], time.type), sa.literal(before))
        )
    elif before is not None:
        query = query.where(name < before)
    return [(row[0], row[1]) for row in tx.execute(query)]


def made_in_turns(tx: Transaction, conversation: str, operation_ids: Collection[int]) -> set[int]:
    """Of these operations, those that a turn of the conversation shows as its own step."""
    spoken_in = sa.select(_turn.conversation).where(_turn.id == _step.turn_id).scalar_subquery()
    query = sa.select(_step.operation_id).where(
        _step.operation_id.in_(operation_ids),
        _step.operation_id.is_not(None),
        _step.kind == "operation",
        spoken_in == conversation,
    )
    return set(tx.values(query))


def made_by_cards(tx: Transaction, made: Collection[Operation]) -> set[int]:
    ids = [each.id for each in made]
    query = sa.select(_card.operation_id).where(_card.operation_id.in_(ids), ~_card.approves)
    present = set(tx.values(query.where(_card.operation_id.is_not(None))))
    return {each.id for each in made if each.id in present or plans.card_of_step(tx, each)}


def replies(tx: Transaction, conversation: str, message_ids: Collection[str]) -> list[sa.Row[Any]]:
    here = (_reply.conversation == conversation, _reply.message_id.in_(message_ids))
    return list(tx.execute(sa.select(tables.replies).where(*here)))


def events_on(tx: Transaction, topics: Collection[str], limit: int) -> list[sa.Row[Any]]:
    """The newest, oldest first. The sum keeps a planner from walking the whole feed to save a sort."""
    query = sa.select(tables.events).where(_event.topic.in_(topics))
    return list(tx.execute(query.order_by((_event.id + sa.literal_column("0")).desc()).limit(limit)))[::-1]
