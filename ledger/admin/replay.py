"""Makes dead deliveries due again. It sends nothing itself."""

import time
from collections.abc import Sequence
from dataclasses import dataclass

from ledger.admin.selection import Selection, require_revision, revisions
from ledger.events.format import owner_of, topic_of
from ledger.model.acts import Who
from ledger.model.errors import InvalidRequest, NotFound, suggest
from ledger.operations.context import Context
from ledger.operations.request import require_key
from ledger.store import Transaction, acts, cards, operations, replays
from ledger.store.replays import TopicEvent

_BATCH = 200
_POLL_SECONDS = 0.05


@dataclass(frozen=True)
class Replayed:
    receiver: str
    replayed: int
    skipped: int
    busy: int  # still dead, because a courier did not let go of their topics in time


def replay(
    context: Context,
    who: Who,
    selection: Selection,
    receiver: str | None = None,
    *,
    everything: bool = False,
    dry_run: bool = False,
    patience: float = 30,
) -> list[Replayed]:
    """One result for each receiver. A key may also be a card's.

    With `everything`, even what a newer message has overtaken goes again.
    Whether an event is overtaken cannot be told while a newer one is being sent, so such a topic is waited
    for, up to `patience` seconds.
    """
    store, known = context.store, context.settings.announce
    if receiver is not None and receiver not in known:
        raise InvalidRequest(f"There is no receiver {receiver!r}.{suggest(receiver, known)}")
    if not known:
        raise InvalidRequest("No receiver is configured, so there is nobody to replay to.")
    keys = revisions(context, selection) if selection.is_narrowed else {}
    chosen = {topic for key, seen in keys.items() for topic in store.read(_topics_of, key, seen)}

    def batch(tx: Transaction, name: str, topics: list[str]) -> dict[str, tuple[int, int]]:
        idle = topics if dry_run else replays.lock_idle_topics(tx, name, topics)
        counts, revived, skipped = dict.fromkeys(idle, (0, 0)), set[int](), set[int]()
        for topic, history in replays.histories(tx, name, idle).items():
            late = set() if everything else _overtaken(history)
            again = {each.position for each in history if each.state == "dead"} - late
            counts[topic] = len(again), len(late)
            revived |= again
            skipped |= late
        if not dry_run:
            replays.skip_locked(tx, name, skipped)
            replays.revive_locked(tx, name, revived, [topic for topic in counts if counts[topic][0]])
            done = [
                (owner_of(topic, "operation"), who.act("replay", tx.now, to=name, due=due, skipped=left))
                for topic, (due, left) in counts.items()
                if due or left
            ]
            acts.add(tx, done)
        return counts

    def one(name: str) -> Replayed:
        dead = store.read(replays.dead_by_topic, name)
        if selection.is_narrowed:
            dead = {topic: number for topic, number in dead.items() if topic in chosen}
        counts: dict[str, tuple[int, int]] = {}
        give_up = time.monotonic() + patience
        while True:
            left = [topic for topic in dead if topic not in counts]
            for start in range(0, len(left), _BATCH):
                counts |= (store.read if dry_run else store.write)(batch, name, left[start : start + _BATCH])
            busy = sum(number for topic, number in dead.items() if topic not in counts)
            if not busy or time.monotonic() >= give_up:
                return Replayed(
                    name, sum(n for n, _ in counts.values()), sum(n for _, n in counts.values()), busy
                )
            time.sleep(_POLL_SECONDS)

    return [one(name) for name in known if receiver in (None, name)]


def _topics_of(tx: Transaction, key: str, revision: int | None) -> list[str]:
    require_key(key)
    if operation := operations.find(tx, key):
        require_revision(operation, revision)
    if topics := [topic_of(each) for each in (operation, cards.find(tx, key)) if each]:
        return topics
    raise NotFound(f"No operation or card has the key {key!r}. Nothing was replayed.")


def _overtaken(history: Sequence[TopicEvent]) -> set[int]:
    """Dead events that would now arrive after a later revision.

    One that tells the person something counts only if the later, delivered one told them something too.
    """
    delivered = [each for each in history if each.state == "delivered"]
    return {
        old.position
        for old in history
        if old.state == "dead"
        and any(new.revision > old.revision and (new.notify or not old.notify) for new in delivered)
    }
