"""Queries on operations, their aliases and their evidence."""

import operator
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, fields
from datetime import datetime, timedelta
from typing import Any

import sqlalchemy as sa

from ledger.model.errors import NotFound
from ledger.model.operation import Evidence, Json, Operation, from_fields
from ledger.model.states import UNRESOLVED, Outcome, State, Stuck
from ledger.model.tries import columns_for
from ledger.store import search, tables
from ledger.store.database import Transaction
from ledger.store.dialects import InList, Query, Rider, to_json
from ledger.wording.sentences import pack, unpack
from trueup.cleaning import clean

_table = tables.operations
_c = _table.c
_alias = tables.aliases.c
_NAMES = [field.name for field in fields(Operation)]
COLUMNS = [*(_c[name] for name in _NAMES), _c.sentences]
WORDED = ("summary", "explanation", "text", "told")
_CHANGING = [name for name in _NAMES if name not in ("id", "version")]
_EVIDENCE = [field.name for field in fields(Evidence)]

SELECT = sa.select(*COLUMNS)
_UNRESOLVED = sa.text(tables.IS_UNRESOLVED)
# As an expression, so that no planner reads every settled row by the index of states.
UNINDEXED_STATE = sa.type_coerce(_c.state, sa.Text) + sa.literal_column("''")
_BY_KEY = Query(
    SELECT.where(
        _c.id
        == sa.func.coalesce(
            sa.select(_c.id).where(_c.key == sa.bindparam("key")).correlate(None).scalar_subquery(),
            sa.select(_alias.operation_id).where(_alias.key == sa.bindparam("key")).scalar_subquery(),
        )
    )
)
# Built once: a statement holds its values in a cycle, so those of an import would pile up.
_NAMED = sa.bindparam("names", expanding=True, type_=sa.Text)
_BY_KEYS, _BY_REFERENCES = SELECT.where(_c.key.in_(_NAMED)), SELECT.where(_c.reference.in_(_NAMED))
_ALIASED = sa.select(_alias.key, _alias.operation_id).where(_alias.key.in_(_NAMED))
_BY_IDS = SELECT.where(InList(_c.id, "ids")).order_by(_c.id)
# Always in order of id, so that two batches cannot deadlock.
_LOCK_BY_IDS = _BY_IDS.with_for_update(key_share=True)
_ON_SUBJECT = SELECT.where(_c.subject == sa.bindparam("subject"), _UNRESOLVED).order_by(_c.id)
_UNSEEN = Query(
    sa.select(_c.id)
    .where(sa.text("unseen"), _c.id > sa.bindparam("after"))
    .order_by(_c.id)
    .limit(sa.bindparam("most"))
)
_GET, _LOCK = Query(_BY_IDS), Query(_LOCK_BY_IDS)
LOCK_VERSIONS = _LOCK_BY_IDS.with_only_columns(_c.id, _c.version)
_LOCK_VERSIONS = Query(LOCK_VERSIONS)
_LOCK_FREE = Query(LOCK_VERSIONS.with_for_update(key_share=True, skip_locked=True))
# A ledger that has lost its last commits may have given the id to another operation.
SAME_ROW = sa.select(_c.version).where(
    _c.id == sa.bindparam("id"), _c.created_at == sa.bindparam("created_at")
)
_TRY_VERSION = SAME_ROW.with_for_update(key_share=True, skip_locked=True).scalar_subquery()
_LOCK_VERSION = Query(SAME_ROW.with_for_update(key_share=True))


def load(tx: Transaction, statement: Query | sa.Executable, **parameters: Any) -> list[Operation]:
    rows = tx.rows(statement, **parameters)
    return [from_fields(unpack(dict(zip(_NAMES, row, strict=False)), row[-1])) for row in rows]


def find(tx: Transaction, key: str) -> Operation | None:
    """The operation under this key, or the one that the key is an alias of."""
    return next(iter(load(tx, _BY_KEY, key=key)), None)


def require(tx: Transaction, key: str) -> Operation:
    if found := find(tx, key):
        return found
    raise NotFound(f"No operation has the key {key!r}. `trueup list` shows the keys.")


def find_each(tx: Transaction, keys: Collection[str]) -> dict[str, Operation]:
    """As `find`, for those of the keys that the ledger holds."""
    found = {each.key: each for each in load(tx, _BY_KEYS, names=[*keys])}
    aliased = tx.rows(_ALIASED, names=[*keys])
    ids = {key: owner for key, owner in aliased}  # noqa: C416 - a row is not typed as a pair
    owners = {each.id: each for each in get(tx, ids.values())}
    return found | {key: owners[owner] for key, owner in ids.items() if owner in owners}


def with_references(tx: Transaction, references: Collection[str]) -> list[Operation]:
    return load(tx, _BY_REFERENCES, names=[*references]) if references else []


def imported(tx: Transaction, keys: Collection[str]) -> list[Operation]:
    return load(tx, SELECT.where(_c.key.in_(keys), _c.imported))


def get(tx: Transaction, ids: Collection[int]) -> list[Operation]:
    return load(tx, _GET, ids=to_json(list(ids))) if ids else []


def lock(tx: Transaction, ids: Collection[int]) -> list[Operation]:
    return load(tx, _LOCK, ids=to_json(list(ids))) if ids else []


def lock_if_free(tx: Transaction, ids: Collection[int]) -> bool:
    """Whether all of them could be locked without a wait."""
    return not ids or len(tx.rows(_LOCK_FREE, ids=to_json(list(ids)))) == len(ids)


def lock_again(tx: Transaction, known: Collection[Operation]) -> list[Operation]:
    """As `lock`, but it reads only the rows that have been written since these values were."""
    by_id = {each.id: each for each in known}
    versions = (
        tx.rows(_LOCK_VERSIONS, ids=to_json(list(by_id)))
        if len(by_id) != 1
        else _lock_one(tx, *by_id.values())
    )
    if stale := [row_id for row_id, version in versions if by_id[row_id].version != version]:
        by_id |= {each.id: each for each in get(tx, stale)}
    return [by_id[row_id] for row_id, _ in versions]


def _lock_one(tx: Transaction, known: Operation) -> Sequence[Sequence[Any]]:
    given = {"id": known.id, "created_at": known.created_at}
    if (version := tx.ride(Rider(_TRY_VERSION, given))) is not None:
        return [(known.id, version)]
    return [(known.id, *row) for row in tx.rows(_LOCK_VERSION, **given)]


def unresolved_on_subject(tx: Transaction, subject: str) -> list[Operation]:
    """Of any provider, since one may have been renamed."""
    return load(tx, _ON_SUBJECT, subject=subject)


def concerned_by(
    tx: Transaction, provider: str, key: str | None, reference: str | None, subjects: Collection[str]
) -> set[int]:
    """The provider's operations that have the key or the reference, or are unresolved on a subject."""
    tests = [
        *([_c.key == key] if key else []),
        *([_c.reference == reference] if reference else []),
        *([sa.and_(_c.subject.in_(subjects), _UNRESOLVED)] if subjects else []),
    ]
    mine = sa.select(_c.id).where(_c.provider == provider)
    return {found for test in tests for found in tx.values(mine.where(test))}


def reference_is_held(tx: Transaction, operation: Operation, reference: str) -> bool:
    """Whether another operation of the same action has this reference."""
    query = sa.select(_c.id).where(
        _c.reference == reference, _c.action == operation.action, _c.id != operation.id
    )
    return tx.execute(query.limit(1)).first() is not None


def in_conversation(tx: Transaction, conversation: str, limit: int) -> list[Operation]:
    """The newest, and the newest that are unresolved, of those that it made and of those that it joined.

    A follow-up is left to its parent's receipt.
    """
    found = []
    for asked in (_c.conversation == conversation, _c.id.in_(_joined_by(conversation))):
        query = SELECT.where(asked, _c.parent_id.is_(None)).order_by(_c.id.desc()).limit(limit)
        found += (newest := load(tx, query))
        if len(newest) == limit:
            found += load(tx, query.where(_UNRESOLVED, _c.id < newest[-1].id))
    return found


def joined_between(tx: Transaction, conversation: str, start: datetime, end: datetime) -> set[int]:
    """The operations that the conversation asked for in that time, and that were there already."""
    return set(tx.values(_joined_by(conversation).where(_alias.created_at.between(start, end))))


def _joined_by(conversation: str) -> sa.Select[Any]:
    return sa.select(_alias.operation_id).where(_alias.conversation == conversation)


def _with_aliases(*tests: sa.ColumnElement[bool], aliased: sa.ColumnElement[bool]) -> sa.ColumnElement[bool]:
    """As a union, since an OR with a subquery would read the whole table."""
    own = (sa.select(_c.id).where(test).correlate(None) for test in tests)
    return _c.id.in_(sa.union_all(*own, sa.select(_alias.operation_id).where(aliased)))


def named(names: Collection[str]) -> sa.ColumnElement[bool]:
    """One of these is its whole key, reference, subject or conversation, or an alias's."""
    own = (column.in_(names) for column in (_c.key, _c.reference, _c.subject, _c.conversation))
    return _with_aliases(*own, aliased=_alias.key.in_(names) | _alias.conversation.in_(names))


def may_be_overwritten(tx: Transaction, operation: Operation, conversation: str) -> bool:
    """Whether a later call of the same tool in the conversation may have set another state in its place.

    One that named another record did not. Nor is one counted that was itself in doubt at the same time.
    """
    later = (_c.conversation == conversation, _c.id > operation.id, _c.action == operation.action)
    handed = sa.and_(_c.state == State.SUCCEEDED, _c.settled_late.is_(None))
    query = sa.select(_c.id).where(
        *later, _c.attempts > 0, _c.state != State.FAILED, handed | (_c.created_at > operation.since)
    )
    if operation.reference:
        query = query.where(_c.reference.is_(None) | (_c.reference == operation.reference))
    return tx.execute(query.limit(1)).first() is not None


def followed_on_subject(tx: Transaction, operation: Operation) -> bool:
    """Whether the same action has since succeeded on its subject again."""
    same = (_c.action == operation.action, _c.subject == operation.subject, _c.state == State.SUCCEEDED)
    return tx.execute(sa.select(_c.id).where(_c.id > operation.id, *same).limit(1)).first() is not None


def doubted_before(tx: Transaction, operation: Operation, reason: str, margin: timedelta) -> list[Operation]:
    """Earlier requests on its subject, to any provider, that failed for this reason, or wrote after all.

    A correction counts if it came after this request, or at most `margin` before it.
    """
    failed = sa.and_(_c.state == State.FAILED, _c.reason == reason)
    corrected = sa.and_(
        _c.corrects.in_((Outcome.FAILED, Outcome.REFUSED)), _c.since >= operation.created_at - margin
    )
    moved_on = sa.and_(_c.state == State.SUCCEEDED, _c.since > operation.created_at)
    earlier = (_c.subject == operation.subject, _c.id < operation.id)
    found = load(tx, SELECT.where(*earlier, failed | corrected | moved_on).order_by(_c.id))
    return [each for each in found if each.verb == operation.verb]


def unseen(tx: Transaction, after: int, limit: int) -> list[int]:
    return [found for (found,) in tx.rows(_UNSEEN, after=after, most=limit)]


@dataclass(frozen=True, kw_only=True)
class Choice:
    """Which operations. Each field that is set narrows it."""

    states: Collection[State] = ()
    provider: str | None = None
    conversation: str | None = None
    stuck: Collection[Stuck] = ()
    since: datetime | None = None
    matching: str | None = None  # a key, reference, subject or conversation, its own or an alias's
    search: str | None = None  # part of any of its names, in any letter case

    def tests(self) -> Iterator[sa.ColumnElement[bool] | sa.TextClause]:
        if self.states:
            yield (UNINDEXED_STATE if self.stuck else _c.state).in_(self.states)
            if set(self.states) <= set(UNRESOLVED):
                yield _UNRESOLVED
        if self.provider is not None:
            yield _c.provider == self.provider
        if self.conversation is not None:
            name = clean(self.conversation)
            yield _with_aliases(_c.conversation == name, aliased=_alias.conversation == name)
        if self.since is not None:
            yield _c.since >= self.since
        if self.stuck:
            yield sa.and_(_c.stuck.is_not(None), _c.stuck.in_(self.stuck))
        if self.matching is not None:
            yield named([clean(self.matching)])
        if text := (self.search or "").strip():
            yield search.in_operation(text)


def subjects_sent_since(tx: Transaction, action: str, since: datetime) -> list[str]:
    sent = (_c.action == action, _c.attempts > 0, _c.since >= since)
    return tx.values(sa.select(_c.subject).distinct().where(*sent))


def page(
    tx: Transaction, choice: Choice | None = None, *, after: int = 0, limit: int, newest_first: bool = False
) -> list[Operation]:
    """`after` is the id that ended the page before."""
    query = SELECT.where(*(choice or Choice()).tests()).order_by(_c.id.desc() if newest_first else _c.id)
    if after:
        query = query.where(_c.id < after if newest_first else _c.id > after)
    return load(tx, query.limit(limit))


def among(tx: Transaction, ids: Collection[int], choice: Choice) -> list[Operation]:
    return load(tx, _BY_IDS.where(*choice.tests()), ids=to_json(list(ids)))


def count(tx: Transaction, choice: Choice) -> int:
    return int(tx.execute(sa.select(sa.func.count()).select_from(_table).where(*choice.tests())).scalar_one())


def insert(tx: Transaction, operation: Operation) -> Operation:
    return insert_each(tx, [operation])[0]


def insert_each(tx: Transaction, new: Sequence[Operation]) -> list[Operation]:
    """Returns them as stored. Only the columns that one of them fills are written."""
    if not new:
        return []
    filled = {name for each in new for name, value in vars(each).items() if value is not None}
    names = [name for name in _CHANGING if name in filled]
    rows = [
        dict(zip(names, map(vars(each).__getitem__, names), strict=True))
        | {"version": 0, "lane": each.lane, "sentences": pack(vars(each), WORDED)}
        for each in new
    ]
    given = zip(new, tx.insert(_table, rows), strict=True)
    return [from_fields(vars(each) | {"version": 0, "id": number}) for each, number in given]


def update_locked(tx: Transaction, pairs: Sequence[tuple[Operation, Operation]]) -> list[Operation]:
    """Each pair is a row as this transaction locked it, and as it is to be. Returns them as stored."""
    stored, changed, names = [], [], set()
    for before, after in pairs:
        if before.version is None:
            raise RuntimeError("A change must start from the row as it is stored.")
        old, new = vars(before), vars(after)
        differing = [name for name in _CHANGING if old[name] != new[name]]
        if any(old[name] is not new[name] for name in WORDED) and pack(old, WORDED) != pack(new, WORDED):
            differing.append("sentences")
        if differing:
            names.update(differing)
            changed.append(from_fields(new | {"version": before.version + 1}))
        stored.append(changed[-1] if differing else before)
    columns = [
        "id",
        "version",
        *sorted(names - {"sentences"}),
        *(["lane"] if names & {"state", "provider"} else []),
    ]
    values = operator.attrgetter(*columns)
    rows = [dict(zip(columns, values(each), strict=True)) for each in changed]
    if "sentences" in names:
        rows = [
            row | {"sentences": pack(vars(each), WORDED)} for row, each in zip(rows, changed, strict=True)
        ]
    tx.update_rows(_table, rows)
    return stored


def bind_if_unbound(tx: Transaction, provider: str, target: Json) -> None:
    unbound = (_c.provider == provider, _UNRESOLVED, _c.target.is_(None))
    tx.execute(sa.update(_table).where(*unbound).values(target=target))


def add_alias(
    tx: Transaction,
    operation: Operation,
    *,
    key: str | None,
    conversation: str,
    actor: str,
    metadata: Json | None = None,
) -> None:
    """With no key, it only ties the conversation to the operation, under a name that no key can have."""
    key = key or f"{operation.id}\t{conversation}"
    row = {"key": key, "operation_id": operation.id, "conversation": conversation, "actor": actor}
    tx.execute(
        tx.dialect.insert_if_absent(tables.aliases), row | {"created_at": tx.now, "metadata": metadata}
    )


def metadata_of_alias(tx: Transaction, operation_id: int, conversation: str) -> Json | None:
    """What the conversation gave when it joined the operation."""
    joined = (_alias.conversation == conversation, _alias.operation_id == operation_id)
    return next(filter(None, tx.values(sa.select(_alias["metadata"]).where(*joined))), None)


def add_evidence(tx: Transaction, entries: Sequence[tuple[Operation, Evidence]]) -> None:
    rows = [
        {"operation_id": owner.id, **columns_for(owner.action, entry)}
        | {name: getattr(entry, name) for name in _EVIDENCE}
        for owner, entry in entries
    ]
    tx.insert_rows(tables.evidence, rows)


def evidence_of(tx: Transaction, operation: Operation) -> list[Evidence]:
    c = tables.evidence.c
    query = sa.select(*(c[name] for name in _EVIDENCE)).where(c.operation_id == operation.id).order_by(c.id)
    return tx.load(Evidence, query)
