"""Erases a conversation's words wherever the ledger holds them.

It is one transaction, because the copies are found by way of the originals.
"""

import functools
import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from ledger.actions.port import FORGOTTEN
from ledger.admin.retention.card_erasing import erase_card, without_titles
from ledger.admin.retention.erasing import Eraser, Kept
from ledger.admin.retention.swaps import Swaps
from ledger.model.acts import JOB, Who
from ledger.model.cards import StoredCard
from ledger.model.errors import NotFound
from ledger.model.operation import Json
from ledger.model.plans import step_ids
from ledger.model.turns import MADE_UP
from ledger.operations import follow_ups
from ledger.operations.context import Context
from ledger.operations.request import require_name
from ledger.store import Transaction, acts, cards, erasure, jobs, operations, plans, visits
from ledger.store.erasure import Rewrites, Rows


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
    name = [conversation]
    made, joined = erasure.operations_in_conversations(tx, name), erasure.aliases_in_conversations(tx, name)
    asked = [*erasure.cards_in_conversations(tx, name), *erasure.cards_added_in(tx, conversation)]
    checkins, replies = (
        erasure.checkins_in_conversations(tx, name),
        erasure.replies_in_conversations(tx, name),
    )
    if not (made or joined or asked or checkins or replies or erasure.turns_in_conversations(tx, name)):
        raise NotFound(f"The ledger holds nothing of the conversation {conversation!r}.")
    eraser = Eraser(tx, context)
    # An operation that it joined holds the very parameters that it gave.
    owned, offered = _reach(tx, {row.id for row in made} | {row.operation_id for row in joined}, asked)
    # These copied the metadata of a card that was added here, wherever it was answered.
    heirs = {each for card in offered.values() if not card.approves for each in step_ids(card)}
    heirs |= _follow_ups(tx, heirs)
    listed = {entry["card_id"] for row in checkins for entry in row.entries}
    card_ids = listed | offered.keys() | {row.id for row in asked}
    concerned = _cards(tx, erasure.cards_by_id(tx, card_ids))
    eraser.learn_notes(concerned)

    # Operations before cards, each in order of id, as everything else takes them.
    erasure.lock_operations(tx, owned | {each for card in concerned for each in step_ids(card)})
    changed = [
        each.id
        for each in operations.among(tx, owned, operations.Choice())
        if eraser.operation(
            each, spoken_here=each.conversation == conversation, offered_here=each.id in heirs
        )
    ]
    is_ours, shown = _owns_note(tx, conversation, replies), {}
    locked = erasure.lock_cards(tx, card_ids)
    for row in locked:
        shown[row.id] = erase_card(
            eraser,
            cards.get(tx, [row.id])[0],
            row,
            spoken_here=row.conversation == conversation,
            offered_here=row.id in offered,
            is_ours=functools.partial(is_ours, row.decider),
        )
    readers = {
        name for row in locked if shown[row.id].pairs for name in (row.decider, *(row.delegates or ()))
    }
    _erase_lists(eraser, readers, shown, checkins, offered)
    for row in replies:
        eraser.rewrites.reply(row, text=FORGOTTEN, response=_without_words(row.response))
    for row in joined:
        eraser.rewrites.alias(row, metadata=None)
    _erase_turns(tx, eraser, conversation)
    _erase_shared_reasons(tx, eraser.rewrites, owned)

    if who:
        eraser.rewrites.write(tx)
        visits.blank_results(tx)
        act = who.act("forget", tx.now, conversation=conversation)
        acts.add(tx, [(owner, act) for owner in (None, *changed)])
    return Forgotten(conversation, eraser.rewrites.counts(), eraser.kept)


def _cards(tx: Transaction, rows: Rows) -> list[StoredCard]:
    return [card for row in rows for card in cards.get(tx, [row.id])]


def _follow_ups(tx: Transaction, parents: set[int]) -> set[int]:
    keys = [key for each in operations.get(tx, parents) for key in follow_ups.keys_of(each)]
    return {each.id for each in operations.find_each(tx, keys).values() if each.parent_id in parents}


def _reach(tx: Transaction, requests: set[int], asked: Rows) -> tuple[set[int], dict[int, StoredCard]]:
    """A card's write may get an approver's card, and that may be replaced by one with a write of its own."""
    while True:
        offered = _offered(tx, requests, asked)
        reached = requests | {each for card in offered.values() for each in step_ids(card)}
        reached |= _follow_ups(tx, reached)
        if reached == requests:
            return requests, offered
        requests = reached


def _offered(tx: Transaction, requests: set[int], asked: Rows) -> dict[int, StoredCard]:
    """Cards with the conversation's parameters: its own, those of its requests, and their successors."""
    found: dict[int, StoredCard] = {}
    new = _cards(
        tx, [*(row for row in asked if not row.approves), *erasure.cards_of_operations(tx, requests)]
    )
    of_steps = (plans.card_of_step(tx, each) for each in operations.among(tx, requests, operations.Choice()))
    new += filter(None, of_steps)
    while new:
        found |= {card.id: card for card in new}
        keys = [key for card in new for key in (card.replaced_by, card.amended_by) if key]
        new = _cards(tx, [row for row in erasure.cards_by_key(tx, keys) if row.id not in found])
    return found


def _without_words(response: Json) -> Json:
    lines = [line | {"caveat": None} if line.get("caveat") else line for line in response["lines"]]
    return response | {"lines": lines, "questions": []} | ({"rest": ""} if "rest" in response else {})


def _owns_note(tx: Transaction, conversation: str, replies: Rows) -> Callable[[str, str], bool]:
    """Tells whether a card's note is this conversation's. It is, unless only another one has its words."""

    def words(text: str) -> set[str]:
        return set(re.findall(r"\w+", text.casefold()))

    @functools.cache
    def elsewhere(decider: str) -> list[set[str]]:
        rows = erasure.replies_from_senders(tx, [decider])
        return [words(row.text) for row in rows if row.conversation != conversation]

    def is_ours(decider: str, note: str) -> bool:
        return any(map(words(note).issubset, here)) or not any(map(words(note).issubset, elsewhere(decider)))

    here = [words(row.text) for row in replies]
    return is_ours


def _erase_lists(
    eraser: Eraser, deciders: set[str], shown: dict[int, Swaps], here: Rows, offered: dict[int, StoredCard]
) -> None:
    """A check-in quotes its cards, wherever it was sent. A question asked back `here` may hold a note too."""
    tx, rewrites = eraser.tx, eraser.rewrites
    lists, ours = {}, {row.id: row for row in here}
    for row in ({row.id: row for row in erasure.checkins_for_deciders(tx, deciders)} | ours).values():
        listed = [shown[entry["card_id"]] for entry in row.entries if entry["card_id"] in shown]
        swaps = lists[row.id] = Swaps.of(listed)
        entries = [dict(entry) for entry in row.entries]
        for entry in entries:
            if card := offered.get(entry["card_id"]):
                entry["shown"] = without_titles(eraser, card, swaps, entry["shown"])
            entry["shown"] = shown.get(entry["card_id"], Swaps()).apply(entry["shown"])
            if row.id in ours and entry.get("proposal_note"):
                swaps.add_quotes([entry["proposal_note"]])
                # A "yes" must not carry the answer out with a part of it missing.
                entry |= {"proposal": None, "proposal_also": [], "proposal_note": None}
        rewrites.checkin(row, text=swaps.apply(row.text), entries=entries)
    for row in erasure.replies_from_senders(tx, deciders):
        if asked_back := lists.get(row.response["checkin"]):
            questions = asked_back.apply(row.response["questions"])
            rewrites.reply(row, response=row.response | {"questions": questions})


def _erase_shared_reasons(tx: Transaction, rewrites: Rewrites, operation_ids: set[int]) -> None:
    """A job keeps its reason too, as does the act that started it."""
    for job in jobs.on_operations(tx, operation_ids):
        if job.reason:
            rewrites.job(job, reason=FORGOTTEN)
            for row in erasure.acts_on_nothing(tx, f"{JOB}{job.id}"):
                rewrites.act(row, reason=FORGOTTEN)


def _erase_turns(tx: Transaction, eraser: Eraser, conversation: str) -> None:
    rewrites = eraser.rewrites
    turns = {row.id: row for row in erasure.lock_turns_in_conversations(tx, [conversation])}
    for row in turns.values():
        findings = [each | {"text": FORGOTTEN, "start": 0, "end": 0} for each in row.findings]
        texts = {name: getattr(row, name) and FORGOTTEN for name in ("text", "draft", "said")}
        rewrites.turn(row, wording="", findings=findings, metadata=None, **texts)
    for row in erasure.steps_of_turns(tx, turns):
        made_up = row.kind == "bad_call" and row.summary == MADE_UP  # the model chose its name
        rewrites.step(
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
    for row in erasure.steps_of_operations(tx, retold):
        if row.turn_id not in turns:
            rewrites.step(row, shown=None)  # it may be cut short, and so match nothing
            sentences.setdefault(row.turn_id, Swaps()).pairs |= retold[row.operation_id].pairs
    for row in erasure.lock_turns(tx, sentences):
        rewrites.turn(row, said=sentences[row.id].apply(row.said))
