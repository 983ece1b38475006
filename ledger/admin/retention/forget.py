"""Erases a conversation's words wherever the ledger holds them.

It is one transaction, because the copies are found by way of the originals.
"""

import functools
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from ledger.actions.port import FORGOTTEN
from ledger.admin.retention.erasing import Eraser, Kept
from ledger.admin.retention.words import Swaps
from ledger.model.acts import Who
from ledger.model.errors import NotFound
from ledger.model.turns import MADE_UP
from ledger.operations.context import Context
from ledger.operations.request import require_name
from ledger.store import Transaction, acts, cards, operations
from ledger.store.erasure import Rewrites, Rows, rows_where


@dataclass(frozen=True)
class Forgotten:
    conversation: str
    rows: dict[str, int]  # how many were changed, by table
    kept: list[Kept]
    in_files: bool = False  # SQLite's files could not be rebuilt, and may still hold the bytes


def forget(context: Context, who: Who, conversation: str, *, dry_run: bool = False) -> Forgotten:
    """It changes no state and no revision, so nothing is announced. It is safe to repeat."""
    require_name("conversation", conversation)
    if dry_run:
        return context.store.read(_forget, context, None, conversation)
    result = context.store.write(_forget, context, who, conversation)
    return replace(result, in_files=not context.store.dialect.drop_old_pages())


def _forget(tx: Transaction, context: Context, who: Who | None, conversation: str) -> Forgotten:
    tx.lock(f"reply/{conversation}")
    found = {
        table: rows_where(tx, table, "conversation", [conversation])
        for table in ("operations", "aliases", "cards", "checkins", "replies", "turns")
    }
    if not any(found.values()):
        raise NotFound(f"The ledger holds nothing of the conversation {conversation!r}.")
    eraser = Eraser(tx, context)
    # An operation that it joined holds the very parameters that it gave.
    owned = {row.id for row in found["operations"]} | {row.operation_id for row in found["aliases"]}
    offered = _offered(tx, owned, found["cards"])
    owned |= {row.operation_id for row in offered.values() if row.operation_id}
    listed = {entry["card_id"] for row in found["checkins"] for entry in row.entries}
    card_ids = listed | offered.keys() | {row.id for row in found["cards"]}

    # Operations before cards, each in order of id, as everything else takes them.
    linked = {row.operation_id for row in rows_where(tx, "cards", "id", card_ids) if row.operation_id}
    rows_where(tx, "operations", "id", owned | linked, lock=True)
    changed = [
        each.id
        for each in operations.among(tx, owned, operations.Choice())
        if eraser.operation(each, spoken_here=each.conversation == conversation)
    ]
    is_ours, shown = _note_test(tx, conversation, found["replies"]), {}
    locked = rows_where(tx, "cards", "id", card_ids, lock=True)
    for row in locked:
        shown[row.id] = eraser.card(
            cards.get(tx, [row.id])[0],
            row,
            spoken_here=row.conversation == conversation,
            offered_here=row.id in offered,
            is_ours=functools.partial(is_ours, row.decider),
        )
    _erase_lists(tx, eraser.rewrites, {row.decider for row in locked if shown[row.id].pairs}, shown)
    for row in found["replies"]:
        eraser.rewrites.set("replies", row, text=FORGOTTEN, response=row.response | {"questions": []})
    _erase_turns(tx, eraser, conversation)

    if who:
        eraser.rewrites.write(tx)
        act = who.act("forget", tx.now, conversation=conversation)
        acts.add(tx, [(owner, act) for owner in (None, *changed)])
    return Forgotten(conversation, eraser.rewrites.counts(), eraser.kept)


def _offered(tx: Transaction, requests: set[int], asked: Rows) -> dict[int, Any]:
    """The cards whose options are the conversation's: its own, those that approve its requests, and heirs."""
    found: dict[int, Any] = {}
    new = [row for row in asked if not row.approves]
    new += rows_where(tx, "cards", "operation_id", requests)
    while new:
        found |= {row.id: row for row in new}
        heirs = rows_where(tx, "cards", "key", [row.replaced_by for row in new if row.replaced_by])
        new = [row for row in heirs if row.id not in found]
    return found


def _note_test(tx: Transaction, conversation: str, replies: Rows) -> Callable[[str, str], bool]:
    """A note does not record where it was written. It stays only if it is found in another conversation."""

    def words(text: str) -> set[str]:
        return set(re.findall(r"\w+", text.casefold()))

    @functools.cache
    def elsewhere(decider: str) -> list[set[str]]:
        rows = rows_where(tx, "replies", "sender", [decider])
        return [words(row.text) for row in rows if row.conversation != conversation]

    def is_ours(decider: str, note: str) -> bool:
        return any(map(words(note).issubset, here)) or not any(map(words(note).issubset, elsewhere(decider)))

    here = [words(row.text) for row in replies]
    return is_ours


def _erase_lists(tx: Transaction, rewrites: Rewrites, deciders: set[str], shown: dict[int, Swaps]) -> None:
    """A check-in quotes its cards, wherever it was sent, and so does a question asked back."""
    lists = {}
    for row in rows_where(tx, "checkins", "decider", deciders):
        listed = [shown[entry["card_id"]] for entry in row.entries if entry["card_id"] in shown]
        swaps = lists[row.id] = Swaps({old: new for each in listed for old, new in each.pairs.items()})
        entries = [
            entry | {"shown": shown.get(entry["card_id"], Swaps()).apply(entry["shown"])}
            for entry in row.entries
        ]
        rewrites.set("checkins", row, text=swaps.apply(row.text), entries=entries)
    for row in rows_where(tx, "replies", "sender", deciders):
        if asked_back := lists.get(row.response["checkin"]):
            questions = asked_back.apply(row.response["questions"])
            rewrites.set("replies", row, response=row.response | {"questions": questions})


def _erase_turns(tx: Transaction, eraser: Eraser, conversation: str) -> None:
    rewrites = eraser.rewrites
    turns = {row.id: row for row in rows_where(tx, "turns", "conversation", [conversation], lock=True)}
    for row in turns.values():
        findings = [each | {"text": FORGOTTEN, "start": 0, "end": 0} for each in row.findings]
        texts = {name: getattr(row, name) and FORGOTTEN for name in ("text", "draft", "said")}
        rewrites.set("turns", row, wording="", findings=findings, **texts)
    for row in rows_where(tx, "steps", "turn_id", turns):
        made_up = row.kind == "bad_call" and row.summary == MADE_UP  # the model chose its name
        rewrites.set(
            "steps",
            row,
            name=FORGOTTEN if made_up else row.name,
            summary=row.summary if made_up else None,
            arguments=row.arguments and {FORGOTTEN: True},
            returned=None,
            shown=None,
        )

    # Another conversation that asked for the same thing was told the same sentence.
    retold = {number: each.swaps for number, each in eraser.erased.items() if each.swaps.pairs}
    sentences: dict[int, Swaps] = {}
    for row in rows_where(tx, "steps", "operation_id", retold):
        if row.turn_id not in turns:
            rewrites.set("steps", row, shown=None)  # it may be cut short, and so match nothing
            sentences.setdefault(row.turn_id, Swaps()).pairs |= retold[row.operation_id].pairs
    for row in rows_where(tx, "turns", "id", sentences, lock=True):
        rewrites.set("turns", row, said=sentences[row.id].apply(row.said))
