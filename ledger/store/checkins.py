"""Queries on check-ins and the replies to them."""

from collections.abc import Callable
from dataclasses import fields, replace
from datetime import datetime

import sqlalchemy as sa

from ledger.model.cards import dump_answer, load_answer, load_answers
from ledger.model.checkins import CODES, Entry, StoredCheckin
from ledger.model.operation import Json
from ledger.store import tables
from ledger.store.database import Transaction

_table = tables.checkins
_c = _table.c
_replies = tables.replies


def _load(tx: Transaction, query: sa.Executable) -> list[StoredCheckin]:
    def entry(stored: Json) -> Entry:
        proposed: Json = {
            "proposal": load_answer(stored["proposal"]),
            "proposal_also": load_answers(stored.get("proposal_also")),
        }
        return Entry(**stored | proposed)

    rows = tx.execute(query).mappings()
    return [StoredCheckin(**{**row, "entries": tuple(map(entry, row.entries))}) for row in rows]


def get(tx: Transaction, checkin_id: int | None) -> StoredCheckin | None:
    return next(iter(_load(tx, sa.select(_table).where(_c.id == checkin_id))), None)


def named(tx: Transaction, number: int) -> StoredCheckin | None:
    """By the number in its name."""
    found = _load(tx, sa.select(_table).where(_c.id.in_((number, number // CODES))))
    return next((each for each in found if each.name == f"K{number}"), None)


def newest(tx: Transaction, decider: str, conversation: str | None, limit: int) -> list[StoredCheckin]:
    """Check-ins, without the questions asked back."""
    query = sa.select(_table).where(_c.decider == decider, _c.root_id.is_(None)).order_by(_c.id.desc())
    if conversation is not None:
        query = query.where(_c.conversation == conversation)
    return _load(tx, query.limit(limit))


def insert(tx: Transaction, checkin: StoredCheckin, write: Callable[[StoredCheckin], str]) -> StoredCheckin:
    """`write` makes the text, which can name the list only once it has an id."""
    row = {field.name: getattr(checkin, field.name) for field in fields(checkin) if field.name != "id"}
    row["entries"] = [
        vars(each)
        | {"proposal": dump_answer(each.proposal), "proposal_also": [*map(dump_answer, each.proposal_also)]}
        for each in checkin.entries
    ]
    checkin = replace(checkin, id=tx.execute(sa.insert(_table).returning(_c.id), row).scalar_one())
    checkin = replace(checkin, text=write(checkin))
    tx.execute(sa.update(_table).where(_c.id == checkin.id).values(text=checkin.text))
    return checkin


def set_asked_back(tx: Transaction, root_id: int, asked_back_id: int | None) -> None:
    tx.execute(sa.update(_table).where(_c.id == root_id).values(asked_back_id=asked_back_id))


def response_to(tx: Transaction, conversation: str, message_id: str) -> Json | None:
    c = _replies.c
    return tx.execute(
        sa.select(c.response).where(c.conversation == conversation, c.message_id == message_id)
    ).scalar()


def replies_since(tx: Transaction, conversation: str, sender: str, since: datetime) -> list[tuple[str, Json]]:
    """The sender's last few messages, newest first, each with its response."""
    c = _replies.c
    own = sa.select(c.text, c.response).where(
        c.conversation == conversation, c.sender == sender, c.received_at > since
    )
    return [(row.text, row.response) for row in tx.execute(own.order_by(c.received_at.desc()).limit(5))]


def set_response(tx: Transaction, conversation: str, message_id: str, response: Json) -> None:
    c = _replies.c
    tx.execute(
        sa.update(_replies).where(c.conversation == conversation, c.message_id == message_id),
        {"response": response},
    )


def add_reply(
    tx: Transaction, *, conversation: str, message_id: str, sender: str, text: str, response: Json
) -> None:
    row = {"conversation": conversation, "message_id": message_id, "sender": sender, "text": text}
    tx.execute(sa.insert(_replies), row | {"received_at": tx.now, "response": response})
