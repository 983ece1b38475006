"""Queries on cards."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, fields, replace
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from ledger.model.cards import CardState, Reversal, StoredCard, dump_answer, load_answer, load_answers
from ledger.model.operation import Json, Operation
from ledger.store import operations, search, tables
from ledger.store.database import MustGiveWay, Transaction
from ledger.store.dialects import InList, Query, to_json
from ledger.store.tables.of_conversations import IS_UNEXECUTED, UNEXECUTED
from ledger.wording.sentences import pack, unpack
from trueup.cards import Option

BEFORE_EXECUTION = (CardState.OPEN, CardState.ANSWERED)
_table = tables.cards
_c = _table.c
_SELECT = sa.select(_table).order_by(_c.id)
_OPEN = sa.text("state = 'open'")
_AWAITS_RELEASE = sa.text("awaits_release")
_LISTS = ("earlier_steps", "delegates")  # null when they are empty
_WORDED = ("question", "why", "sentence")
_STORED = [field.name for field in fields(StoredCard) if field.name != "id"]
_UPDATE = sa.update(_table).where(_c.id == sa.bindparam("card"))
_NAMES = _c.keys()
_BY_KEYS = _SELECT.where(_c.key.in_(sa.bindparam("keys", expanding=True)))
_BY_IDS = _SELECT.where(InList(_c.id, "ids"))
_FIND, _GET = Query(_SELECT.where(_c.key == sa.bindparam("key"))), Query(_BY_IDS)
_LOCK = Query(_BY_IDS.with_for_update(key_share=True))
_LINKED = Query(sa.select(_c.operation_id).where(InList(_c.id, "ids"), _c.operation_id.is_not(None)))
_FOLLOWING = _SELECT.where(_c.operation_id == sa.bindparam("operation"))
_LOCK_FOLLOWING = Query(_FOLLOWING.with_for_update(key_share=True))
_OPEN_APPROVAL = Query(_FOLLOWING.where(_c.approves, _OPEN))
_DUE, _TO_REMIND = (
    Query(sa.select(_c.id).where(at <= sa.bindparam("by")).order_by(at, _c.id).limit(sa.bindparam("most")))
    for at in (_c.next_check_at, _c.remind_at)
)


def _load(tx: Transaction, query: Query | sa.Executable, **parameters: Any) -> list[StoredCard]:
    def card(options: list[Json], answer: Json | None, also: list[Json] | None, **rest: Any) -> StoredCard:
        unpack(rest, rest.pop("sentences"))
        rest |= {name: tuple(rest[name] or ()) for name in _LISTS}
        rest["reversals"] = tuple(Reversal(**each) for each in rest["reversals"] or ())
        offered = tuple(map(Option.model_validate, options))
        return StoredCard(options=offered, answer=load_answer(answer), also=load_answers(also), **rest)

    return [card(**dict(zip(_NAMES, row, strict=True))) for row in tx.rows(query, **parameters)]


def _row(card: StoredCard) -> dict[str, Any]:
    row = {name: getattr(card, name) for name in _STORED}
    options = [option.model_dump(mode="json", exclude_defaults=True) for option in card.options]
    row |= {name: list(row[name]) or None for name in _LISTS}
    return row | {
        "options": options,
        "sentences": pack(row, _WORDED),
        "answer": dump_answer(card.answer),
        "also": [*map(dump_answer, card.also)] or None,
        "reversals": [each._asdict() for each in card.reversals] or None,
    }


def find(tx: Transaction, key: str) -> StoredCard | None:
    return next(iter(_load(tx, _FIND, key=key)), None)


def find_each(tx: Transaction, keys: Collection[str]) -> dict[str, StoredCard]:
    return {card.key: card for card in _load(tx, _BY_KEYS, keys=[*keys])}


def get(tx: Transaction, ids: Collection[int]) -> list[StoredCard]:
    return _load(tx, _GET, ids=to_json(list(ids)))


def lock(tx: Transaction, ids: Collection[int]) -> list[StoredCard]:
    """Locks the cards' operations first. Everything waits for the two in that order."""
    listed = to_json(list(ids))
    held = {linked for (linked,) in tx.rows(_LINKED, ids=listed)}
    operations.lock(tx, held)
    locked = _load(tx, _LOCK, ids=listed)
    # A card may have started a step during either wait.
    started = {card.operation_id for card in locked if card.operation_id} - held
    if not operations.lock_if_free(tx, started):
        raise MustGiveWay("The card is being changed by others. Repeat the request unchanged.")
    return locked


def lock_following(tx: Transaction, operation: Operation) -> list[StoredCard]:
    return _load(tx, _LOCK_FOLLOWING, operation=operation.id)


def open_approval(tx: Transaction, operation: Operation) -> StoredCard | None:
    return next(iter(_load(tx, _OPEN_APPROVAL, operation=operation.id)), None)


def insert_each(tx: Transaction, new: Sequence[StoredCard]) -> list[StoredCard]:
    """Returns them with their ids."""
    ids = tx.insert(_table, [*map(_row, new)]) if new else []
    return [replace(card, id=number) for card, number in zip(new, ids, strict=True)]


def update_locked(tx: Transaction, card: StoredCard) -> None:
    tx.execute(_UPDATE, _row(card) | {"card": card.id})


def _is_with(person: str) -> sa.ColumnElement[bool]:
    return sa.or_(_c.decider == person, _c.delegated_to == person)


def _waits_for(tx: Transaction, person: str) -> sa.ColumnElement[bool]:
    """Each side repeats the state, so that each can use an index of its own."""
    either = sa.or_(*(sa.and_(name == person, _OPEN) for name in (_c.decider, _c.delegated_to)))
    return sa.and_(either, sa.or_(_c.expires_at.is_(None), _c.expires_at > tx.now))


def open_for(tx: Transaction, decider: str, limit: int) -> tuple[list[StoredCard], int]:
    """The oldest cards that wait for this person and are not snoozed, and how many there are in all."""
    live = (_waits_for(tx, decider), sa.or_(_c.snoozed_until.is_(None), _c.snoozed_until <= tx.now))
    total = tx.execute(sa.select(sa.func.count()).where(*live)).scalar_one()
    return _load(tx, _SELECT.where(*live).limit(limit)), total


def count_snoozed(tx: Transaction, decider: str) -> int:
    snoozed = sa.select(sa.func.count()).where(_waits_for(tx, decider), _c.snoozed_until > tx.now)
    return int(tx.execute(snoozed).scalar_one())


def other_spelling(tx: Transaction, name: str) -> str | None:
    """A name that has open cards, and differs from this one only in letter case."""
    # SQLite folds only ASCII, so the usual spellings of any other letter are tried in turn.
    folded = [sa.func.lower(each) for each in {name, name.lower(), name.upper(), name.title()}]
    for column in (_c.decider, _c.delegated_to):
        alike = (column.is_not(None), column != name, sa.func.lower(column).in_(folded))
        if found := tx.values(sa.select(column).where(_OPEN, *alike).limit(1)):
            return str(found[0])
    return None


def to_remind(tx: Transaction, due_by: datetime, limit: int) -> list[int]:
    return [found for (found,) in tx.rows(_TO_REMIND, by=due_by, most=limit)]


def put_off_reminder(tx: Transaction, card_id: int, until: datetime) -> None:
    tx.execute(sa.update(_table).where(_c.id == card_id, _c.remind_at.is_not(None)).values(remind_at=until))


def count_awaiting_release(tx: Transaction) -> int:
    return int(tx.execute(sa.select(sa.func.count(_c.id)).where(_AWAITS_RELEASE)).scalar_one())


def due(tx: Transaction, due_by: datetime, limit: int) -> list[int]:
    return [found for (found,) in tx.rows(_DUE, by=due_by, most=limit)]


def ending_a_request(tx: Transaction, due: Collection[int]) -> set[int]:
    """Of these due cards, the approvals that have expired or were turned down."""
    not_approved = sa.or_(_OPEN, _c.answer["kind"].as_string() != "approve")
    return set(tx.values(sa.select(_c.id).where(_c.id.in_(due), _c.approves, not_approved)))


def bind_if_unbound(tx: Transaction, targets: Json) -> None:
    unbound = (_c.state.in_(BEFORE_EXECUTION), _c.targets.is_(None))
    tx.execute(sa.update(_table).where(*unbound).values(targets=targets))


def put_off(tx: Transaction, card_id: int, until: datetime, stuck: str) -> None:
    """For a card that cannot even be loaded or worded, so that it blocks no other."""
    scheduled = sa.update(_table).where(_c.id == card_id, _c.next_check_at.is_not(None))
    tx.execute(scheduled.values(next_check_at=until, stuck=stuck))


@dataclass(frozen=True, kw_only=True)
class CardChoice:
    """Which cards. Each field that is set narrows it."""

    states: Collection[CardState] = ()
    decider: str | None = None
    person: str | None = None  # its decider, or the one that it was delegated to
    stuck: bool = False
    unreleased: bool = False
    search: str | None = None  # part of its key, decider or conversation, in any letter case

    def tests(self) -> Iterator[sa.ColumnElement[bool] | sa.TextClause]:
        if self.states:
            yield _c.state.in_(self.states)
            if set(self.states) == {CardState.OPEN}:
                yield _OPEN
            elif set(self.states) <= set(UNEXECUTED):
                yield sa.text(IS_UNEXECUTED)
        if self.decider is not None:
            yield _c.decider == self.decider
        if self.person is not None:
            yield _is_with(self.person)
        if self.stuck:
            yield _c.stuck.is_not(None)
        if self.unreleased:
            yield _AWAITS_RELEASE
        if text := (self.search or "").strip():
            yield search.in_card(text)


def page(tx: Transaction, after: int, limit: int, /, **filters: Any) -> list[StoredCard]:
    """Oldest first, by the fields of `CardChoice`."""
    return _load(tx, _SELECT.where(_c.id > after, *CardChoice(**filters).tests()).limit(limit))
